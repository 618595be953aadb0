"""Tables in which several words share a row, as spaCy's and quantized model2vec models' do."""

import numpy as np

from lexspec.data.base.arrays import Floats, Ints, row_blocks, row_lengths

_TOLERANCE = 1e-4  # of the length: the same vector, computed in another batch


def share_rows(matrix: Floats, old_rows: Ints, size: int) -> tuple[Ints, Ints]:
    """Return each word's row in a new table, and for each row a word to fill it from, or -1.

    `matrix` has the words' new vectors, and `old_rows` their rows in the old table of `size` rows.
    Words that shared a row still do if their vectors agree. The first word of each row keeps it,
    and words that now differ from it get new rows at the end.
    """
    # Along any one direction, equal vectors sort next to each other.
    direction = np.random.default_rng(0).standard_normal(matrix.shape[1], np.float32)
    order = np.lexsort((matrix @ direction, old_rows))
    starts = np.ones(len(order), bool)
    followers = np.flatnonzero(np.diff(old_rows[order]) == 0) + 1
    for block in row_blocks(len(followers), 1 << 14):
        these = matrix[order[followers[block]]]
        gaps = row_lengths(these - matrix[order[followers[block] - 1]])
        starts[followers[block]] = gaps > _TOLERANCE * row_lengths(these)
    groups = np.empty(len(order), np.int64)
    groups[order] = np.cumsum(starts) - 1

    firsts = np.unique(groups, return_index=True)[1]
    keepers = groups[np.unique(old_rows, return_index=True)[1]]
    group_rows = np.full(len(firsts), -1)
    group_rows[keepers] = old_rows[firsts[keepers]]
    parted = np.flatnonzero(group_rows < 0)
    group_rows[parted] = size + np.arange(len(parted))
    leaders = np.full(size + len(parted), -1)
    leaders[group_rows] = firsts
    return group_rows[groups], leaders
