_target_: lexspec.models.spectral.hrswe.HRSWE
title: RSWE-2

# The settings are explained in hrswe3.yaml.
beta0: 0.7
beta1: 0.3
beta2: 1.0
contagion: false
heterogeneous: false
standardize: true

space:
  beta0: {low: 0.0, high: 1.0}
  beta1: {low: 0.0, high: 1.0}
  beta2: {low: 0.0, high: 1.0}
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
    antonymy: {beta0: 0.0, beta1: 10.0, beta2: 10.0}
    similarity: {beta0: 0.0675, beta1: 1.0, beta2: 0.643}
  wordnet:
    similarity: {beta0: 0.0489, beta1: 0.894, beta2: 0.947}
