_target_: lexspec.models.graph.diffusion.Diffusion
title: Diffusion

# The weight of each relation. 0 leaves it out.
synonym: 1.0
similar: 1.0
verb_group: 1.0
hypernym: 0.5
paraphrase: 1.0
derivation: 0.0
antonym: 1.0
indirect_antonym: 0.5
thesaurus_antonym: 1.0
strength_power: 0.0  # a pair's weight is multiplied by its strength to this power
discount: 0.0  # how much less a doubtful pair weighs; above 1, the most doubtful change sign

steps: 3
alpha: 0.2  # the weight of a word's input vector in each step
kappa: 0.7  # the weight of its current vector
p: 0.5  # a pair's weight is divided by the word's degree to this power
q: 0.4  # and by its partner's degree to this power
smoothing: 1.0  # added to every degree
whitening: 0.0  # 0 is none, and 0.5 whitens fully after each step
synonym_focus: 0.0  # how much more synonyms count while they are far apart
antonym_focus: 0.0  # how much more antonyms count while they are close
map_sharpness: 1.3  # higher makes an unlisted word follow only its nearest listed words
map_gain: 1.0  # how far it follows them

space:
  synonym: {low: 0.1, high: 4.0, log: true}
  similar: {low: 0.1, high: 4.0, log: true}
  verb_group: {low: 0.1, high: 4.0, log: true}
  hypernym: {low: 0.1, high: 4.0, log: true}
  paraphrase: {low: 0.1, high: 4.0, log: true}
  antonym: {low: 0.1, high: 4.0, log: true}
  indirect_antonym: {low: 0.1, high: 4.0, log: true}
  thesaurus_antonym: {low: 0.1, high: 4.0, log: true}
  alpha: {low: 0.03, high: 1.0, log: true}
  kappa: {low: 0.0, high: 1.0}
  p: {low: 0.1, high: 0.8}
  q: {low: 0.1, high: 0.8}
  smoothing: {low: 0.2, high: 5.0, log: true}

# Written by `lexspec tune`, by lexicon and task.
tuned:
  wordnet:
    similarity: {alpha: 0.0973, antonym: 2.03, hypernym: 1.12, indirect_antonym: 3.09, kappa: 0.344,
      p: 0.513, paraphrase: 0.225, q: 0.733, similar: 0.657, smoothing: 0.609, synonym: 0.81,
      thesaurus_antonym: 0.297, verb_group: 0.1}
