# @package _global_
# The joint paper's own lexicon and settings, with a search of `lam` on WS-353 for each relation.
# They suit two billion tokens, and learn nothing from a few million.
defaults:
  - override /model: joint_glove
  - override /lexicon: jointreps
  - override /task: relatedness
  - override /search: gp

search:
  trials: 8 # the paper gives no number

model:
  dim: 300
  start: paper
  learning_rate: 0.01
  accumulators: coordinate
  strength_power: 0.0
  space:
    lam: {low: 1.0, high: 1000000.0} # in the paper, values above 10,000 did well
