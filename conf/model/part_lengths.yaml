_target_: lexspec.models.graph.part_lengths.PartLengths
title: Part lengths

synonym: 0.3
hypernym: 0.3
ridge: 0.5
guess: 1.0
guess_ridge: 3.0
length_scale: 0.5

space:
  synonym: {low: 0.01, high: 10.0, log: true}
  hypernym: {low: 0.01, high: 10.0, log: true}
  ridge: {low: 0.01, high: 10.0, log: true}
  guess: {low: 0.0, high: 2.0}
  guess_ridge: {low: 0.1, high: 100.0, log: true}

# Written by `lexspec tune`, by lexicon and task.
tuned:
  wordnet:
    part_whole: {guess: 1.75, guess_ridge: 43.7, hypernym: 0.01, ridge: 10.0, synonym: 1.33}
