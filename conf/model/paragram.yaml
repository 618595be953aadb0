_target_: lexspec.models.margin.paragram.Paragram
title: PARAGRAM

# The settings without a comment are explained in attract_repel.yaml.
attract_margin: 0.6
batch_size: 64
epochs: 10
lam: 1.0e-9
learning_rate: 0.05
random_negatives: 0.5
clip: 1.0e+9  # no clipping

space:
  attract_margin: {low: 0.0, high: 1.0}
  batch_size: {choices: [64, 128, 256]}
  epochs: {low: 1, high: 15}
  lam: {low: 1.0e-9, high: 0.1, log: true}
  learning_rate: {low: 0.02, high: 5.0, log: true}

# Written by `lexspec tune`, by lexicon and task.
tuned:
  wordnet:
    similarity: {attract_margin: 0.46, batch_size: 64, epochs: 15, lam: 5.88e-07, learning_rate: 0.529}
