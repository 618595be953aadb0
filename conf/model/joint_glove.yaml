_target_: lexspec.models.joint.glove.JointGlove
title: Joint GloVe

dim: 300
epochs: 20
lam: 1.0
relation: synonym
relations: {} # such as {synonym: 1, hypernym: 0.3}
strength_power: 0.5
pairs: all
window: 10
learning_rate: 0.05
start: glove
accumulators: row

space:
  lam: {low: 0.01, high: 100.0, log: true}

# Written by `lexspec tune`, by lexicon and task.
tuned:
  wordnet:
    balanced: {lam: 1.0}
