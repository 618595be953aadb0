defaults:
  - _self_
  - vectors: starter
  - lexicon: wordnet
  - corpus: sample
  - model: hrswe3
  - task: simlex
  - perturbation: none
  - search: none
  - experiment: null
  - override hydra/hydra_logging: none
  - override hydra/job_logging: none

seed: 0
threads: null # null: every core, divided between parallel jobs; with a number, jobs run one at a time
device: cpu
vocabulary: null # task or all; null takes the task's choice
disjoint: false # strict: no form of a task's word stays in the lexicon; true: only its own spelling goes
tuned_for: null # take another task's shipped hyperparameters; `none` takes the untuned defaults
baseline: true # also score the input, or for a trainer the corpus alone
warm_up: false # fit a few words first, to keep imports and compilation out of the time
timed_fits: 1 # repeat the fit, and report the median time with its range
neighbors: [cheap, easy, happy] # whose nearest words are shown, where every word is specialized
pairs: [[easy, difficult], [happy, sad], [south, north], [smart, intelligent], [happy, cheerful]] # whose cosines are shown
sweep: null # the tag of a multirun's jobs, for `lexspec results`; null takes the time
fresh: false # resume no study, cell or checkpoint
log_vectors: false # keep the vectors as an artifact of the run
mlflow_experiment: lexspec
tags: null # your own, for MLflow: tags.owner=ann, or tags=[draft,gpu]

hydra:
  output_subdir: null
  job:
    chdir: false
  sweeper:
    params: {} # an experiment's sweep, as in experiment/robustness.yaml
  sweep:
    dir: outputs/launcher/${now:%Y-%m-%d_%H-%M-%S_%f}
    subdir: .
