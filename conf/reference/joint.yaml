paper: >-
  Bollegala, Alsuhaibani, Maehara and Kawarabayashi, "Joint Word Representation Learning using a
  Corpus and a Semantic Lexicon", AAAI 2016
tokens: 2000000000 # ukWaC

settings: # as joint_glove names them; lam is tuned for each relation, and is 10,000 or more
  dim: 300
  epochs: 20
  window: 10
  x_max: 100.0
  power: 0.75
  lam: 10000.0
  learning_rate: 0.01
  start: paper
  accumulators: coordinate
  strength_power: 0.0
  pairs: all
  add_context: true

table1: # RG, MC, RW, SCWS, MEN, semantic, syntactic, total, SemEval
  corpus_only: [75.23, 63.98, 27.08, 46.0, 69.33, 61.49, 66.00, 63.95, 37.98]
  synonym: [78.66, 70.19, 27.31, 47.05, 70.90, 61.46, 69.33, 65.76, 38.65]
  antonym: [76.94, 64.17, 27.30, 46.44, 69.73, 61.64, 66.66, 64.38, 38.01]
  hypernym: [77.59, 67.13, 26.38, 45.54, 69.87, 61.22, 68.89, 65.41, 38.21]
  hyponym: [76.60, 63.24, 26.55, 45.70, 69.72, 61.38, 68.28, 65.15, 38.30]
  member_holonym: [76.81, 63.21, 27.43, 46.04, 69.52, 61.69, 66.36, 64.24, 37.95]
  member_meronym: [77.01, 62.23, 27.39, 46.11, 69.63, 61.61, 66.31, 64.17, 37.98]
  part_holonym: [78.52, 68.41, 27.32, 46.50, 70.07, 61.44, 67.34, 64.66, 38.07]
  part_meronym: [77.86, 66.91, 27.61, 46.79, 70.05, 61.66, 67.11, 64.63, 38.29]

table2: # RG, MEN, semantic, syntactic; the paper quotes the first four rows from their own papers
  RCM: [47.1, 50.1, null, 29.9]
  R-NET: [null, null, 32.64, 43.46]
  C-NET: [null, null, 37.07, 40.06]
  RC-NET: [null, null, 34.36, 44.42]
  retrofitted CBOW: [57.7, 60.5, 36.65, 52.5]
  retrofitted skip-gram: [74.5, 65.7, 45.29, 65.65]
  retrofitted corpus only: [78.6, 67.3, 61.11, 68.14]
  joint, synonyms: [78.7, 70.9, 61.46, 69.33]
