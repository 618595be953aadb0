_target_: lexspec.models.spectral.hrswe.HRSWE
title: HRSWE-1

# The settings are explained in hrswe3.yaml.
beta0: 1.0
beta1: 0.5
tie_betas: true
contagion: false
heterogeneous: true
standardize: true

space:
  beta1: {low: 0.0, high: 1.0}
task_space:
  antonymy:
    beta1: {low: 0.1, high: 10.0, log: true}
  simplification:
    beta1: {low: 0.1, high: 10.0, log: true}
  antonymy_syn_adv:
    beta1: {low: 0.0, high: 1.0}

# Written by `lexspec tune`, by lexicon and task.
tuned:
  omega_partial:
    antonymy: {beta1: 10.0}
    similarity: {beta1: 1.0}
    simplification:
    - {beta1: 1.91}
    - {beta1: 1.81}
    - {beta1: 2.61}
  wordnet:
    similarity: {beta1: 1.0}
