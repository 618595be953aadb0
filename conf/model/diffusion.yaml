_target_: lexspec.models.graph.diffusion.Diffusion
title: Diffusion

synonym: 1.0
similar: 1.0
verb_group: 1.0
hypernym: 0.5
paraphrase: 1.0
antonym: 1.0
indirect_antonym: 0.5
thesaurus_antonym: 1.0
discount: 0.0
steps: 3
alpha: 0.2
kappa: 0.7
p: 0.5
q: 0.4
smoothing: 1.0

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
