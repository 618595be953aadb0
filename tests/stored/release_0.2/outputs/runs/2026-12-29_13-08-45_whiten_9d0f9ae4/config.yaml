version: 2
model:
  name: whiten
  whitening: 0.5
  space:
    whitening:
      low: 0.0
      high: 0.5
method:
  title: Whitening alone
  target: lexspec.models.whiten.Whiten
  searched: false
  takes: []
  folder: null
  code: 1be79f62f71e74b9
  later_folds: []
trainer: null
vectors:
  name: starter
  model: joint_glove
  settings: {}
lexicon:
  name: none
  language: eng
  flat: false
corpus:
  name: sample
  min_count: 2
  prose: true
  share: 1.0
  memory_mb: 1024
  shards: 1
  shard: 0
task:
  name: simlex
  development:
  - rated.tsv
  reported:
  - rated.tsv
  reported_after_search: null
  weights: {}
  vocabulary: task
  trials: 60
  folds: 1
  unknown: skip
  scorer: cosine
  analogy_case: exact
  compose: false
  encoding: utf-8
perturbation:
  name: none
  ratio: 0.0
search:
  name: none
  trials: null
  storage: null
files:
  vectors: v.txt
  corpus: []
  synonyms:
  - same.tsv
  antonyms: []
  relations: []
  keep: []
  config_dir: null
  limit: null
  encoding: utf-8
  trust_pickle: false
  layout: null
  columns: null
  add_missing: false
  keep_lengths: false
seed: 0
threads: null
device: cpu
vocabulary: task
disjoint: false
tuned_for: simlex
baseline: false
warm_up: false
timed_fits: 1
neighbors:
- cheap
- easy
- happy
mlflow_experiment: lexspec
pairs:
- - easy
  - difficult
- - happy
  - sad
- - south
  - north
- - smart
  - intelligent
- - happy
  - cheerful
sweep: null
fresh: false
log_vectors: false
tuned_as: custom
inputs:
  vectors: sha256:0a5e0f2e3073bd4f36e2bbbdb540f4b09aa91ca5d309c8801bccf5fc6e412248
  synonyms: sha256:1db8bd1fe7b6015c58fc7ad2720e4c499c63f23f408116e6de85b81ce6734628
  benchmark: sha256:4a0e808b1d4d5bd406a5d999e83ca02afaa91a2f40f73231f73fa9cb08a2097a
code: 1340d5ed77cacfb0
overrides:
- lexicon=none
- task.development=[rated.tsv]
- task.reported=[rated.tsv]
- task.reported_after_search=null
- baseline=false
- model=whiten
