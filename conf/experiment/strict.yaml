# @package _global_
# What the recommended model does for words of which its lexicon has seen no form.
defaults:
  - override /model: diffusion_gentle
  - override /lexicon: extended
  - override /task: similarity

disjoint: strict
