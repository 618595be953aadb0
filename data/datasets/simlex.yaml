citation: Hill, Reichart and Korhonen 2015
license: not stated
reader: words.rated.read_rated_pairs
metric: spearman
benchmarks:
  simlex: {split: test, file: gensim:simlex999.txt}
  simlex_tuning: {split: dev, file: gensim:simlex999.txt, dev_every: 3}
  simlex_held_out: {split: test, file: gensim:simlex999.txt, dev_every: 3}
files:
  SimLex-999.txt: {size: 44050, checksum: "sha256:ca00ff8515a36cde32d13c2b83def23f5a167b67db93ebfcfb7dae039ba22c0b", url: "https://raw.githubusercontent.com/ryh95/HRSWE/14977d776fdd9673b054102540778f92fc4f419f/word_sim_task/task_data/SimLex-999/SimLex-999.txt"}
