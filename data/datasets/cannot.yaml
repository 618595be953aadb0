citation: Anschütz, Miguel Lozano and Groh 2023
license: CC BY-SA 4.0
reader: texts.published.read_denials
metric: auc
benchmarks:
  denial: {split: test, file: cannot/sentiment_labelled_sentences.tsv, paraphrases: stsb/stsb-en-test.csv}
files:
  sentiment_labelled_sentences.tsv: {size: 307041, checksum: "sha256:3c09c4aff4fb94937703d565f31676be51135f64208e6aeaef802abdedc4a824", url: "https://raw.githubusercontent.com/dmlls/cannot-dataset/3b94fb51fcf8e642ea28cdc065805d1d3da3247f/datasets/sentiment-labelled-sentences/processed/sentiment_labelled_sentences.tsv"}
