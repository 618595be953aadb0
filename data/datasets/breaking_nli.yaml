citation: Glockner, Shwartz and Goldberg 2018
license: CC BY-SA 4.0
reader: texts.published.read_breaking_nli
metric: auc
benchmarks:
  contrast: {split: test, file: breaking_nli/breaking_nli_dataset.zip}
files:
  breaking_nli_dataset.zip: {size: 161606, checksum: "sha256:b209e8d4ab15bcd8a5fc76be1c70452e4e253a92eaccb1c66c0b1b973e445371", url: "https://raw.githubusercontent.com/BIU-NLP/Breaking_NLI/8a7658c1ce6b732f4e8af3b06560f1a13b8b18b0/breaking_nli_dataset.zip"}
