_target_: lexspec.models.margin.attract_repel.AttractRepel
title: Attract-Repel

attract_margin: 0.6  # synonyms should be this much closer, in cosine, than their negatives
repel_margin: 0.0  # antonyms should be this much farther apart than their negatives
batch_size: 64  # pairs per step
epochs: 5
lam: 1.0e-9  # the pull back toward the input vectors
learning_rate: 0.05  # AdaGrad's
contagion: false  # also train on the pairs that HRSWE infers from two-step paths
random_negatives: 0.5  # the share of negatives that are random; the rest are the batch's hardest
clip: 2.0  # the limit on each entry of a gradient

space:
  attract_margin: {low: 0.0, high: 1.0}
  repel_margin: {low: 0.0, high: 1.0}
  batch_size: {choices: [64, 128, 256]}
  epochs: {low: 1, high: 20}
  lam: {low: 1.0e-9, high: 1.0, log: true}
task_space:
  simplification:
    batch_size: {choices: [32, 64, 128, 256, 512, 1024]}
    epochs: {low: 1, high: 15}
  perturbed:
    batch_size: {choices: [32, 64, 128, 256, 512, 1024]}

# Written by `lexspec tune`, by lexicon and task.
tuned:
  omega_partial:
    antonymy: {attract_margin: 1.0, batch_size: 256, epochs: 20, lam: 1.0e-09, repel_margin: 1.0}
    similarity: {attract_margin: 0.539, batch_size: 64, epochs: 20, lam: 0.00317, repel_margin: 0.0}
    simplification:
    - {attract_margin: 0.394, batch_size: 1024, epochs: 1, lam: 0.000526, repel_margin: 1.0}
    - {attract_margin: 0.882, batch_size: 512, epochs: 3, lam: 0.0014, repel_margin: 0.315}
    - {attract_margin: 0.416, batch_size: 512, epochs: 15, lam: 0.000968, repel_margin: 0.0}
  wordnet:
    similarity: {attract_margin: 0.53, batch_size: 64, epochs: 20, lam: 0.00151, repel_margin: 0.343}
