citation: ESCO, European Commission; as prepared by Retyk et al. 2024
license: MIT for the prepared files; ESCO's own terms are not stated there
files:
  corpus_elements.tsv: {size: 1434616, checksum: "sha256:afe1a64350ff5538e63043bdda08b8bc8d6bebc23f41946f83ec322df9c00ead", url: "https://raw.githubusercontent.com/Avature/melo-benchmark/014982fef0abf5149b16e75b1043bd286ae4c98f/data/processed/melo/usa_q_en_c_en/corpus_elements.tsv"}
  concept_mapping.tsv: {size: 3019661, checksum: "sha256:d6389b32d09ccc220fbcc6f28d737d0e76f41b9b7090d59c405b87265d5f3815", url: "https://raw.githubusercontent.com/Avature/melo-benchmark/014982fef0abf5149b16e75b1043bd286ae4c98f/data/processed/melo/usa_q_en_c_en/concept_mapping.tsv"}
