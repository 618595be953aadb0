"""Methods that teach a lexicon to a sentence encoder."""
