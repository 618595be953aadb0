_target_: lexspec.models.graph.part_lengths.PartLengths
title: Part lengths

synonym: 0.3  # how strongly synonyms get the same level
hypernym: 0.3  # how strongly a word and its hypernym do
ridge: 0.5  # the pull of each level toward the guess from the word's vector
guess: 1.0  # the scale of that guess
guess_ridge: 3.0  # the ridge penalty of the regression that makes the guess
length_scale: 0.5  # a word's length is exp(length_scale * level)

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
