"""Progress bars on standard error, shown on a terminal only."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import Progress, TimeElapsedColumn

STDERR = Console(stderr=True, markup=False, highlight=False, emoji=False)


@contextmanager
def progress_bar(description: str, total: float | None) -> Iterator[Callable[..., None]]:
    """Yield `advance(steps=1, note="")`; the bar shows the note and the time left."""
    columns = (*Progress.get_default_columns(), TimeElapsedColumn())
    hidden = not STDERR.is_terminal
    with Progress(
        *columns, console=STDERR, transient=True, disable=hidden, speed_estimate_period=3600
    ) as progress:
        bar = progress.add_task(description, total=total)

        def advance(steps: float = 1, note: str = "") -> None:
            progress.update(bar, advance=steps, description=f"{description} {note}".strip())

        yield advance
