"""Vectors that are computed from other vectors."""
