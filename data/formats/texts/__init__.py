"""Readers of documents and corpora, one module for each format."""
