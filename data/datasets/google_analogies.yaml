citation: Mikolov et al. 2013
license: not stated
reader: words.analogy.read_analogies
metric: accuracy
benchmarks:
  google_semantic: {split: test, file: gensim:questions-words.txt, syntactic: false}
  google_semantic_dev: {split: dev, file: gensim:questions-words.txt, syntactic: false, dev_every: 5}
  google_semantic_held_out: {split: test, file: gensim:questions-words.txt, syntactic: false, dev_every: 5}
  google_syntactic: {split: test, file: gensim:questions-words.txt, syntactic: true}
  google_syntactic_dev: {split: dev, file: gensim:questions-words.txt, syntactic: true, dev_every: 5}
  google_syntactic_held_out: {split: test, file: gensim:questions-words.txt, syntactic: true, dev_every: 5}
