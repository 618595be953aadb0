_target_: lexspec.models.word2vec.mlcm.MLCM
title: mLCM

dim: 100
epochs: 5
window: 5
negatives: 5
subsample: 0.001
learning_rate: 0.025
workers: 1
margin: 0.4
rate_factor: 8.0

space:
  margin: {low: 0.1, high: 0.8}
  rate_factor: {low: 0.3, high: 16.0, log: true}

# Written by `lexspec tune`, by lexicon and task.
tuned:
  wordnet:
    relatedness: {margin: 0.4, rate_factor: 8.0}
