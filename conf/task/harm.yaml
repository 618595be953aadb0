# What specializing cost, with no download. `harmless` adds the gains, and is the one to tune on.
name: harm
development: [ws353, familiar_dev, google_semantic_dev, google_syntactic_dev, kept_neighbors_dev, kept_order_dev]
reported: [ws353, google_semantic, google_syntactic, kept_neighbors, strangers]
vocabulary: all
