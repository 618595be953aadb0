_target_: lexspec.models.encoders.teach_static.TeachStatic
title: Taught static model
takes: [static]

short_list: 2000 # up to this many terms, a glossary gets exact rules and nothing is trained
remove: [] # terms to take out of the glossary, such as one that the model was taught before
own_tokens: auto # for terms: `always`, or `never`, which puts slower rules into the tokenizer
most_own_tokens: 12000 # terms in training, and twice as many spellings of a glossary's synonyms

# Training, for a longer list or a thesaurus. A distance is 0 for the same vector, and about 1 for
# an unrelated text's.
most_drift: 0.05 # the change is scaled back until held-out texts move by at most this distance
rule_beyond: 0.4 # after training, a synonym at a greater distance from its term gets a rule
spread: 0.05 # how far the terms of one concept stay apart
steps: 1000
batch_size: 512
learning_rate: 0.1
temperature: 0.1 # a glossary takes half, since its terms differ by less
synonym_weight: 1.0
antonym_weight: 2.0
swap_weight: 4.0 # a synonym must move a sentence less than an antonym does
keep_weight: 30.0 # holds the kept texts in place
anchor_weight: 2.5 # holds each token in place
rivals: 0.5 # the share of a glossary's pairs that are drawn as hard negatives
antonym_cosine: -0.2 # antonyms are pushed apart down to this

space:
  learning_rate: {low: 0.01, high: 0.3, log: true}
  swap_weight: {low: 0.3, high: 10.0, log: true}
  keep_weight: {low: 3.0, high: 100.0, log: true}
  anchor_weight: {low: 0.1, high: 10.0, log: true}
