citation: lexspec; the common words are counted in NLTK's corpora
license: Apache-2.0
metric: share
benchmarks:
  strangers: {split: test, reader: words.harm.Strangers}
  familiar_dev: {split: dev, reader: words.harm.Strangers}
  kept_neighbors: {split: test, reader: words.harm.KeptNeighbors}
  kept_neighbors_dev: {split: dev, reader: words.harm.KeptNeighbors}
  kept_order_dev: {split: dev, reader: words.harm.KeptOrder, metric: spearman}
