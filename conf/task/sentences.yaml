# Graded similarity kept counts three times as much as each of the two things taught.
name: sentences
development: [stsb_dev, stsb_dev, stsb_dev, contrast_dev, negation_dev]
reported: [simlex, stsb, contrast, semantoneg, bird]
vocabulary: all
trials: 20
