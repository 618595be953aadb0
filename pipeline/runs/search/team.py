"""The processes that work on one search: the job's own, which leads, and its helpers."""

from contextvars import ContextVar

# An id that the jobs of one launch share. Where it is set, the launcher starts the helpers.
LAUNCH: ContextVar[str | None] = ContextVar("launch", default=None)
