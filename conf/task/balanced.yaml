# One set of vectors for every word. Similarity gained counts twice as much as relatedness kept.
name: balanced
development: [simverb_dev, simverb_dev, ws353]
reported: [simlex, simverb_dev, simverb_test, men, ws353]
vocabulary: all
