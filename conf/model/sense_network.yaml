_target_: lexspec.models.senses.sense_network.SenseNetwork
title: Sense network

# The weight of each relation among a sense's neighbors. 0 leaves it out.
synonym: 1.0
similar: 1.0
verb_group: 1.0
paraphrase: 0.0  # these pairs belong to no synset, so each would become a sense
hypernym: 0.5
derivation: 1.0
part_holonym: 0.5
gloss: 2.0  # the weight of the words in a sense's definition
temperature: 0.05  # lower gives more of a word to the sense that fits its vector best
sweeps: 6  # passes over the senses
evenness: 0.6  # in a word's new vector, how far the senses' shares move toward equal

# The other settings shape the sense vectors, which a benchmark of words cannot judge.
space:
  evenness: {low: 0.0, high: 1.0}

# Written by `lexspec tune`, by lexicon and task.
tuned:
  wordnet:
    similarity: {evenness: 0.528}
