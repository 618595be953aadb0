"""The compiled loops of tokenizing and counting. A negative token marks a line end."""

import numpy as np

from lexspec.data.base.arrays import Ints
from lexspec.data.base.compiled import exact_kernel

_SPACE, _LINE_FEED = 32, 10


@exact_kernel
def split_block(text: Ints) -> tuple[Ints, Ints]:
    """Number the block's distinct tokens, which white space and control bytes separate.

    Returns every token's number, and the distinct tokens, each followed by a space. The text
    must end in a separator.
    """
    tokens = np.empty(len(text), np.int32)
    spelled = np.empty(len(text), np.uint8)
    starts = np.empty(len(text) // 2 + 2, np.int32)
    bits = 4
    while 1 << bits < len(text):  # at most half full, since a token takes two bytes
        bits += 1
    table = np.zeros(1 << bits, np.int32)  # a token's number plus 1
    starts[0] = count = distinct = at = 0
    while at < len(text):
        first, digest = at, np.uint64(0)
        while text[at] > _SPACE:
            digest = (digest + np.uint64(text[at])) * np.uint64(0x9E3779B97F4A7C15)
            at += 1
        if at > first:
            slot = np.int64(digest >> np.uint64(64 - bits))
            while True:
                number = table[slot] - 1
                if number < 0:
                    number, end = distinct, starts[distinct] + at - first
                    spelled[starts[distinct] : end] = text[first:at]
                    spelled[end] = _SPACE
                    distinct += 1
                    starts[distinct], table[slot] = end + 1, distinct
                    break
                same = starts[number + 1] - starts[number] - 1 == at - first
                for offset in range(at - first if same else 0):
                    same &= spelled[starts[number] + offset] == text[first + offset]
                if same:
                    break
                slot = (slot + 1) & (len(table) - 1)
            tokens[count] = number
            count += 1
        if text[at] == _LINE_FEED:
            tokens[count] = -1
            count += 1
        at += 1
    return tokens[:count], spelled[: starts[distinct]]


@exact_kernel
def expand(raw: Ints, starts: Ints, words: Ints) -> Ints:
    """Replace each raw token r by `words[starts[r]:starts[r + 1]]`, which may be empty."""
    size = 0
    for token in raw:
        size += 1 if token < 0 else starts[token + 1] - starts[token]
    out = np.empty(size, np.int32)
    at = 0
    for token in raw:
        if token < 0:
            out[at] = -1
            at += 1
        else:
            for entry in range(starts[token], starts[token + 1]):
                out[at] = words[entry]
                at += 1
    return out


@exact_kernel
def index_positions(tokens: Ints, first: int, stop: int, n_words: int) -> tuple[Ints, Ints]:
    """The positions in [first, stop), grouped by word, and where each word's group starts."""
    starts = np.zeros(n_words + 2, np.int64)
    for at in range(first, stop):
        if tokens[at] >= 0:
            starts[tokens[at] + 2] += 1
    starts = np.cumsum(starts)
    positions = np.empty(starts[-1], np.int32)
    for at in range(first, stop):
        if tokens[at] >= 0:
            positions[starts[tokens[at] + 1]] = at
            starts[tokens[at] + 1] += 1
    return positions, starts[:-1]


@exact_kernel
def count_rows(
    tokens: Ints, positions: Ints, starts: Ints, by_distance: Ints, first: int, stop: int, room: int
) -> tuple[Ints, Ints, Ints]:
    """Rows [first, stop) of the lower triangle: their lengths, columns and summed weights.

    One row at a time is summed in a dense array that stays in cache, so there is no hash table
    and no global sort. `tokens` must start and end with a line end.
    """
    lengths = np.zeros(stop - first, np.int64)
    columns, weights = np.empty(room, np.int32), np.empty(room, np.int64)
    sums = np.zeros(stop + 1, np.int64)
    touched = np.empty(stop + 2, np.int32)
    size = 0
    for row in range(first, stop):
        found = 0
        for position in positions[starts[row] : starts[row + 1]]:
            for side in (-1, 1):
                for distance in range(1, len(by_distance)):
                    column = tokens[position + side * distance]
                    if column < 0:
                        break
                    column = min(column, row + 1)  # the upper triangle goes to one spare slot
                    touched[found] = column
                    found += sums[column] == 0
                    sums[column] += by_distance[distance]
        if found * 24 > row:  # scanning the dense row beats sorting this many
            found = 0
            for column in range(row + 1):
                touched[found] = column
                found += sums[column] != 0
        else:
            touched[:found].sort()
        for column in touched[:found]:
            if column <= row:
                columns[size], weights[size] = column, sums[column]
                sums[column] = 0
                size += 1
                lengths[row - first] += 1
        sums[row + 1] = 0
    return lengths, columns[:size], weights[:size]
