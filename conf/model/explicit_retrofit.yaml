_target_: lexspec.models.networks.explicit_retrofit.ExplicitRetrofit
title: Explicit retrofitting

hidden_layers: 1
width: 512
residual: true
learning_rate: 0.001
batch_size: 50
most_steps: 200
negatives: 4
contrastive: true
anchoring: 0.3

space:
  learning_rate: {low: 0.0003, high: 0.02, log: true}
  anchoring: {low: 0.01, high: 1.0, log: true}
  contrastive: {choices: [true, false]}

# Written by `lexspec tune`, by lexicon and task.
tuned:
  wordnet:
    similarity: {anchoring: 0.0231, contrastive: false, learning_rate: 0.00743}
