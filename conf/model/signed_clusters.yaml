_target_: lexspec.models.spectral.signed_clusters.SignedClusters
title: Signed clusters

sigma: 3.0  # the width of the Gaussian kernel
threshold: 0.01  # kernel values under this count as 0
b0: 0.1  # the weight of nearest neighbors and of listed pairs alike
b_syn: 1.0  # the added weight of synonyms
b_ant: 6.0  # the subtracted weight of antonyms
neighbors: 20  # nearest neighbors linked to each word
clusters: null  # null gives as many as the input has dimensions

space:
  sigma: {low: 0.3, high: 10.0, log: true}
  b0: {low: 0.01, high: 1.0, log: true}
  b_ant: {low: 0.3, high: 10.0, log: true}

# Written by `lexspec tune`, by lexicon and task.
tuned:
  wordnet:
    similarity: {b0: 0.0917, b_ant: 2.1, sigma: 0.683}
