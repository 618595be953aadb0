"""Lexicon formats. Each module has `matches`, its signature, and `read`."""
