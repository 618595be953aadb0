"""Nearest neighbors: exact and approximate search, suggestions, and their tables."""
