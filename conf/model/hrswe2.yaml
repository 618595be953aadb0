_target_: lexspec.models.spectral.hrswe.HRSWE
title: HRSWE-2

# The settings are explained in hrswe3.yaml.
beta0: 0.7
beta1: 0.3
beta2: 1.0
contagion: false
heterogeneous: true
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
  extended:
    similarity: {beta0: 0.314, beta1: 0.683, beta2: 0.654}
  omega_partial:
    antonymy: {beta0: 0.0, beta1: 0.1, beta2: 3.7}
    similarity: {beta0: 0.505, beta1: 0.663, beta2: 0.886}
    simplification:
    - {beta0: 0.485, beta1: 0.666, beta2: 2.71}
    - {beta0: 0.645, beta1: 0.77, beta2: 1.58}
    - {beta0: 0.222, beta1: 0.514, beta2: 0.486}
  wordnet:
    similarity: {beta0: 0.278, beta1: 0.43, beta2: 1.0}
