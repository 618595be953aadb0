# @package _global_
# The joint paper's own settings, which suit two billion tokens and learn nothing from a few million.
defaults:
  - override /model: joint_glove
  - override /task: relatedness

model:
  start: paper
  learning_rate: 0.01
  accumulators: coordinate
  strength_power: 0.0
  lam: 10000.0
