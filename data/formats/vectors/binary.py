"""word2vec's binary format: a header line, then each word, a space and its float32 values."""

import re
from typing import IO

import numpy as np

from lexspec.data.base.arrays import Floats, Ints, row_blocks
from lexspec.data.base.errors import InputError, warn
from lexspec.data.derived.lazy import each_window
from lexspec.data.formats.vector_rows import Rows, few
from lexspec.data.formats.vectors.text import HEADER, NUMBER
from lexspec.data.storage.source import Source, codec_name
from lexspec.data.vectors import Vectors

_LONGEST_WORD = 1 << 16
_LONGEST_PHRASE = 1000  # bytes after a word's first space
_BLOCK_BYTES = 1 << 22
_USUAL_VALUES = (1e-15, 1e8)  # text, or values read out of step, soon falls outside
_MORE_TEXT = rb"[^\x00-\x20\x7f]{0,%d}+ " % _LONGEST_PHRASE
_more_text = re.compile(_MORE_TEXT).match


def looks_binary(head: bytes, suffix: str) -> bool:
    """Whether what follows the header line is packed values rather than lines of numbers."""
    if not (header := HEADER.match(head)):
        return False
    body, dim = head[header.end() :], int(header[2])
    fields = body.lstrip().replace(b"\r", b"\n").split(b"\n", 1)[0].split()
    if len(fields) > dim and all(map(NUMBER.fullmatch, fields[-dim:])) and dim > 1:
        return False
    if suffix in (".bin", ".txt", ".vec"):
        return suffix == ".bin" or b"\0" in body
    return any(byte < 9 or 13 < byte < 32 or byte > 244 for byte in body)


def read_binary_vectors(source: Source, rows: Rows, encoding: str) -> None:
    header = HEADER.match(source.peek(256))
    if header is None:
        raise InputError(f"{source.name}, line 1: expected the vector count and the dimension")
    count, dim = int(header[1]), int(header[2])
    rows.check_header(count, dim, 4, source.size)
    source.read(header.end())
    codec = codec_name(encoding).removesuffix("-sig")
    rest, passed = b"", header.end()
    spaced = []
    while rows.read < count and not rows.full:
        more = source.read(_BLOCK_BYTES)
        block = rest + more
        # Finding a word's end needs the bytes after its values, so leave a margin.
        end = len(block) - (4 * _LONGEST_PHRASE if more else 0)
        raw, starts = _scan(block, end, count - rows.read, dim, codec, first=not rows.read)
        at = starts[-1] + 4 * dim if starts else 0
        wordless = len(block) > at + _LONGEST_WORD and block.find(b" ", at, at + _LONGEST_WORD) < 0
        if wordless and rows.read + len(raw) < count:
            raise InputError(f"{source.name}: vector {rows.read + len(raw) + 1} has no word")
        try:
            words = [word.decode(codec) for word in raw]
        except UnicodeError:
            words = [_decoded(word, codec, rows) for word in raw]
        spaced += [word for word in words[: rows.room] if " " in word]
        offsets = np.array(starts, np.int64)
        rows.add(words, rows_at(block, offsets, dim), passed + offsets)
        rest = block[at:]
        passed += at
        if not more:
            break
    if rows.read < count and not rows.full:
        raise InputError(f"{source.name}: the file ends inside vector {rows.read + 1} of {count}")
    if spaced:
        warn(f"{source.name}: {len(spaced)} words hold spaces: {few(spaced)}")
    if not rows.full and (rest + source.read(64)).strip():
        raise InputError(
            f"{source.name}: more follows the header's {count:,} vectors of {dim} float32 values"
        )


