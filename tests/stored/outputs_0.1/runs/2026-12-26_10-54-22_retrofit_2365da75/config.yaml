vectors:
  name: starter
  model: joint_glove
  settings: {}
lexicon:
  name: wordnet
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
  - simlex_tuning
  reported:
  - simlex
  reported_after_search:
  - simlex_held_out
  vocabulary: task
  trials: 60
  folds: 1
  unknown: skip
  scorer: cosine
perturbation:
  name: none
  ratio: 0.0
search:
  name: random
  trials: 3
files:
  vectors: null
  corpus: []
  synonyms: []
  antonyms: []
  relations: []
  limit: null
  encoding: utf-8
  trust_pickle: false
model:
  name: retrofit
  relation: null
  anchor_weight: 1.0
  sweeps: 10
  space:
    anchor_weight:
      low: 0.05
      high: 5.0
      log: true
    sweeps:
      low: 1
      high: 10
seed: 0
threads: null
device: cpu
vocabulary: null
disjoint: false
tuned_for: null
baseline: false
warm_up: false
timed_fits: 1
neighbors:
- cheap
- easy
- happy
mlflow_experiment: lexspec
