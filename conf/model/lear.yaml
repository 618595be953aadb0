_target_: lexspec.models.margin.lear.Lear
title: LEAR
scorer: lear

# The settings without a comment are explained in attract_repel.yaml.
attract_margin: 0.6
hypernym_margin: 0.6  # like attract_margin, for a word and its hypernym
repel_margin: 0.0
batch_size: 128
epochs: 5
lam: 1.0e-9
learning_rate: 0.05
random_negatives: 0.5
clip: 2.0
contagion: false

space:
  attract_margin: {low: 0.0, high: 1.0}
  hypernym_margin: {low: 0.0, high: 1.0}
  repel_margin: {low: 0.0, high: 1.0}
  batch_size: {choices: [64, 128, 256]}
  epochs: {low: 1, high: 12}
  lam: {low: 1.0e-9, high: 0.1, log: true}

# Written by `lexspec tune`, by lexicon and task.
tuned:
  wordnet:
    hyperlex: {attract_margin: 0.358, batch_size: 64, epochs: 1, hypernym_margin: 0.396, lam: 8.6e-05,
      repel_margin: 0.516}
    similarity: {attract_margin: 0.882, batch_size: 64, epochs: 12, hypernym_margin: 0.658,
      lam: 1.21e-05, repel_margin: 0.459}
