citation: Mrkšić et al. 2016
license: not stated; its repository is under Apache-2.0
files:
  ppdb_antonyms.txt: {size: 9730, checksum: "sha256:da985c7cd92237a9a906cde1dc8f13e928d159c62d0b8059dfa04e2b45e6485a", url: "https://raw.githubusercontent.com/nmrksic/counter-fitting/8cf3cf4db1074f2f80ecf728e6af68347c3b3d02/linguistic_constraints/ppdb_antonyms.txt"}
  ppdb_synonyms.txt: {size: 959787, checksum: "sha256:a294657ae78b443d2d3676bdbbe3c1c9f3f43f21a8ef2548bfbd00e20462b288", url: "https://raw.githubusercontent.com/nmrksic/counter-fitting/8cf3cf4db1074f2f80ecf728e6af68347c3b3d02/linguistic_constraints/ppdb_synonyms.txt"}
  wordnet_antonyms.txt: {size: 206668, checksum: "sha256:3cfa6341d8de0f3bd06c84d0a283888fe307cbc6ebda6ec0b1bcbfe6b463c2c1", url: "https://raw.githubusercontent.com/nmrksic/counter-fitting/8cf3cf4db1074f2f80ecf728e6af68347c3b3d02/linguistic_constraints/wordnet_antonyms.txt"}
