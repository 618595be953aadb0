name: analogy
development: [ws353]
reported: [google_semantic, google_syntactic, semeval2012]
vocabulary: all
trials: 20
