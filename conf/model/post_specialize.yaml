_target_: lexspec.models.networks.post_specialize.PostSpecialize
title: Post-specialization

# The settings without a comment are explained in explicit_retrofit.yaml.
base: attract_repel  # the model that the network imitates
base_settings: {}  # that model's settings
mode: fixed  # fixed: listed words keep the base model's vectors; all: the network maps them too
loss: margin  # margin or squared
margin: 0.6  # in cosine, for loss=margin
hidden_layers: 1
width: 512
residual: true
learning_rate: 0.001
batch_size: 128
most_steps: 300
held_out: 0.05
check_every: 50
patience: 3

space:
  learning_rate: {low: 0.0003, high: 0.02, log: true}
  margin: {low: 0.2, high: 1.0}
  mode: {choices: [fixed, all]}

# Written by `lexspec tune`, by lexicon and task.
tuned:
  wordnet:
    similarity: {learning_rate: 0.0066, margin: 0.566, mode: fixed}
