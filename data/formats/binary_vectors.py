"""word2vec's binary format: a header line, then each word, a space and its float32 values."""

import re
from typing import IO

import numpy as np

from lexspec.data.base.arrays import row_blocks
from lexspec.data.base.errors import InputError, warn
from lexspec.data.formats.rows import Rows, few
from lexspec.data.formats.source import Source, codec_name
from lexspec.data.formats.text_vectors import HEADER, NUMBER
from lexspec.data.vectors import Vectors

_LONGEST_WORD = 1 << 16
_LONGEST_PHRASE = 1000  # bytes after a word's first space
_BLOCK_BYTES = 1 << 22
_USUAL_VALUES = (1e-15, 1e8)  # text, or values read out of step, soon falls outside
_more_text = re.compile(rb"[^\x00-\x20\x7f]{0,%d}+ " % _LONGEST_PHRASE).match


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
    width = 4 * dim
    rest = b""
    spaced = []
    while rows.read < count and not rows.full:
        more = source.read(_BLOCK_BYTES)
        block = rest + more
        # Where a word ends is judged by what follows its values, so that must be at hand.
        end = len(block) - (4 * _LONGEST_PHRASE if more else 0)
        at = 0
        words: list[str] = []
        view = memoryview(block)
        values = []
        for _ in range(count - rows.read):
            space = block.find(b" ", at, at + _LONGEST_WORD)
            if space < 0 and len(block) > at + _LONGEST_WORD:
                raise InputError(f"{source.name}: vector {rows.read + len(words) + 1} has no word")
            if space < 0 or space + 1 + width > end:
                break
            if _more_text(block, space + 1):
                lined = block[at] == ord("\n") or rows.read + len(words) == 0
                space = _word_end(block, space, dim, codec, lined)
            raw = block[at:space].lstrip(b"\n")
            at = space + 1 + width
            try:
                words.append(raw.decode(codec))
            except UnicodeError:
                words.append(rows.cut_word(raw))
            values.append(view[space + 1 : at])
        spaced += [word for word in words[: rows.room] if " " in word]
        rows.add(words, np.frombuffer(b"".join(values), "<f4").reshape(-1, dim))
        rest = block[at:]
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


def _word_end(block: bytes, space: int, dim: int, codec: str, lined: bool) -> int:
    """The space that ends a word, where text and another space follow its first `space`.

    That text is more of the word, or the first values happen to read as text. Nothing in the
    format says which. So the end is where a line feed closes the values, if the file is `lined`;
    else where the values are of a usual size, and another word or the file's end follows them.
    """
    ends = [space]
    while (more := _more_text(block, ends[-1] + 1)) and _is_text(more[0], codec):
        if more.end() - space > _LONGEST_PHRASE or more.end() + 4 * dim > len(block):
            break
        ends.append(more.end() - 1)

    def doubts(end: int) -> tuple[bool, int]:
        after = end + 1 + 4 * dim
        sizes = np.abs(np.frombuffer(block, "<f4", dim, end + 1))
        with np.errstate(invalid="ignore"):
            usual = ((sizes == 0) | (sizes > _USUAL_VALUES[0]) & (sizes < _USUAL_VALUES[1])).all()
        closed = block[after : after + 1] in (b"\n", b"")
        word = _more_text(block, after + closed)
        followed = after + closed >= len(block) or bool(word and _is_text(word[0], codec))
        return lined and not closed, (not usual) + (not followed)

    return min(ends, key=doubts) if len(ends) > 1 else space


def _is_text(raw: bytes, codec: str) -> bool:
    return "\ufffd" not in raw.decode(codec, "replace")


def write_binary_vectors(vectors: Vectors, words: list[str], file: IO[bytes]) -> None:
    file.write(f"{len(vectors)} {vectors.dim}\n".encode())
    for block in row_blocks(len(vectors), 4096):
        rows = zip(words[block], vectors.matrix[block].astype("<f4", copy=False), strict=True)
        file.write(b"".join(b"%s %s\n" % (word.encode(), row.tobytes()) for word, row in rows))
