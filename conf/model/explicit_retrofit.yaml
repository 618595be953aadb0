_target_: lexspec.models.networks.explicit_retrofit.ExplicitRetrofit
title: Explicit retrofitting

hidden_layers: 1
width: 512  # units per hidden layer
residual: true  # learn a correction to the input, which takes far fewer steps
learning_rate: 0.001  # Adam's
batch_size: 50
most_steps: 200  # training ends here, unless it stops early
negatives: 4  # neighbors of each word of a pair, whose distances should stay
contrastive: true  # fit a pair's distance relative to those neighbors' distances
anchoring: 0.3  # the pull back toward the input vectors
weight_decay: 1.0e-4
held_out: 0.05  # the share of the examples that is kept for early stopping
check_every: 50  # steps between two checks of the held-out loss
patience: 3  # stop after this many checks without a gain

space:
  learning_rate: {low: 0.0003, high: 0.02, log: true}
  anchoring: {low: 0.01, high: 1.0, log: true}
  contrastive: {choices: [true, false]}

# Written by `lexspec tune`, by lexicon and task.
tuned:
  wordnet:
    similarity: {anchoring: 0.0231, contrastive: false, learning_rate: 0.00743}
