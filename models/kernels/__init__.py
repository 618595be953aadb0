"""Compiled building blocks that several methods share."""
