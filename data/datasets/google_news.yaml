citation: Mikolov et al. 2013, as published by gensim-data
license: not stated
files:
  word2vec-google-news-300.gz: {size: 1743563840, checksum: "md5:a5e5354d40acb95f9ec66d5977d140ef", url: "https://github.com/RaRe-Technologies/gensim-data/releases/download/word2vec-google-news-300/word2vec-google-news-300.gz"}
