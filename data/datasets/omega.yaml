citation: Zhang et al. 2014; Ono, Miwa and Sasaki 2015
license: not stated; its repository is under Apache-2.0
files:
  antonym.txt: {size: 3955672, checksum: "sha256:8175bdecfe61edd640f48c027d9986c0c87ce334da9a9d210a13ea716749f828", url: "https://raw.githubusercontent.com/tticoin/AntonymDetection/5f399e99e4532b63b33751ffdf50d9cafcc30d2a/data/dict/antonym.txt"}
  synonym.txt: {checksum: "git-blob:5be123414e02090f064103449d2229294493d0d3", url: "https://raw.githubusercontent.com/tticoin/AntonymDetection/5f399e99e4532b63b33751ffdf50d9cafcc30d2a/data/dict/synonym.txt"}
