citation: Asaadi, Mohammad and Kiritchenko 2019
license: not stated
reader: texts.published.read_bird
metric: spearman
benchmarks:
  bird: {split: test, file: bird/BiRD.txt}
files:
  BiRD.txt: {size: 339752, checksum: "sha256:3ff0481c6c9b0060a53e441b2b4726f155b114184c4f7b8bc604c599e8a5d23c", url: "https://raw.githubusercontent.com/yulang/phrasal-composition-in-transformers/a6009379ba17bfb40ea48483cb7a1ba2e95b15da/datasets/BiRD.txt"}
