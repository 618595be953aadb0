# Graded similarity kept counts ten times as much as each kind of negation, which moves far more.
name: negation
development: [stsb_dev, denial_dev, denied_passages_dev, negation_dev]
weights: {stsb_dev: 10}
reported: [denial, nevir, semantoneg, stsb]
vocabulary: all
trials: 20
