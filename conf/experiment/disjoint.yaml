# @package _global_
# What the recommended model does for words that its lexicon has never seen.
defaults:
  - override /model: diffusion_plus
  - override /lexicon: extended
  - override /task: similarity

disjoint: true
