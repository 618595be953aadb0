name: similarity
development: [simverb_dev]
reported: [simlex, simverb_dev, simverb_test]
