name: hyperlex
development: [hyperlex_dev]
reported: [hyperlex, hyperlex_dev]
trials: 30
