_target_: lexspec.models.word2vec.rc_net.RCNet
title: RC-NET

dim: 100
epochs: 5
window: 5
negatives: 5
subsample: 0.001
learning_rate: 0.025
workers: 1
alpha: 1.0
beta: 0.3
gamma: 1.0

space:
  alpha: {low: 0.05, high: 5.0, log: true}
  beta: {low: 0.02, high: 3.0, log: true}
  gamma: {low: 0.2, high: 3.0, log: true}

# Written by `lexspec tune`, by lexicon and task.
tuned:
  wordnet:
    relatedness: {alpha: 0.669, beta: 0.0293, gamma: 2.87}
