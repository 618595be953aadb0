"""Methods that use no lexicon, as controls."""
