citation: Cleverdon 1967
license: not stated
reader: texts.published.read_cranfield
metric: ndcg
benchmarks:
  cranfield:
    split: dev
    documents: cranfield/cran.all.1400.xml
    queries: cranfield/cran.qry.xml
    judgments: cranfield/cranqrel.trec.txt
  denied_passages_dev:
    split: dev
    reader: texts.development.denied_passages_dev
    metric: accuracy
    documents: cranfield/cran.all.1400.xml
files:
  cran.all.1400.xml: {size: 1741433, checksum: "sha256:369eb64e59d855b62463832f1338f471cede578571ee7fb33e3592a2a138ff47", url: "https://raw.githubusercontent.com/oussbenk/cranfield-trec-dataset/1208e6edfb6cb2527b2c44398d3d8fefd3249144/cran.all.1400.xml"}
  cran.qry.xml: {size: 37964, checksum: "sha256:b609a59e980857ba59d098f33433822a5c200bcf6836a320babf2b1a5e7545eb", url: "https://raw.githubusercontent.com/oussbenk/cranfield-trec-dataset/1208e6edfb6cb2527b2c44398d3d8fefd3249144/cran.qry.xml"}
  cranqrel.trec.txt: {size: 23217, checksum: "sha256:98a13b4913d61a02690725aee7ac4f6a1979c13fc9088ad9b4a81be58b1a6f11", url: "https://raw.githubusercontent.com/oussbenk/cranfield-trec-dataset/1208e6edfb6cb2527b2c44398d3d8fefd3249144/cranqrel.trec.txt"}
