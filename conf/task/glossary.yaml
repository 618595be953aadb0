# For lexicon=diseases. A search needs lexicon=diseases_dev, which leaves out the development terms.
name: glossary
development: [glossary_listed_dev, glossary_unlisted_dev, stsb_dev, stsb_dev]
reported: [glossary_listed, glossary_unlisted, stsb]
vocabulary: all
trials: 20
