citation: Decorte et al. 2021
license: not stated
reader: texts.published.read_job_titles
metric: mrr
benchmarks:
  job_titles: {split: test, file: jobbert/titles.test.csv}
  job_titles_dev: {split: dev, file: jobbert/titles.csv, without: jobbert/titles.test.csv}
files:
  titles.csv: {size: 1668063, checksum: "sha256:8b9e62f4d61c997533f9cfb8010c8808a3b54afea6cfbced23a83703d042e556", url: "https://raw.githubusercontent.com/jensjorisdecorte/JobBERT-evaluation-dataset/127d5e4c378506b498d8591b09f4c1237a94135b/titles.csv"}
  titles.test.csv: {size: 1665245, checksum: "sha256:05fe0204860547417d6c1f787577c694ba5fcd107735d266797f10eaefc5cd6b", url: "https://raw.githubusercontent.com/jensjorisdecorte/JobBERT-evaluation-dataset/127d5e4c378506b498d8591b09f4c1237a94135b/titles.test.csv"}
