"""Folder formats that hold vectors: spaCy pipelines and static models."""
