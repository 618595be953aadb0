citation: Huang et al. 2012
license: not stated
reader: senses.in_context.read_scws
metric: spearman
benchmarks:
  scws: {split: test, file: scws/ratings.txt, reader: words.rated.read_rated_pairs, columns: [1, 3, 7]}
  scws_context: {split: test, file: scws/ratings.txt}
  scws_context_tuning: {split: dev, file: scws/ratings.txt, dev_every: 3}
  scws_context_held_out: {split: test, file: scws/ratings.txt, dev_every: 3}
files:
  ratings.txt: {size: 2365438, checksum: "sha256:b371cee6142e6be9fad9129a2b6cc7e3b945b7bc931b355051043fb438c16000", url: "https://raw.githubusercontent.com/benathi/word2gm/56bda7d964b2eede9b0280e7b9a3b9cdbb06fa38/evaluation_data/ehuang_sim_wcontext/SCWS/ratings.txt"}
