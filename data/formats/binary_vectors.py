"""word2vec's binary format: a header line, then each word, a space and its float32 values."""

from typing import IO

import numpy as np

from lexspec.data.base.arrays import row_blocks
from lexspec.data.base.errors import InputError
from lexspec.data.formats.rows import Rows
from lexspec.data.formats.source import Source, codec_name
from lexspec.data.formats.text_vectors import HEADER, NUMBER
from lexspec.data.vectors import Vectors

_LONGEST_WORD = 1 << 16
_BLOCK_BYTES = 1 << 22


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
    codec, width, rest = codec_name(encoding).removesuffix("-sig"), 4 * dim, b""
    while rows.read < count and not rows.full:
        more = source.read(_BLOCK_BYTES)
        if not more:
            raise InputError(
                f"{source.name}: the file ends inside vector {rows.read + 1} of {count}"
            )
        block, at = rest + more, 0
        words: list[str] = []
        view, values = memoryview(block), []
        for _ in range(count - rows.read):
            space = block.find(b" ", at, at + _LONGEST_WORD)
            if space < 0 and len(block) > at + _LONGEST_WORD:
                raise InputError(f"{source.name}: vector {rows.read + len(words) + 1} has no word")
            if space < 0 or space + 1 + width > len(block):
                break
            raw, at = block[at:space].lstrip(b"\n"), space + 1 + width
            try:
                words.append(raw.decode(codec))
            except UnicodeError:
                words.append(rows.cut_word(raw))
            values.append(view[space + 1 : at])
        rows.add(words, np.frombuffer(b"".join(values), "<f4").reshape(-1, dim))
        rest = block[at:]
    if not rows.full and (rest + source.read(64)).strip():
        raise InputError(
            f"{source.name}: more follows the header's {count:,} vectors of {dim} float32 values"
        )


def write_binary_vectors(vectors: Vectors, words: list[str], file: IO[bytes]) -> None:
    file.write(f"{len(vectors)} {vectors.dim}\n".encode())
    for block in row_blocks(len(vectors), 4096):
        rows = zip(words[block], vectors.matrix[block].astype("<f4", copy=False), strict=True)
        file.write(b"".join(b"%s %s\n" % (word.encode(), row.tobytes()) for word, row in rows))
