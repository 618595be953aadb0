_target_: lexspec.models.graph.retrofit.Retrofit
title: Retrofitting

relation: null  # null uses every synonym-like relation
anchor_weight: 1.0  # the pull back toward the input vector; the neighbors weigh 1 together
sweeps: 10  # passes over the vocabulary

space:
  anchor_weight: {low: 0.05, high: 5.0, log: true}
  sweeps: {low: 1, high: 10}

# Written by `lexspec tune`, by lexicon and task.
tuned:
  wordnet:
    similarity: {anchor_weight: 0.452, sweeps: 1}
