citation: Gerz et al. 2016
license: not stated
reader: words.rated.read_rated_pairs
metric: spearman
benchmarks:
  simverb_dev: {split: dev, file: simverb/SimVerb-500-dev.txt, columns: [0, 1, 3]}
  simverb_test: {split: test, file: simverb/SimVerb-3000-test.txt, columns: [0, 1, 3]}
files:
  SimVerb-3000-test.txt: {size: 83766, checksum: "sha256:4e689048a940833239733e91a313715a49e9ecb958cd6c98069bbd103f1a066f", url: "https://raw.githubusercontent.com/ryh95/HRSWE/14977d776fdd9673b054102540778f92fc4f419f/word_sim_task/task_data/SimVerb-3000-test.txt"}
  SimVerb-500-dev.txt: {size: 14003, checksum: "sha256:33f8998ac40478ab1e271cf10d2097c2e5de4d9780c6644ff054a601d892d791", url: "https://raw.githubusercontent.com/ryh95/HRSWE/14977d776fdd9673b054102540778f92fc4f419f/word_sim_task/task_data/SimVerb-500-dev.txt"}
