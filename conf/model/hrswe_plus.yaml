_target_: lexspec.models.spectral.hrswe_plus.HRSWEPlus
title: HRSWE+

# The settings without a comment are explained in diffusion.yaml and hrswe3.yaml.
synonym: 0.3
similar: 0.3
verb_group: 0.4
hypernym: 0.6
paraphrase: 0.6
derivation: 0.13
antonym: 0.55
indirect_antonym: 0.18
thesaurus_antonym: 0.9
strength_power: 0.1
discount: 0.0
beta0: 0.3
beta1: 0.55
beta2: 0.45
direct: 0.85  # the weight of listed pairs
contagion_scale: 1.8  # the weight of pairs inferred from two-step paths
norm_power: 0.2  # higher makes inferred pairs of words with many links count less
hub_power: 0.6  # higher makes paths through words with many links count less
standardize: true
heterogeneous: true

space:
  synonym: {low: 0.03, high: 2.0, log: true}
  similar: {low: 0.03, high: 2.0, log: true}
  verb_group: {low: 0.03, high: 2.0, log: true}
  hypernym: {low: 0.03, high: 2.0, log: true}
  paraphrase: {low: 0.03, high: 2.0, log: true}
  derivation: {low: 0.03, high: 2.0, log: true}
  antonym: {low: 0.03, high: 2.0, log: true}
  indirect_antonym: {low: 0.03, high: 2.0, log: true}
  thesaurus_antonym: {low: 0.03, high: 2.0, log: true}
  strength_power: {low: 0.0, high: 0.6}
  beta0: {low: 0.02, high: 1.0}
  beta2: {low: 0.1, high: 5.0, log: true}
  direct: {low: 0.1, high: 3.0, log: true}
  contagion_scale: {low: 0.3, high: 6.0, log: true}
  norm_power: {low: 0.0, high: 0.8}
  hub_power: {low: 0.0, high: 1.0}

# Written by `lexspec tune`, by lexicon and task.
tuned:
  extended:
    similarity: {antonym: 0.55, beta0: 0.3, beta2: 0.45, contagion_scale: 1.8, derivation: 0.13,
      direct: 0.85, hub_power: 0.6, hypernym: 0.6, indirect_antonym: 0.18, norm_power: 0.2,
      paraphrase: 0.6, similar: 0.3, strength_power: 0.1, synonym: 0.3, thesaurus_antonym: 0.9,
      verb_group: 0.4}
  omega_partial:
    antonymy: {antonym: 2.0, beta0: 0.02, beta2: 5.0, contagion_scale: 0.3, derivation: 2.0,
      direct: 3.0, hub_power: 0.0, hypernym: 2.0, indirect_antonym: 0.03, norm_power: 0.0, paraphrase: 0.366,
      similar: 2.0, strength_power: 0.0, synonym: 2.0, thesaurus_antonym: 2.0, verb_group: 0.03}
    similarity: {antonym: 0.496, beta0: 0.221, beta2: 0.782, contagion_scale: 2.42, derivation: 0.173,
      direct: 0.367, hub_power: 0.538, hypernym: 0.363, indirect_antonym: 0.705, norm_power: 0.283,
      paraphrase: 0.77, similar: 0.396, strength_power: 0.034, synonym: 0.512, thesaurus_antonym: 2.0,
      verb_group: 0.374}
  wordnet:
    similarity: {antonym: 2.0, beta0: 0.395, beta2: 4.62, contagion_scale: 6.0, derivation: 2.0,
      direct: 0.506, hub_power: 1.0, hypernym: 2.0, indirect_antonym: 0.199, norm_power: 0.457,
      paraphrase: 0.615, similar: 0.125, strength_power: 0.0, synonym: 0.39, thesaurus_antonym: 0.542,
      verb_group: 0.03}
