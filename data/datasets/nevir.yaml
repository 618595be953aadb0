citation: Weller, Lawrie and Van Durme 2024
license: MIT
reader: texts.published.read_nevir
metric: accuracy
benchmarks:
  nevir: {split: test, file: nevir/NevIR_test_final.json}
files:
  NevIR_test_final.json: {size: 3548953, checksum: "sha256:54966e458db57107785599eb07ae24fb8a01f2cd52c3e0c263f2899795d8dbfe", url: "https://raw.githubusercontent.com/AdamF-Optimizer/IR_llm_negation_rewriting/33ae782b421d03609035c36b60db2851f0bcfd40/DPR/data/NevIR_test_final.json"}
