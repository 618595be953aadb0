"""Methods that move words along the lexicon's graph."""
