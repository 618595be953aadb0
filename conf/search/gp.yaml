# none.yaml explains these keys, and the others.
sampler:
  _target_: lexspec.pipeline.runs.search.gp_sampler.QuickGPSampler
pruner:
  _target_: optuna.pruners.MedianPruner
  n_startup_trials: 3
