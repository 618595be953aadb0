"""The compiled loop that picks one column from a corpus with a token on each line."""

import numpy as np

from lexspec.data.base.arrays import Ints
from lexspec.data.base.compiled import exact_kernel, inlined

_TAB, _LINE_FEED, _SPACE, _HASH, _DASH, _SLASH = b"\t\n #-/"
_LESS, _GREATER, _UNDERSCORE, _ZERO, _NINE = b"<>_09"
_SENTENCE_TAGS = tuple(np.frombuffer(name, np.uint8) for name in (b"s", b"p", b"text", b"doc"))
# What CoNLL-U and TreeTagger write in place of a lemma.
_NO_LEMMA = tuple(
    np.frombuffer(mark, np.uint8) for mark in (b"_", b"<unknown>", b"@card@", b"@ord@")
)


@inlined
def _is_among(text: Ints, start: int, stop: int, choices: tuple[Ints, ...]) -> bool:
    for choice in choices:
        same = stop - start == len(choice)
        for offset in range(len(choice) if same else 0):
            same &= text[start + offset] == choice[offset]
        if same:
            return True
    return False


@inlined
def _ends_sentence(text: Ints, tag: int) -> bool:
    start = tag + 1 + (text[tag + 1] == _SLASH)
    stop = start
    while text[stop] > _SPACE and text[stop] != _GREATER and text[stop] != _SLASH:
        stop += 1
    return _is_among(text, start, stop, _SENTENCE_TAGS)


@inlined
def _number(text: Ints, at: int) -> tuple[int, int]:
    """Return the whole number at position `at`, and the position after it."""
    value = 0
    while _ZERO <= text[at] <= _NINE:
        value = 10 * value + text[at] - _ZERO
        at += 1
    return value, at


@exact_kernel
def pick_column(
    text: Ints, numbered: bool, wanted: int, width: int, covered: int
) -> tuple[Ints, int, int, int]:
    """Turn lines of tab-separated cells into lines of words, one line for each sentence.

    `text` must end in a line feed. The token is in column 0, or in column 1 if the lines are
    `numbered`. Column `wanted` gives the word. A line with fewer than `width` cells is malformed.
    `covered` is the last number within the latest multiword token, from the block before.

    Returns the words, the new `covered`, the number of malformed lines, and where the first starts.
    """
    out = np.empty(len(text), np.uint8)
    token_column = 1 if numbered else 0
    size = malformed = first_malformed = end = 0
    while end < len(text):
        start = end
        while text[start] == _SPACE:
            start += 1
        column = 0
        cell = first_stop = token_start = token_stop = word_start = word_stop = end = start
        while True:
            byte = text[end]
            if byte in (_TAB, _LINE_FEED):
                if column == 0:
                    first_stop = end
                if column == token_column:
                    token_start, token_stop = cell, end
                if column == wanted:
                    word_start, word_stop = cell, end
                column += 1
                cell = end + 1
            end += 1
            if byte == _LINE_FEED:
                break
        last = end - 1
        while last > start and text[last] <= _SPACE:
            last -= 1

        is_blank = text[last] <= _SPACE
        is_tag = text[start] == _LESS and text[last] == _GREATER and last < first_stop
        if is_blank or (is_tag and _ends_sentence(text, start)):
            covered = 0
            if size == 0 or out[size - 1] != _LINE_FEED:
                out[size] = _LINE_FEED
                size += 1
        if is_blank or is_tag or (numbered and text[start] == _HASH):
            continue
        number, after = _number(text, start)
        if column < width or (numbered and after == start):
            first_malformed = first_malformed if malformed else start
            malformed += 1
            continue
        if numbered:
            # `du` is a token with the number 3-4. Its words, 3 `de` and 4 `le`, have the lemmas.
            if text[after] == _DASH and wanted == token_column:
                covered = _number(text, after + 1)[0]
            elif text[after] != _TAB or number <= covered:
                continue
        if word_start == word_stop or _is_among(text, word_start, word_stop, _NO_LEMMA):
            word_start, word_stop = token_start, token_stop
        while word_stop > word_start and text[word_stop - 1] == _SPACE:
            word_stop -= 1
        for at in range(word_start, word_stop):
            out[size] = _UNDERSCORE if text[at] == _SPACE else text[at]
            size += 1
        out[size] = _SPACE
        size += 1
    return out[:size], covered, malformed, first_malformed
