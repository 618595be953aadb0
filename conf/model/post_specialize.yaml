_target_: lexspec.models.networks.post_specialize.PostSpecialize
title: Post-specialization

base: attract_repel
base_settings: {}
mode: fixed
loss: margin
margin: 0.6
hidden_layers: 1
width: 512
residual: true
learning_rate: 0.001
batch_size: 128
most_steps: 300

space:
  learning_rate: {low: 0.0003, high: 0.02, log: true}
  margin: {low: 0.2, high: 1.0}
  mode: {choices: [fixed, all]}

# Written by `lexspec tune`, by lexicon and task.
tuned:
  wordnet:
    similarity: {learning_rate: 0.0066, margin: 0.566, mode: fixed}
