citation: Mikolov et al. 2013, as published by gensim-data
license: not stated
files: # the other checksum is that of Google's own GoogleNews-vectors-negative300.bin.gz
  word2vec-google-news-300.gz: {size: 1743563840, checksum: "md5:a5e5354d40acb95f9ec66d5977d140ef", other_checksums: ["md5:1c892c4707a8a1a508b01a01735c0339"], url: "https://github.com/RaRe-Technologies/gensim-data/releases/download/word2vec-google-news-300/word2vec-google-news-300.gz"}