def _scan(
    block: bytes, end: int, most: int, dim: int, codec: str, *, first: bool
) -> tuple[list[bytes], list[int]]:
    """Return up to `most` words whose values lie before `end`, and the offsets of those values.

    `first` says whether `block` starts with the file's first vector.
    """
    # The pattern matches row after row. It restarts only after a word that contains a space.
    row = rb"([^ ]{0,%d}+) (?=(%s)?).{%d}|" % (_LONGEST_WORD - 1, _MORE_TEXT, 4 * dim)
    find_rows = re.compile(row, re.DOTALL).finditer
    words: list[bytes] = []
    starts: list[int] = []
    at = 0
    while True:
        for found in find_rows(block, at):
            word, more = found.groups()
            stop = found.end()
            if word is None or stop > end or len(words) == most:
                return words, starts
            start = stop - 4 * dim
            if more is not None and _is_text(more, codec):
                has_line_feeds = block[found.start()] == ord("\n") or (first and not words)
                start = _word_end(block, start - 1, dim, codec, has_line_feeds) + 1
                word = block[found.start() : start - 1]
            words.append(word.lstrip(b"\n"))
            starts.append(start)
            if (at := start + 4 * dim) != stop:
                break


def _decoded(raw: bytes, codec: str, rows: Rows) -> str:
    try:
        return raw.decode(codec)
    except UnicodeError:
        return rows.cut_word(raw)


def rows_at(content: bytes | memoryview, offsets: Ints, dim: int) -> Floats:
    """A copy of the `dim` float32 values at each of the byte `offsets` of `content`."""
    shape = (max(len(content) - 4 * dim + 1, 0), 4 * dim)
    at_every_byte = np.ndarray(shape, np.uint8, content, strides=(1, 1))
    return at_every_byte[offsets].view("<f4")


def _word_end(block: bytes, space: int, dim: int, codec: str, has_line_feeds: bool) -> int:
    """Return the position of the space that ends a word, when more text follows its first `space`.

    That text is either more of the word, or values that happen to look like text, and the format
    does not say which. If the file has line feeds, the right end is followed by the values and a
    line feed. Otherwise it is followed by values of a usual size, and then by another word or the
    end of the file.
    """
    ends = [space]
    while (more := _more_text(block, ends[-1] + 1)) and _is_text(more[0], codec):
        if more.end() - space > _LONGEST_PHRASE or more.end() + 4 * dim > len(block):
            break
        ends.append(more.end() - 1)
    closed = [end for end in ends if block[end + 1 + 4 * dim : end + 2 + 4 * dim] in (b"\n", b"")]
    candidates = closed if has_line_feeds and closed else ends

    def doubts(end: int) -> int:
        after = end + 1 + 4 * dim
        sizes = np.abs(np.frombuffer(block, "<f4", dim, end + 1))
        with np.errstate(invalid="ignore"):
            usual = ((sizes == 0) | (sizes > _USUAL_VALUES[0]) & (sizes < _USUAL_VALUES[1])).all()
        after += end in closed
        word = _more_text(block, after)
        followed = after >= len(block) or bool(word and _is_text(word[0], codec))
        return (not usual) + (not followed)

    return min(candidates, key=doubts) if len(candidates) > 1 else candidates[0]


def _is_text(raw: bytes, codec: str) -> bool:
    return "\ufffd" not in raw.decode(codec, "replace")


def write_binary_vectors(vectors: Vectors, words: list[str], file: IO[bytes]) -> None:
    file.write(f"{len(vectors)} {vectors.dim}\n".encode())

    def write(window: slice, values: Floats) -> None:
        own = words[window]
        for block in row_blocks(len(own), 256):
            # Joining and splitting at NUL, which no word holds, avoids a Python loop over rows.
            parts = [b"\n"] * (3 * len(own[block]))
            parts[::3] = (" \0".join(own[block]) + " ").encode().split(b"\0")
            rows = np.ascontiguousarray(values[block], "<f4").view(f"V{4 * vectors.dim}")
            parts[1::3] = rows.ravel().tolist()
            file.write(b"".join(parts))

    each_window(vectors.matrix, write)
