citation: Horn, Manduca and Kauchak 2014; LIGHT-LS, Glavaš and Štajner 2015
license: not stated
reader: words.simplification.Simplification
metric: accuracy
benchmarks:
  lexmturk: {split: test}
  lexmturk_val: {split: dev}
files:
  lex.mturk.txt: {size: 267235, checksum: "sha256:8d119ad351b59afa8826ad414bc905a5b6a229a6161c183809875c52473adc08", url: "https://raw.githubusercontent.com/ryh95/HRSWE/14977d776fdd9673b054102540778f92fc4f419f/lexical_simiplification/task_data/lex.mturk.txt"}
  stopwords-en.txt: {size: 953, checksum: "sha256:1ab5c50f44a3bb9616c1978098c9061ede10984532f0302592414f93a62d4f0b", url: "https://raw.githubusercontent.com/ryh95/HRSWE/14977d776fdd9673b054102540778f92fc4f419f/lexical_simiplification/task_data/stopwords-en.txt"}
  unigram-freqs-en.txt: {size: 3468902, checksum: "sha256:ad9841ce57ce37a58bb30a150588fe1394aeab77395080161778fc95f56c2c03", url: "https://raw.githubusercontent.com/ryh95/HRSWE/14977d776fdd9673b054102540778f92fc4f419f/lexical_simiplification/task_data/unigram-freqs-en.txt"}
