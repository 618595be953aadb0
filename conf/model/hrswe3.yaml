_target_: lexspec.models.spectral.hrswe.HRSWE
title: HRSWE-3

beta0: 0.7  # the weight of the input similarities
beta1: 0.3  # the weight of synonyms
beta2: 1.0  # the weight of antonyms
a: 0.3  # the weight of a synonym link in a two-step path
b: 0.3  # the weight of an antonym link in a two-step path
contagion: true  # infer more pairs from two-step paths
heterogeneous: true  # change a similarity by the room it has left; false changes it by its size, as RSWE does
standardize: true  # standardize the columns, as the authors' code does and their paper does not say
tie_betas: false  # use beta1 for beta2 as well

space:
  beta0: {low: 0.0, high: 1.0}
  beta1: {low: 0.0, high: 1.0}
  beta2: {low: 0.0, high: 1.0}
  a: {low: 0.0, high: 1.0}
  b: {low: 0.0, high: 1.0}
task_space:
  antonymy:
    beta1: {low: 0.1, high: 10.0, log: true}
    beta2: {low: 0.1, high: 10.0, log: true}
  simplification:
    beta1: {low: 0.1, high: 10.0, log: true}
    beta2: {low: 0.1, high: 10.0, log: true}
  antonymy_syn_adv:
    beta1: {low: 0.0, high: 1.0}
    beta2: {low: 0.0, high: 1.0}

# Written by `lexspec tune`, by lexicon and task.
tuned:
  extended:
    similarity: {a: 0.549, b: 0.556, beta0: 0.709, beta1: 0.361, beta2: 0.611}
  omega_partial:
    antonymy: {a: 0.608, b: 0.525, beta0: 0.0237, beta1: 0.359, beta2: 10.0}
    similarity: {a: 0.487, b: 0.611, beta0: 0.683, beta1: 0.442, beta2: 0.684}
    simplification:
    - {a: 0.458, b: 0.645, beta0: 0.702, beta1: 0.402, beta2: 0.1}
    - {a: 0.617, b: 1.0, beta0: 0.345, beta1: 0.1, beta2: 0.1}
    - {a: 0.467, b: 0.467, beta0: 0.546, beta1: 0.292, beta2: 0.1}
  wordnet:
    similarity: {a: 0.407, b: 1.0, beta0: 0.589, beta1: 0.416, beta2: 1.0}
