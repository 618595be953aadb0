_target_: lexspec.models.encoders.teach_static.TeachStatic
title: Taught static model
takes: [static]

short_list: 2000
own_tokens: auto
most_own_tokens: 12000
spread: 0.05
steps: 1000
batch_size: 512
learning_rate: 0.1
temperature: 0.1
synonym_weight: 1.0
antonym_weight: 2.0
swap_weight: 4.0
keep_weight: 30.0
anchor_weight: 2.5
rivals: 0.5
antonym_cosine: -0.2

space:
  learning_rate: {low: 0.01, high: 0.3, log: true}
  swap_weight: {low: 0.3, high: 10.0, log: true}
  keep_weight: {low: 3.0, high: 100.0, log: true}
  anchor_weight: {low: 0.1, high: 10.0, log: true}
