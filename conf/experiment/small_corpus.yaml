# @package _global_
# GloVe's settings for a few million tokens, as `lexspec reproduce glove_settings` chose them on WS-353.
defaults:
  - override /model: joint_glove

model:
  x_max: 3
  epochs: 10
  window: 15
