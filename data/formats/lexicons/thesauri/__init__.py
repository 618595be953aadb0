"""Thesauri, ontologies and wordnets."""
