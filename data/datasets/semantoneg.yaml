citation: Vahtola, Creutz and Tiedemann 2022
license: not stated
reader: texts.published.read_semantoneg
metric: accuracy
benchmarks:
  semantoneg: {split: test, file: semantoneg/SemAntoNeg_v1.0.json}
files:
  SemAntoNeg_v1.0.json: {size: 463282, checksum: "sha256:2d1435c1ae5e6c768581660c8d86834c3e394fd74ea685f0349f0def704796f7", url: "https://raw.githubusercontent.com/Helsinki-NLP/SemAntoNeg/6b059edbfc60dfb0872d863adecbeddd6121e8d3/SemAntoNeg_v1.0.json"}
