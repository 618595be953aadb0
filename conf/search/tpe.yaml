# none.yaml explains these keys, and the others.
sampler:
  _target_: optuna.samplers.TPESampler
pruner:
  _target_: optuna.pruners.MedianPruner
  n_startup_trials: 3
