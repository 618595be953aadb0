"""Counting within a memory budget: chunks of the token stream go to disk, and are merged."""

import shutil
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from lexspec.data.base.arrays import Ints
from lexspec.data.base.progress import progress_bar
from lexspec.data.base.threads import in_parallel, thread_count
from lexspec.data.corpus.counts import UNIT, StoredCounts
from lexspec.data.corpus.tokens import Tokens

_BYTES_PER_TOKEN = 16  # the token and its position, in half of the budget
_BYTES_PER_COUNTED_ENTRY = 48  # two batches of 12, in the other half
_BYTES_PER_MERGED_ENTRY = 64
_LARGEST_CHUNK = 1 << 24  # past this, the jumps between a word's positions miss every cache
_FEWEST_RUNS_TO_MERGE = 16


def count_span(tokens: Tokens, span: range, window: int, budget: int, folder: Path) -> None:
    """Count the pairs whose rarer word stands in `span`, so that adjacent spans add up exactly."""
    size = min(budget // _BYTES_PER_TOKEN, _LARGEST_CHUNK)
    chunks = [range(first, min(first + size, span.stop)) for first in span[::size]] or [span]
    if len(chunks) == 1:
        StoredCounts.write(folder, _count_chunk(tokens, span, window, budget))
        return
    with TemporaryDirectory(dir=folder.parent, prefix=".spill-") as spill:
        runs = []
        with progress_bar("counting", len(span)) as advance:
            for chunk in chunks:
                pieces = _count_chunk(tokens, chunk, window, budget)
                runs.append(StoredCounts.write(Path(spill, str(chunk.start)), pieces))
                runs = _compacted(runs, budget, Path(spill, f"before{chunk.stop}"))
                advance(len(chunk))
        merge_counts(runs, budget, folder)


def _compacted(runs: list[StoredCounts], budget: int, folder: Path) -> list[StoredCounts]:
    """Merge many `runs` into `folder`. They repeat each other's pairs, and so would fill the disk.

    Waiting until the later runs are as large as the first keeps the total work linear.
    """
    if len(runs) < _FEWEST_RUNS_TO_MERGE or sum(run.entries for run in runs[1:]) < runs[0].entries:
        return runs
    merged = merge_counts(runs, budget, folder)
    for run in runs:
        shutil.rmtree(run.folder)
    return [merged]


def _row_groups(costs: np.ndarray, most: float) -> list[tuple[int, int]]:
    """Cut the rows into groups, wherever their running cost passes a multiple of `most`."""
    cuts = np.flatnonzero(np.diff(np.cumsum(costs) // max(most, 1))) + 1
    return list(pairwise([0, *cuts.tolist(), len(costs)]))


def _count_chunk(
    tokens: Tokens, chunk: range, window: int, budget: int
) -> Iterator[tuple[Ints, Ints, Ints]]:
    from lexspec.data.corpus.kernels import count_rows, index_positions

    margin, n_words, threads = window + 1, len(tokens.words), thread_count()
    stream = tokens.read(chunk.start - margin, chunk.stop + margin)
    positions, starts = index_positions(stream, margin, margin + len(chunk), n_words)
    by_distance = np.rint(UNIT / np.maximum(np.arange(margin), 1)).astype(np.int64)
    visits = 2 * window * np.diff(starts)
    room = np.minimum(visits, np.arange(1, n_words + 1))
    # Groups are even in work, and small enough for their results to fit the budget.
    most_room = budget / _BYTES_PER_COUNTED_ENTRY / threads
    groups = _row_groups(np.maximum(visits / (visits.sum() / 8 / threads + 1), room / most_room), 1)

    def count(rows: tuple[int, int]) -> tuple[Ints, Ints, Ints]:
        return count_rows(stream, positions, starts, by_distance, *rows, room[slice(*rows)].sum())

    for first in range(0, len(groups), threads):
        yield from in_parallel(count, groups[first : first + threads])


def merge_counts(runs: Sequence[StoredCounts], budget: int, folder: Path) -> StoredCounts:
    n_words, threads = runs[0].n_words, thread_count()
    lengths = sum(np.diff(run.array("starts", 0, n_words + 1)) for run in runs)
    groups = _row_groups(
        np.asarray(lengths), min(budget / _BYTES_PER_MERGED_ENTRY / threads, 1 << 22)
    )

    def merge(rows: tuple[int, int]) -> tuple[Ints, Ints, Ints]:
        pieces = [run.rows(*rows) for run in runs]
        while len(pieces) > 1:  # in a queue, so that the sums form a balanced tree
            pieces.append(pieces.pop(0) + pieces.pop(0))
        return np.diff(pieces[0].indptr), pieces[0].indices, pieces[0].data

    batches = (groups[first : first + threads] for first in range(0, len(groups), threads))
    return StoredCounts.write(
        folder, (piece for batch in batches for piece in in_parallel(merge, batch))
    )
