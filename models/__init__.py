"""Methods that specialize vectors, or train them, with a lexicon."""
