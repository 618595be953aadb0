citation: Bollegala et al. 2016, from WordNet
license: not stated; its repository is under MIT
files:
  antonyms: {size: 90184, checksum: "sha256:07fea4cad9b31dd70bdf06adbf51db883e2644b242398fdd029a1100d1b6c380", url: "https://raw.githubusercontent.com/Bollegala/jointreps/e57d0ea1fac7b80fca71a01754d31bd3087f591f/work/antonyms"}
  hypernyms: {size: 2114748, checksum: "sha256:055a3e359dd11387f55e746dd57d9a29c54bbe523c4bdb23968278554ca37e39", url: "https://raw.githubusercontent.com/Bollegala/jointreps/e57d0ea1fac7b80fca71a01754d31bd3087f591f/work/hypernyms"}
  hyponyms: {size: 2182987, checksum: "sha256:8ba38251b494c71b43d023e4cf1e8eb303bfdd96870b1544a1c3a68e4ab4ab53", url: "https://raw.githubusercontent.com/Bollegala/jointreps/e57d0ea1fac7b80fca71a01754d31bd3087f591f/work/hyponyms"}
  member_holonyms: {size: 231916, checksum: "sha256:d3a7c91f094ab5951e23f44742f73a9b6c0d5353144333cae1923a96afc2c6a9", url: "https://raw.githubusercontent.com/Bollegala/jointreps/e57d0ea1fac7b80fca71a01754d31bd3087f591f/work/member_holonyms"}
  member_meronyms: {size: 230633, checksum: "sha256:530e72436c4eaa8c73cdce584497d8344ee4a4a61405284610bd6c42bc56d9cc", url: "https://raw.githubusercontent.com/Bollegala/jointreps/e57d0ea1fac7b80fca71a01754d31bd3087f591f/work/member_meronyms"}
  part_holonyms: {size: 196076, checksum: "sha256:421395037e868859fcd6578660f549a62edcbf05382a76469b195c8b8715839b", url: "https://raw.githubusercontent.com/Bollegala/jointreps/e57d0ea1fac7b80fca71a01754d31bd3087f591f/work/part_holonyms"}
  part_meronyms: {size: 198483, checksum: "sha256:5376963d19395fba1bcc55ddeaac90da561761c04754baac726058986d2348bb", url: "https://raw.githubusercontent.com/Bollegala/jointreps/e57d0ea1fac7b80fca71a01754d31bd3087f591f/work/part_meronyms"}
  synonyms: {size: 1525330, checksum: "sha256:22b3b7ba2ebd34e44dd9fdde802bde9a6434330c36bb7ec9b2fef34d0cb05205", url: "https://raw.githubusercontent.com/Bollegala/jointreps/e57d0ea1fac7b80fca71a01754d31bd3087f591f/work/synonyms"}
