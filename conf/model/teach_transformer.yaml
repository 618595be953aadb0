_target_: lexspec.models.encoders.teach_transformer.TeachTransformer
title: Taught transformer
takes: [transformer]

short_list: 2000 # up to this many terms, a glossary gets exact rules and nothing is trained
remove: [] # terms to take out of the glossary, such as one that the model was taught before
strength: 1.0 # the share of each weight's change that the output takes

# Training, for a longer list or a thesaurus. A distance is 0 for the same vector, and about 1 for
# an unrelated text's.
steps: 360
learning_rate: 0.00015
token_rate: 0.002 # for the token table
precision: auto # bfloat16 products where the hardware has them, or `float32`
most_drift: 0.04 # the change is scaled back until held-out texts move by at most this distance

# Keeping other texts as they are. These counts, and those below, are for one step.
sentences: 16
passages: 1
keep_weight: 20.0

# A glossary.
glossary_factor: 2.5 # with one, the learning rate is this many times as high
centroid_share: 0.7 # 0 puts an entry at its preferred term, and 1 at the mean of its names
name_tokens: 1000 # of preferred terms and synonyms together
term_weight: 20.0 # draws a preferred term to its entry's centroid
temperature: 0.05 # with which a synonym picks its entry among all
contrast_weight: 1.5 # a synonym and its term pick each other among those of similar entries
pull_weight: 2.0 # draws a synonym to its entry, besides ranking that first
mention_share: 0.7 # of the synonyms stand among other words, as real mentions do
rule_beyond: 0.4 # after training, a synonym at a greater distance from its term gets a rule

# A thesaurus. The token table is fitted first.
table_steps: 400
table_rate: 0.06
table_share: 0.6 # of the fitted move that tokens take; it moves every sentence that has them
anchor_weight: 3.0 # holds each token in place
words: 220 # which go to where diffusion puts them
word_share: 0.85 # how much of that way they go
word_weight: 10.0
swaps: 8
swap_weight: 1.5 # a synonym must move a sentence less than an antonym does

# Negation, if the thesaurus has opposite English adjectives. It is off, as it costs other meaning.
negations: 0 # sentences, each with its denial; try 8, with most_drift 0.1
negation_distance: 0.25 # how far a sentence should be from its denial
negation_weight: 11.0
denied_adjectives: 4 # short statements, from which "not good" learns to lie near "bad"
polarity_size: 0.4 # how far each goes to its side of the scale, as a share of its length
sign_size: 0.3 # and how far an adjective's token starts on its side

space:
  learning_rate: {low: 0.00005, high: 0.0005, log: true}
  keep_weight: {low: 3.0, high: 50.0, log: true}
