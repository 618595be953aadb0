version: 2
model:
  name: diffusion_gentle
  synonym: 0.956
  similar: 0.75
  verb_group: 1.0
  hypernym: 0.5
  paraphrase: 1.5
  derivation: 0.3
  antonym: 0.665
  indirect_antonym: 0.3
  thesaurus_antonym: 0.8
  strength_power: 0.7
  discount: 0.0
  steps: 6
  alpha: 0.334
  kappa: 0.0836
  p: 0.414
  q: 0.164
  smoothing: 0.232
  whitening: 0.375
  synonym_focus: 1.98
  antonym_focus: 0.234
  map_sharpness: 2.0
  map_gain: 3.0
  device: cpu
  scope: auto
  language: auto
  form_cosine: 0.3
  synonym_cosine: 0.65
  antonym_cosine: -0.05
  guard: 0.8
  share: 0.91
  map_share: 0.8
  name_share: 0.0
  antonym_push: 0.0
  half_weight: 0.27
  name_half_weight: 0.3
  pool: 1.1
  form_offset: 0.58
  sense_floor: 0.0645
  sense_threshold: 3.0
  space:
    synonym:
      low: 0.05
      high: 4.0
      log: true
    similar:
      low: 0.05
      high: 4.0
      log: true
    verb_group:
      low: 0.05
      high: 4.0
      log: true
    hypernym:
      low: 0.05
      high: 4.0
      log: true
    paraphrase:
      low: 0.05
      high: 4.0
      log: true
    derivation:
      low: 0.05
      high: 4.0
      log: true
    antonym:
      low: 0.05
      high: 4.0
      log: true
    indirect_antonym:
      low: 0.05
      high: 4.0
      log: true
    thesaurus_antonym:
      low: 0.05
      high: 4.0
      log: true
    strength_power:
      low: 0.0
      high: 0.7
    alpha:
      low: 0.05
      high: 1.0
      log: true
    kappa:
      low: 0.0
      high: 0.6
    p:
      low: 0.0
      high: 0.9
    q:
      low: 0.0
      high: 0.7
    smoothing:
      low: 0.05
      high: 4.0
      log: true
    whitening:
      low: 0.15
      high: 0.45
    synonym_focus:
      low: 0.5
      high: 4.5
    antonym_focus:
      low: 0.0
      high: 3.0
    sense_floor:
      low: 0.0
      high: 1.0
    sense_threshold:
      low: 0.0
      high: 5.0
    pool:
      low: 0.05
      high: 4.0
      log: true
    form_offset:
      low: 0.5
      high: 1.0
    share:
      low: 0.6
      high: 1.0
    half_weight:
      low: 0.05
      high: 4.0
      log: true
    antonym_push:
      low: 0.0
      high: 6.0
    name_half_weight:
      low: 0.1
      high: 20.0
      log: true
method:
  title: Gentle diffusion
  target: lexspec.models.gentle.model.GentleDiffusion
  searched: false
  takes: []
  folder: null
  code: 9db1a707c8e0b38e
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
  reported_after_search:
  - simlex_held_out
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
vocabulary: all
disjoint: false
tuned_for: harmless
baseline: true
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
  vectors: sha256:df90bf352d8c00c663dc5fb3ff5770f7be91d004a30c26a878346292f6da8924
  synonyms: sha256:b439e83c535f722724bd8796efa29a01639dfb825dbe8db2bf9edd0dea1af3f5
  benchmark: sha256:9c7c51a3058a0d0e91b83e46ef3fe24d5748ed6847798729a8ec948e1c1d8ff3
code: afcae911afd0806b
overrides:
- lexicon=none
- model=diffusion_gentle
- task.development=[rated.tsv]
- task.reported=[rated.tsv]
- vocabulary=all
