# For lexicon=wordnet_parts, which holds these pairs out.
name: part_whole
development: [part_whole_dev]
reported: [part_whole, part_whole_dev]
vocabulary: all
trials: 30
