# @package _global_
# The protocol of the HRSWE authors' code; see docs/evaluation.md. It chooses the antonymy threshold
# on the test sets, so its F1 scores are too high. Use it only to compare with the paper.
defaults:
  - override /task: similarity
  - override /search: gp

task:
  protocol: authors
  unknown: mean # with that protocol, an unknown word is specialized too
