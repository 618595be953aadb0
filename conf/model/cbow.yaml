_target_: lexspec.models.word2vec.trainer.Word2Vec
title: CBOW

# The settings without a comment are explained in skip_gram.yaml.
architecture: cbow
dim: 100
epochs: 5
window: 5
negatives: 5
subsample: 0.001
learning_rate: 0.05  # word2vec's own for CBOW; gensim's 0.025 is worse on the development sets
workers: 1

space:
  learning_rate: {low: 0.015, high: 0.12, log: true}
