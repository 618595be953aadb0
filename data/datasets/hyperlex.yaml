citation: Vulić et al. 2017
license: not stated
reader: words.rated.read_hyperlex
metric: spearman
benchmarks:
  hyperlex: {split: test, file: hyperlex/hyperlex.txt, without: hyperlex/hyperlex_dev.txt}
  hyperlex_dev: {split: dev, file: hyperlex/hyperlex_dev.txt}
  hyperlex_test: {split: test, file: hyperlex/hyperlex_test.txt, without: hyperlex/hyperlex_dev.txt}
files:
  hyperlex.txt: {size: 48861, checksum: "sha256:d88f0545211a7c8b076dac346a2bea0824b60937418c7d4d2e2460a78b2bdd17", url: "https://raw.githubusercontent.com/nmrksic/LEAR/67c2b02620c3a06ed536450ca22fc116966a212e/evaluation/hyperlex.txt"}
  hyperlex_dev.txt: {size: 1638, checksum: "sha256:d37e6fdd3e85a20b3133044e14a4165db8294354d017a652672315bd0cab34df", url: "https://raw.githubusercontent.com/nmrksic/LEAR/67c2b02620c3a06ed536450ca22fc116966a212e/evaluation/hyperlex_dev.txt"}
  hyperlex_test.txt: {size: 5045, checksum: "sha256:b480eb54bc470209431fe868cf0c56f68f72bd11d167be02a9e5f34fa6b452a6", url: "https://raw.githubusercontent.com/nmrksic/LEAR/67c2b02620c3a06ed536450ca22fc116966a212e/evaluation/hyperlex_test.txt"}
