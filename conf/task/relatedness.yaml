name: relatedness
development: [ws353]
reported: [rg, mc, rw, scws, men, ws353]
vocabulary: all
trials: 20
