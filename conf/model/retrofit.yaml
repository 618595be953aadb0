_target_: lexspec.models.graph.retrofit.Retrofit
title: Retrofitting

relation: null # every synonym-like relation
anchor_weight: 1.0
sweeps: 10

space:
  anchor_weight: {low: 0.05, high: 5.0, log: true}
  sweeps: {low: 1, high: 10}

# Written by `lexspec tune`, by lexicon and task.
tuned:
  wordnet:
    similarity: {anchor_weight: 0.452, sweeps: 1}
