citation: Wadden et al. 2020; BEIR (Thakur et al. 2021)
license: CC BY 4.0 for the claims, and ODC-By 1.0 for the abstracts
reader: texts.published.read_scifact
metric: ndcg
benchmarks:
  scifact:
    split: test
    documents: scifact/scifact.zip
    queries: scifact/topics.tsv.gz
    judgments: scifact/qrels.txt
files:
  qrels.txt: {size: 5702, checksum: "sha256:8b7315286f8dc823956025a1fc9c9ff0bfe142d7b409458ccd758cfa0713ccba", url: "https://raw.githubusercontent.com/castorini/anserini-tools/5b819c1a45c8a0a3ec9426f476694f44a29dfaf3/qrels/qrels.beir-v1.0.0-scifact.test.txt"}
  scifact.zip: {size: 2872024, checksum: "sha256:a798a7046af0f6fa04476448459ce7cafeea5bd90d4d99c53a0e27dc5e1a4673", url: "https://raw.githubusercontent.com/sumithra-p-v/claimverifier/b42f1c3444b28884ddcfadffafbfe223646c6c37/data/scifact.zip"}
  topics.tsv.gz: {size: 11998, checksum: "sha256:a624d39fa2a41da44b0148ac2b1c2cb9856ece2c4afbb6ac9360e8e524d66b4f", url: "https://raw.githubusercontent.com/castorini/anserini-tools/5b819c1a45c8a0a3ec9426f476694f44a29dfaf3/topics/topics.beir-v1.0.0-scifact.test.tsv.gz"}
