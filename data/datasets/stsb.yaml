citation: Cer et al. 2017
license: CC BY-SA 4.0 for the ratings; each source of texts has its own
reader: texts.published.read_stsb
metric: spearman
benchmarks:
  stsb: {split: test, file: stsb/stsb-en-test.csv}
  stsb_dev: {split: dev, file: stsb/stsb-en-dev.csv}
  denial_dev:
    split: dev
    reader: texts.development.denial_dev
    metric: auc
    paraphrases: stsb/stsb-en-dev.csv
    without: stsb/stsb-en-test.csv
files:
  stsb-en-dev.csv: {size: 204675, checksum: "sha256:d29586e96558c4eb52cf5ea5d14e9c24d3bf0e44f111b017caba43a5adc33226", url: "https://raw.githubusercontent.com/PhilipMay/stsb-multi-mt/30de0dec4ee199b7f42351d3f1a0b19592955385/data/stsb-en-dev.csv"}
  stsb-en-test.csv: {size: 158891, checksum: "sha256:11523b625219e94e9ca05d2816b5f02cac1614c5894fe657376fa0806378d053", url: "https://raw.githubusercontent.com/PhilipMay/stsb-multi-mt/30de0dec4ee199b7f42351d3f1a0b19592955385/data/stsb-en-test.csv"}
