citation: Human Disease Ontology, Schriml et al.
license: CC0
reader: texts.published.read_diseases
metric: accuracy
benchmarks:  # A disease's number, divided by 5, leaves the remainder that picks its benchmark.
  glossary_unlisted: {split: test, remainder: 0}
  glossary_listed: {split: test, remainder: 1}
  glossary_unlisted_dev: {split: dev, remainder: 2}
  glossary_listed_dev: {split: dev, remainder: 3}
files:
  DO_rare_slim.obo: {size: 2498930, checksum: "sha256:7307b7d0df45aa765660caf3cea29f65d2ad91263b66ba9da4d77d4ebd8cd05a", url: "https://raw.githubusercontent.com/DiseaseOntology/HumanDiseaseOntology/9fbefd6651b79526165453395d06c8fd4bfe4247/src/ontology/subsets/DO_rare_slim.obo"}
