_target_: lexspec.models.word2vec.rc_net.RCNet
title: C-NET

# The settings are explained in skip_gram.yaml and rc_net.yaml.
dim: 100
epochs: 5
window: 5
negatives: 5
subsample: 0.001
learning_rate: 0.025
workers: 1
alpha: 0.0
beta: 0.3

space:
  beta: {low: 0.02, high: 3.0, log: true}

# Written by `lexspec tune`, by lexicon and task.
tuned:
  wordnet:
    relatedness: {beta: 0.221}
