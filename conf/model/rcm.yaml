_target_: lexspec.models.word2vec.rcm.RCM
title: RCM

# The settings without a comment are explained in skip_gram.yaml.
architecture: cbow
dim: 100
epochs: 5
window: 5
negatives: 5
subsample: 0.001
learning_rate: 0.05  # as for cbow
workers: 1
pair_rate: 0.01  # the first learning rate for synonym pairs
pairs_per_token: 0.1  # synonym pairs trained per token of text

space:
  pair_rate: {low: 0.001, high: 0.1, log: true}

# Written by `lexspec tune`, by lexicon and task.
tuned:
  wordnet:
    relatedness: {pair_rate: 0.00909}
