"""Methods that give each sense of a word a vector."""
