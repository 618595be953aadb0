"""Benchmarks of word senses."""
