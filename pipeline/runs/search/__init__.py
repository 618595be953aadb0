"""Hyperparameter search with Optuna. `folds.search_fold` is the way in."""
