"""Attract-Repel and its relatives, which share one PyTorch trainer."""
