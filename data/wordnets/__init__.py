"""Wordnets as arrays of senses and pointers."""
