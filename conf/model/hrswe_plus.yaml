_target_: lexspec.models.spectral.hrswe_plus.HRSWEPlus
title: HRSWE+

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
direct: 0.85
contagion_scale: 1.8
norm_power: 0.2
hub_power: 0.6
standardize: true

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
