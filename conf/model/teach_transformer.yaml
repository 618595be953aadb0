_target_: lexspec.models.encoders.teach_transformer.TeachTransformer
title: Taught transformer
takes: [transformer]

steps: 400
layers: 2
learning_rate: 0.0005
strength: 1.0
precision: auto
table_steps: 400
table_rate: 0.06
anchor_weight: 3.0
sign_size: 0.3
polarity_size: 0.6
repeats: 3
synonyms: 32
antonyms: 8
swaps: 4
negations: 16
sentences: 8
passages: 1
rivals: 0.5
temperature: 0.07
keep_weight: 20.0
term_keep_weight: 1.0
swap_weight: 1.0
negation_weight: 8.0

space:
  learning_rate: {low: 0.0001, high: 0.002, log: true}
  keep_weight: {low: 3.0, high: 50.0, log: true}
