citation: Leviant and Reichart 2015
license: not stated
reader: words.rated.read_rated_pairs
metric: spearman
benchmarks:
  ws353_german: {split: test, file: ws353_german/wordsim353-german.txt, heading: true, any_case: true}
files:
  wordsim353-german.txt: {size: 7470, checksum: "sha256:a5e56d416ec5e3cb9d4ca1774842ac12feab4c9e2cc42a2bfb80a75e94f5136e", url: "https://raw.githubusercontent.com/nmrksic/attract-repel/0f1b9f9467b30f97d6bb596d3c819fc5ffed642a/evaluation/ws-353/wordsim353-german.txt"}
