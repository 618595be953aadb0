name: retrieval
development: [cranfield]
reported: [scifact, cranfield]
vocabulary: all
trials: 20
