# Multi-SimLex is a test set only, so a search tunes on SimVerb dev.
name: multisimlex
development: [simverb_dev]
reported: [multisimlex_english, multisimlex_english_new]
vocabulary: all
