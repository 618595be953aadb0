"""Benchmarks of phrases, sentences and documents, for any `Encoder`."""
