_target_: lexspec.models.graph.entailment.EntailmentDiffusion
title: Diffusion+ with lengths
scorer: lear

# The settings without a comment are explained in diffusion.yaml.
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
transitive_hypernym: 1.0  # the weight of this relation
length_scale: 0.5  # a word's length is exp(length_scale * generality)
length_ridge: 1.0  # shrinks the generalities toward 0

space:
  synonym: {low: 0.1, high: 4.0, log: true}
  hypernym: {low: 0.1, high: 4.0, log: true}
  transitive_hypernym: {low: 0.1, high: 4.0, log: true}
  strength_power: {low: 0.0, high: 0.7}
  alpha: {low: 0.05, high: 0.8, log: true}
  length_scale: {low: 0.0, high: 2.0}
  length_ridge: {low: 0.03, high: 10.0, log: true}

# Written by `lexspec tune`, by lexicon and task.
tuned:
  wordnet:
    hyperlex: {alpha: 0.8, hypernym: 0.404, length_ridge: 10.0, length_scale: 0.664, strength_power: 0.7,
      synonym: 4.0, transitive_hypernym: 0.1}
    similarity: {alpha: 0.356, hypernym: 0.429, length_ridge: 3.06, length_scale: 0.161, strength_power: 0.439,
      synonym: 0.595, transitive_hypernym: 0.1}
