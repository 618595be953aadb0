_target_: lexspec.models.word2vec.mlcm.MLCM
title: mLCM

# The settings without a comment are explained in skip_gram.yaml.
architecture: skip_gram
dim: 100
epochs: 5
window: 5
negatives: 5
subsample: 0.001
learning_rate: 0.025
workers: 1
margin: 0.4  # in cosine, between a word's synonyms and its antonym
rate_factor: 8.0  # the lexicon term's learning rate, as a multiple of skip-gram's
synonyms: 5  # synonyms drawn for each token

space:
  margin: {low: 0.1, high: 0.8}
  rate_factor: {low: 0.3, high: 16.0, log: true}

# Written by `lexspec tune`, by lexicon and task.
tuned:
  wordnet:
    relatedness: {margin: 0.4, rate_factor: 8.0}
