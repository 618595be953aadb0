_target_: lexspec.models.graph.counter_fit.CounterFit
title: Counter-fitting

k1: 0.1  # the weight of pushing antonyms apart
k2: 0.1  # the weight of pulling synonyms together
k3: 0.1  # the weight of keeping close words close
delta: 1.0  # the distance (1 - cosine) that antonyms should reach
gamma: 0.0  # the distance that synonyms should reach
radius: 0.2  # words that start within this distance count as close
steps: 20

space:
  k1: {low: 0.01, high: 1.0, log: true}
  k2: {low: 0.01, high: 1.0, log: true}
  k3: {low: 0.01, high: 1.0, log: true}
  delta: {low: 0.5, high: 1.8}
  gamma: {low: 0.0, high: 0.6}

# Written by `lexspec tune`, by lexicon and task.
tuned:
  wordnet:
    similarity: {delta: 0.719, gamma: 0.118, k1: 1.0, k2: 0.065, k3: 0.552}
