_target_: lexspec.models.encoders.swap_finetune.SwapFinetune
title: Plain fine-tuning
takes: [transformer]

steps: 100
batch_size: 32
learning_rate: 0.00002
token_rate: 0.00002 # for the token table
strength: 1.0 # the share of each weight's change that the output takes
precision: auto # bfloat16 products where the hardware has them, or `float32`

space:
  learning_rate: {low: 0.00001, high: 0.0003, log: true}
  strength: {low: 0.2, high: 1.0}
