_target_: lexspec.models.senses.sensembed.SensEmbed
title: SensEmbed

# The settings without a comment are explained in skip_gram.yaml.
architecture: cbow
dim: 100
epochs: 5  # on the words, and then as many on their senses
window: 5
negatives: 5
subsample: 0.001
learning_rate: 0.05  # as for cbow
workers: 1
link_factor: 1.6  # multiplies the cosine of two linked senses, and divides that of any others

space:
  learning_rate: {low: 0.015, high: 0.12, log: true}
