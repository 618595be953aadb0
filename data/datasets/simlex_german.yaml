citation: Leviant and Reichart 2015; Mrkšić et al. 2017
license: not stated
reader: words.rated.read_rated_pairs
metric: spearman
benchmarks:
  simlex_german: {split: test, file: simlex_german/simlex-german.txt, heading: true, any_case: true}
files:
  simlex-german.txt: {size: 27504, checksum: "sha256:148afca63aebf62971a431b4ad481626b4ef9d7445ee99077faf72c7dfc6d72e", url: "https://raw.githubusercontent.com/nmrksic/attract-repel/0f1b9f9467b30f97d6bb596d3c819fc5ffed642a/evaluation/simlex-german.txt"}
