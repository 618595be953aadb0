_target_: lexspec.models.word2vec.hypervec.HyperVec
title: HyperVec
scorer: hypervec

# The settings without a comment are explained in skip_gram.yaml.
architecture: skip_gram
dim: 100
epochs: 5
window: 5
negatives: 5
subsample: 0.001
learning_rate: 0.025
workers: 1
theta: 0.05  # a word moves toward its hypernym if it is this much closer to the context; else the reverse
step_size: 0.1  # the size of that move

space:
  theta: {low: 0.0, high: 0.2}
  step_size: {low: 0.005, high: 1.0, log: true}

# Written by `lexspec tune`, by lexicon and task.
tuned:
  wordnet:
    hyperlex: {step_size: 0.631, theta: 0.0958}
    relatedness: {step_size: 0.00748, theta: 0.113}
