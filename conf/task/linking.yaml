# For lexicon=esco: real vacancy titles must find their occupation.
name: linking
development: [job_titles_dev, stsb_dev]
reported: [job_titles, stsb]
vocabulary: all
trials: 20
