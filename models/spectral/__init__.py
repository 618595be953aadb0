"""HRSWE, its variants and their eigensolver."""
