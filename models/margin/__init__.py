"""Attract-Repel and its relatives, which share one trainer."""
