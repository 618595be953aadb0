"""Senses: a wordnet's synsets, the network that a lexicon gives, and sense vectors."""
