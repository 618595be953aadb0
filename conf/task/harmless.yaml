# One set of vectors for every word, with what they cost.
name: harmless
development: [simverb_dev, antonymy_adjective_val, antonymy_verb_val, antonymy_noun_val,
  ws353, familiar_dev, google_semantic_dev, google_syntactic_dev, kept_neighbors_dev, kept_order_dev]
weights: {simverb_dev: 16, ws353: 4, kept_order_dev: 4, familiar_dev: 4, google_semantic_dev: 3,
  google_syntactic_dev: 3}
reported: [simlex, simverb_test, men, google_semantic, google_syntactic, kept_neighbors, strangers]
vocabulary: all
