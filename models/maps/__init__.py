"""Maps that carry a specialization over to words outside the lexicon."""
