_target_: lexspec.models.spectral.hrswe.HRSWE
title: RSWE-3

# The settings are explained in hrswe3.yaml.
beta0: 0.7
beta1: 0.3
beta2: 1.0
a: 0.3
b: 0.3
contagion: true
heterogeneous: false
standardize: true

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
  omega_partial:
    antonymy: {a: 0.229, b: 0.471, beta0: 0.083, beta1: 2.28, beta2: 10.0}
    similarity: {a: 0.351, b: 0.723, beta0: 0.117, beta1: 0.95, beta2: 0.487}
  wordnet:
    similarity: {a: 0.316, b: 1.0, beta0: 0.125, beta1: 1.0, beta2: 0.814}
