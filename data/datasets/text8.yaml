citation: Matt Mahoney, from English Wikipedia, as published by gensim-data
license: not stated
files:
  text8.gz: {size: 33182058, checksum: "md5:68799af40b6bda07dfa47a32612e5364", url: "https://github.com/RaRe-Technologies/gensim-data/releases/download/text8/text8.gz"}
