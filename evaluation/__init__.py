"""Benchmarks, the tasks that group them, and the scores that they give."""

from lexspec.evaluation.score import Score

__all__ = ["Score"]
