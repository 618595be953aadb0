_target_: lexspec.models.graph.relational_graph.RelationalGraph
title: Relational graph

dim: null  # null keeps the input's dimension
epochs: 4
negatives: 2  # absent edges drawn for each edge
strength_power: 0.5  # an edge's target score is its strength to this power
learning_rate: 0.5  # AdaGrad's, for the words
relation_rate: 0.3  # AdaGrad's, for the relations' matrices

space:
  epochs: {low: 2, high: 6}
  negatives: {low: 1, high: 6}
  strength_power: {low: 0.0, high: 1.0}
  learning_rate: {low: 0.05, high: 1.0, log: true}
  relation_rate: {low: 0.01, high: 3.0, log: true}

# Written by `lexspec tune`, by lexicon and task.
tuned:
  wordnet:
    similarity: {epochs: 6, learning_rate: 0.172, negatives: 6, relation_rate: 0.01, strength_power: 0.231}
