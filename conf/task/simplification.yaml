name: simplification
development: [lexmturk_val]
reported: [lexmturk]
trials: 30
folds: 3
