_target_: lexspec.models.word2vec.rc_net.RCNet
title: RC-NET

# The settings without a comment are explained in skip_gram.yaml.
architecture: skip_gram
dim: 100
epochs: 5
window: 5
negatives: 5
subsample: 0.001
learning_rate: 0.025
workers: 1
alpha: 1.0  # the weight of the relations' loss
beta: 0.3  # the weight of the categories' loss
gamma: 1.0  # the margin of the relations' loss
steps_per_token: 0.1  # steps of each of the two losses, per token of text
relations: [synonym, similar, antonym, hypernym, part_holonym, member_holonym]

space:
  alpha: {low: 0.05, high: 5.0, log: true}
  beta: {low: 0.02, high: 3.0, log: true}
  gamma: {low: 0.2, high: 3.0, log: true}

# Written by `lexspec tune`, by lexicon and task.
tuned:
  wordnet:
    relatedness: {alpha: 0.669, beta: 0.0293, gamma: 2.87}
