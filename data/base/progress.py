"""Progress on standard error: a bar on a terminal, and in a log at most a line now and then."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from rich.console import Console
from rich.progress import Progress, TimeElapsedColumn

from lexspec.data.base.messages import say

STDERR = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)

_SECONDS_BETWEEN_LINES = 10


@contextmanager
def progress_bar(
    description: str, total: float | None, *, plain: bool = False
) -> Iterator[Callable[..., None]]:
    """Yield `advance(steps=1, note="")`, which shows the note and the time left. Without a
    terminal it is silent, unless `plain`."""
    columns = (*Progress.get_default_columns(), TimeElapsedColumn())
    hidden, shown_at = not STDERR.is_terminal, -float("inf")
    with Progress(
        *columns, console=STDERR, transient=True, disable=hidden, speed_estimate_period=3600
    ) as progress:
        bar = progress.add_task(description, total=total)

        def advance(steps: float = 1, note: str = "") -> None:
            nonlocal shown_at
            progress.update(bar, advance=steps, description=f"{description} {note}".strip())
            task = progress.tasks[0]
            if (
                hidden
                and plain
                and (task.finished or time.monotonic() > shown_at + _SECONDS_BETWEEN_LINES)
            ):
                left = (task.elapsed or 0) * (task.remaining or 0) / (task.completed or 1)
                say(f"{task.description}, {timedelta(seconds=round(left))} left")
                shown_at = time.monotonic()

        yield advance
