citation: Sohn, Comeau, Kim and Wilbur 2008
license: public domain, as a work of the United States government
files:
  MED1250_labeled: {size: 1613108, checksum: "sha256:5093fa8f130ee250add0d0fbde7fc736478e18fbcc4447b00b4179db47f4cf53", url: "https://raw.githubusercontent.com/ncbi-nlp/Ab3P/41130cddfcba1449ba612905d4a51274f8f565a8/MED1250_labeled"}
