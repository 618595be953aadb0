# One set of vectors for every word, with what they cost. A benchmark counts as often as it is named.
name: harmless
development: [simverb_dev, simverb_dev, simverb_dev, simverb_dev, simverb_dev, simverb_dev, simverb_dev,
  simverb_dev, simverb_dev, simverb_dev, simverb_dev, simverb_dev, simverb_dev, simverb_dev, simverb_dev,
  simverb_dev, ws353, ws353, ws353, ws353, ws353, ws353, familiar_dev, familiar_dev, familiar_dev,
  familiar_dev, google_semantic_dev, google_syntactic_dev, kept_neighbors_dev]
reported: [simlex, simverb_test, men, google_semantic, google_syntactic, kept_neighbors, strangers]
vocabulary: all
