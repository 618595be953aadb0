citation: WordNet 3.0, Princeton University
license: WordNet 3.0 license
embedded: wordnet.npz
metric: accuracy
benchmarks:
  part_whole: {split: test, reader: words.part_whole.PartWhole}
  part_whole_dev: {split: dev, reader: words.part_whole.PartWhole}
  contrast_dev: {split: dev, reader: texts.development.contrast_dev, metric: auc}
  negation_dev: {split: dev, reader: texts.development.negation_dev}
