citation: Mikolov et al. 2013, as sampled by NLTK
license: not stated; the word2vec project is under Apache-2.0
embedded: vectors.npz
