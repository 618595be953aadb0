name: gp
trials: null # null takes the task's budget
storage: null # a database URL; null keeps a journal under outputs/studies
