_target_: lexspec.models.encoders.teach_transformer.TeachTransformer
title: Taught transformer
takes: [transformer]

steps: 300
learning_rate: 0.0002
token_rate: 0.001
strength: 1.0
keep_weight: 10.0

space:
  learning_rate: {low: 0.00003, high: 0.0005, log: true}
  keep_weight: {low: 3.0, high: 50.0, log: true}
