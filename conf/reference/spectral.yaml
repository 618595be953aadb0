paper: >-
  Ren and Du, "Specializing Word Vectors by Spectral Decomposition on Heterogeneously Twisted
  Graphs", COLING 2020
hardware: an i9-7940X, and for Attract-Repel an RTX 2080 Ti

table1: # SimLex, SimVerb test, seconds
  none: [44.2, 35.8, null]
  attract_repel: [77.6, 74.3, 38.5]
  hrswe1: [73.5, 71.9, 0.7]
  hrswe2: [73.7, 73.1, 0.8]
  rswe2: [74.2, 69.8, 0.7]
  hrswe3: [76.0, 75.7, 0.9]
  rswe3: [75.5, 71.2, 0.9]

table2: # F1 for adjectives, verbs and nouns; seconds
  none: [66.7, 66.7, 66.7, null]
  attract_repel: [97.5, 96.9, 86.0, 311.8]
  hrswe1: [94.8, 91.1, 80.2, 44.0]
  hrswe2: [95.7, 94.5, 84.0, 42.4]
  rswe2: [93.2, 91.1, 82.8, 44.7]
  hrswe3: [97.0, 97.0, 86.0, 42.7]
  rswe3: [93.2, 91.1, 82.3, 43.7]

table3: # accuracy, seconds
  none: [42.7, null]
  attract_repel: [57.6, 72.3]
  hrswe1: [58.5, 2.6]
  hrswe2: [58.7, 2.6]
  hrswe3: [57.5, 2.9]

# The panels that HRSWE wins, by the paper's text: 9 of the 15 in all.
figure2: 5
figure3: 4
figure2_trials: 60
figure3_trials: 40

betas: # HRSWE-2's beta0, beta1 and beta2
  similarity: [0.70, 0.29, 1.0]
  antonymy: [0.0, 1.87, 7.25]
