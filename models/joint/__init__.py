"""GloVe with a lexicon term, and its training kernel."""
