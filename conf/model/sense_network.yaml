_target_: lexspec.models.senses.sense_network.SenseNetwork
title: Sense network

synonym: 1.0
similar: 1.0
verb_group: 1.0
paraphrase: 0.0 # such pairs belong to no synset, and would each become a sense
hypernym: 0.5
derivation: 1.0
part_holonym: 0.5
gloss: 2.0
temperature: 0.05
sweeps: 6
evenness: 0.6

# The other settings shape the senses, and a score of words would tune them for the wrong job.
space:
  evenness: {low: 0.0, high: 1.0}

# Written by `lexspec tune`, by lexicon and task.
tuned:
  wordnet:
    similarity: {evenness: 0.528}
