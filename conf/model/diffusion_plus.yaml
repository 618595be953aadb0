# Diffusion with focus and whitening. It scores best on similarity, but harms analogies and neighbors.
_target_: lexspec.models.graph.diffusion.Diffusion
title: Diffusion+

# The settings are explained in diffusion.yaml.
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

# Written by `lexspec tune`, by lexicon and task.
tuned:
  custom:
    balanced: {alpha: 0.4, antonym: 0.8, antonym_focus: 0.0, p: 0.457, q: 0.201, synonym: 0.752,
      synonym_focus: 1.8, whitening: 0.37}
  extended:
    balanced: {alpha: 0.219, antonym: 0.915, antonym_focus: 0.431, derivation: 0.607, hypernym: 1.32,
      indirect_antonym: 0.33, p: 0.302, paraphrase: 2.36, q: 0.4, similar: 0.859, strength_power: 0.139,
      synonym: 0.509, synonym_focus: 2.73, thesaurus_antonym: 0.647, verb_group: 2.19, whitening: 0.359}
  wordnet:
    balanced: {alpha: 0.352, antonym: 0.9, antonym_focus: 1.74, derivation: 0.1, hypernym: 0.156,
      indirect_antonym: 0.205, p: 0.198, paraphrase: 1.3, q: 0.312, similar: 1.12, strength_power: 0.283,
      synonym: 0.25, synonym_focus: 2.14, thesaurus_antonym: 0.351, verb_group: 0.857, whitening: 0.357}
    similarity: {alpha: 0.348, antonym: 2.19, antonym_focus: 0.482, derivation: 0.246, hypernym: 0.858,
      indirect_antonym: 0.388, p: 0.138, paraphrase: 4.0, q: 0.441, similar: 0.532, strength_power: 0.373,
      synonym: 0.705, synonym_focus: 2.79, thesaurus_antonym: 0.971, verb_group: 4.0, whitening: 0.232}
