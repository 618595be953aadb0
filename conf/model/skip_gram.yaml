_target_: lexspec.models.word2vec.trainer.Word2Vec
title: Skip-gram

architecture: skip_gram  # skip_gram or cbow
dim: 100
epochs: 5
window: 5  # the most context words on each side
negatives: 5  # negative samples per prediction
subsample: 0.001  # words more frequent than this share of the text are often skipped
learning_rate: 0.025  # the first rate, which falls linearly
workers: 1  # above 1, threads train without locks, and the result is not repeatable

space:
  learning_rate: {low: 0.015, high: 0.12, log: true}
