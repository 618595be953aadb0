_target_: lexspec.models.encoders.swap_finetune.SwapFinetune
title: Plain fine-tuning
takes: [transformer]

steps: 100
batch_size: 32
learning_rate: 0.00002
layers: 100
strength: 1.0
precision: auto

space:
  learning_rate: {low: 0.00001, high: 0.0003, log: true}
  strength: {low: 0.2, high: 1.0}
