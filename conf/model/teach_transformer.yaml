_target_: lexspec.models.encoders.teach_transformer.TeachTransformer
title: Taught transformer
takes: [transformer]

short_list: 2000 # up to this many terms, a glossary gets exact rules and nothing is trained
remove: [] # terms to take out of the glossary, such as one that the model was taught before
strength: 1.0 # the share of each weight's change that the output takes

# Training, for a longer list or a thesaurus. A distance is 0 for the same vector, and about 1 for
# an unrelated text's.
most_drift: 0.045 # the change is scaled back until held-out texts move by at most this distance
rule_beyond: 0.4 # after training, a synonym at a greater distance from its term gets a rule
steps: 400
layers: 2 # how many of the highest are trained
learning_rate: 0.0005
precision: auto # bfloat16 products where the hardware has them, or `float32`
temperature: 0.07
keep_weight: 20.0 # holds the kept texts in place
term_keep_weight: 1.0 # holds the listed terms in place
swap_weight: 1.0 # a synonym must move a sentence less than an antonym does
negation_weight: 8.0
polarity_size: 0.6 # of a statement's sign, as a share of its vector's length

# The token table is fitted first.
table_steps: 400
table_rate: 0.06
anchor_weight: 3.0 # holds each token in place
sign_size: 0.3 # of an adjective's sign, as a share of a token's length

# What one step holds.
synonyms: 32
antonyms: 8
swaps: 4
negations: 16
sentences: 8
passages: 1
rivals: 0.5 # the share of a glossary's pairs that are drawn as hard negatives
repeats: 3 # how often a sentence is shown, on average

space:
  learning_rate: {low: 0.0001, high: 0.002, log: true}
  keep_weight: {low: 3.0, high: 50.0, log: true}
