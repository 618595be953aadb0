# @package _global_
# The search behind the recommended model's shipped values. `make tune-recommended` runs it.
defaults:
  - override /model: diffusion_gentle
  - override /task: harmless
  - override /search: gp

search:
  trials: 50
  objectives: [similarity, antonymy, harm]
  limits: {antonymy: 87}
model:
  space: # lower values are for plain lists
    sense_floor: {low: 0.15}
    q: {low: 0.2}
