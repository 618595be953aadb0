_target_: lexspec.models.word2vec.rc_net.RCNet
title: R-NET

# The settings are explained in skip_gram.yaml and rc_net.yaml.
dim: 100
epochs: 5
window: 5
negatives: 5
subsample: 0.001
learning_rate: 0.025
workers: 1
alpha: 1.0
beta: 0.0
gamma: 1.0

space:
  alpha: {low: 0.05, high: 5.0, log: true}
  gamma: {low: 0.2, high: 3.0, log: true}

# Written by `lexspec tune`, by lexicon and task.
tuned:
  wordnet:
    relatedness: {alpha: 4.42, gamma: 0.533}
