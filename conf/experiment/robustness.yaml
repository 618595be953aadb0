# @package _global_
# The HRSWE paper's robustness test as a sweep of 72 jobs, on SimLex and with the shipped settings.
# For the paper's own protocol, add `task=similarity search=gp`.
hydra:
  mode: MULTIRUN
  sweeper:
    params:
      model: hrswe3,attract_repel
      perturbation: syn_adv,ant_adv,syn_ant_adv
      perturbation.ratio: 0.2,0.3,0.4,0.5
      seed: 0,1,2
