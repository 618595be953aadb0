citation: Nguyen, Schulte im Walde and Vu 2017
license: not stated
reader: words.antonymy.Antonymy
metric: f1
benchmarks:
  antonymy_adjective: {split: test, word_class: adjective}
  antonymy_verb: {split: test, word_class: verb}
  antonymy_noun: {split: test, word_class: noun}
  antonymy_adjective_val: {split: dev, word_class: adjective}
  antonymy_verb_val: {split: dev, word_class: verb}
  antonymy_noun_val: {split: dev, word_class: noun}
files:
  adjective-pairs.test: {size: 37224, checksum: "sha256:8fb05da7a4854c1088aea011e33ad1a9adad8219905014087de081e9e82ca42c", url: "https://raw.githubusercontent.com/nguyenkh/AntSynNET/5aa75747fd503c8db04e8a8b2706f68d83bd7ae6/dataset/adjective-pairs.test"}
  adjective-pairs.val: {size: 7400, checksum: "sha256:315e5206144ec566239ab75b803755f0df9c10ad8faef3b2bffb344f60ecd3fc", url: "https://raw.githubusercontent.com/nguyenkh/AntSynNET/5aa75747fd503c8db04e8a8b2706f68d83bd7ae6/dataset/adjective-pairs.val"}
  noun-pairs.test: {size: 18939, checksum: "sha256:8bba47ac01560175a070f97e208781b330f859a5263f8010565250f10dcf725f", url: "https://raw.githubusercontent.com/nguyenkh/AntSynNET/5aa75747fd503c8db04e8a8b2706f68d83bd7ae6/dataset/noun-pairs.test"}
  noun-pairs.val: {size: 3741, checksum: "sha256:f06d3bf0f7b57f366f04f45610510e70f81af5f71fe5e3c5824f778e3dfa089f", url: "https://raw.githubusercontent.com/nguyenkh/AntSynNET/5aa75747fd503c8db04e8a8b2706f68d83bd7ae6/dataset/noun-pairs.val"}
  verb-pairs.test: {size: 14724, checksum: "sha256:e963c3053c8ee01e828737773f6fc81b55072d534e162455b2445d2444eb538f", url: "https://raw.githubusercontent.com/nguyenkh/AntSynNET/5aa75747fd503c8db04e8a8b2706f68d83bd7ae6/dataset/verb-pairs.test"}
  verb-pairs.val: {size: 2957, checksum: "sha256:43712a1098cbcc959aa98d925f34006246a50debb4b415fbae2d0f6ccd16f09b", url: "https://raw.githubusercontent.com/nguyenkh/AntSynNET/5aa75747fd503c8db04e8a8b2706f68d83bd7ae6/dataset/verb-pairs.val"}
