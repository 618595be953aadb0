# The recommended model.
_target_: lexspec.models.graph.diffusion.Diffusion
title: Diffusion+

synonym: 0.6
similar: 0.75
verb_group: 1.0
hypernym: 0.5
paraphrase: 1.5
derivation: 0.3
antonym: 1.0
indirect_antonym: 0.3
thesaurus_antonym: 0.8
strength_power: 0.35
discount: 0.0
steps: 6
alpha: 0.28
kappa: 0.07
p: 0.2
q: 0.38
smoothing: 0.25
whitening: 0.33
synonym_focus: 2.6
antonym_focus: 1.4
map_sharpness: 1.1
map_gain: 2.0

space:
  synonym: {low: 0.1, high: 4.0, log: true}
  similar: {low: 0.1, high: 4.0, log: true}
  verb_group: {low: 0.1, high: 4.0, log: true}
  hypernym: {low: 0.1, high: 4.0, log: true}
  paraphrase: {low: 0.1, high: 4.0, log: true}
  derivation: {low: 0.1, high: 4.0, log: true}
  antonym: {low: 0.1, high: 4.0, log: true}
  indirect_antonym: {low: 0.1, high: 4.0, log: true}
  thesaurus_antonym: {low: 0.1, high: 4.0, log: true}
  strength_power: {low: 0.0, high: 0.7}
  alpha: {low: 0.08, high: 0.8, log: true}
  p: {low: 0.0, high: 0.6}
  q: {low: 0.1, high: 0.7}
  whitening: {low: 0.15, high: 0.45}
  synonym_focus: {low: 0.5, high: 4.5}
  antonym_focus: {low: 0.0, high: 3.0}
