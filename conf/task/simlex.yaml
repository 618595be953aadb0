name: simlex
development: [simlex_tuning]
reported: [simlex]
reported_after_search: [simlex_held_out]
