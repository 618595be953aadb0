# No search: the shipped hyperparameters. These are the keys of every search; see docs/search.md.
name: none
sampler: null # `_target_:` with a sampler's class, and its arguments
pruner: null # the same for a pruner, which stops a poor trial between epochs
trials: null # null takes the task's budget
timeout: null # seconds, after which no trial starts
jobs: 1 # trials at once
objectives: [] # development benchmarks, or tasks, to optimize at once; none takes the task's mean
limits: {} # for some objectives, the worst score that the chosen trial may have
storage: null # a database URL; null keeps a journal under outputs/studies
