_target_: lexspec.models.margin.lear.Lear
title: LEAR
scorer: lear

attract_margin: 0.6
hypernym_margin: 0.6
repel_margin: 0.0
batch_size: 128
epochs: 5
lam: 1.0e-9
learning_rate: 0.05

space:
  attract_margin: {low: 0.0, high: 1.0}
  hypernym_margin: {low: 0.0, high: 1.0}
  repel_margin: {low: 0.0, high: 1.0}
  batch_size: {choices: [64, 128, 256]}
  epochs: {low: 1, high: 12}
  lam: {low: 1.0e-9, high: 0.1, log: true}
