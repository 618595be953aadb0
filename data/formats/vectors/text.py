"""Text vector files: word2vec's and fastText's with a header line, and GloVe's without."""

import codecs
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import IO

import numpy as np

from lexspec.data.base.arrays import Floats, row_blocks
from lexspec.data.base.errors import InputError, warn
from lexspec.data.base.threads import in_ranges
from lexspec.data.derived.lazy import each_window
from lexspec.data.formats.vector_rows import Rows, few
from lexspec.data.storage.source import LONGEST_LINE, Source, codec_name, not_text, text_blocks
from lexspec.data.vectors import Vectors

HEADER = re.compile(rb"\s*(\d{1,18})[ \t]+(\d{1,18})[ \t]*(?:\r\n|\r|\n)")
NUMBER = re.compile(rb"[+-]?((\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?|nan|inf|infinity)", re.IGNORECASE)

BLOCK_BYTES = 1 << 22
COMPILED_FROM_BYTES = 1 << 21  # under this, Python is done before numba has loaded
_SHORTEST_CUT_WORD = 40  # bytes


def _line_blocks(source: Source, encoding: str) -> Iterator[bytes]:
    """Whole lines in UTF-8, each closed by a line feed."""
    if codec_name(encoding) == "utf-8-sig":
        blocks = source.blocks(BLOCK_BYTES)
        if source.peek(3) == codecs.BOM_UTF8:
            source.read(3)
    else:
        blocks = (text.encode(errors="replace") for text in text_blocks(source, encoding))
    rest = b""
    for block in chain(blocks, [b"\n"]):
        block = rest + block
        # A final carriage return may be the first half of a line end.
        end = max(block.rfind(b"\n"), block.rfind(b"\r", 0, len(block) - 1)) + 1
        block, rest = block[:end], block[end:]
        if len(rest) > LONGEST_LINE:
            raise InputError(f"{source.name} has a line of over 16 MB, so it holds no text vectors")
        if block:
            yield block.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in block else block


def _fields(line: bytes) -> list[bytes]:
    return [field for field in line.replace(b"\t", b" ").split(b" ") if field]


def _value_count(fields: list[bytes]) -> int:
    """How many numbers end the line, after at least one field for the word."""
    words = (i for i in range(len(fields) - 1, 0, -1) if not NUMBER.fullmatch(fields[i]))
    return len(fields) - 1 - next(words, 0)


class _Parser:
    def __init__(self, rows: Rows, dim: int, line: int, encoding: str) -> None:
        self._rows, self._dim, self.line, self._encoding = rows, dim, line, encoding
        self._compiled = False
        self.spaced: list[str] = []

    def _word(self, raw: bytes, line: int) -> str:
        try:
            if b"\0" not in raw:
                return raw.decode()
        except UnicodeDecodeError as error:
            # word2vec cuts long words anywhere. Latin-1's `café` ends the same way, but is short,
            # and has no whole UTF-8 character before its end.
            plausible = len(raw) >= _SHORTEST_CUT_WORD or not raw[: error.start].isascii()
            if error.end == len(raw) and plausible:
                return self._rows.cut_word(raw)
        raise not_text(self._rows.name, line, self._encoding)

    def _unusual_line(self, text: bytes, line: int, out: Floats) -> str:
        fields = _fields(text)
        if (found := _value_count(fields)) < self._dim:
            self._word(text, line)
            shown = few([fields[0].decode(errors="replace")])
            cause = f"{self._dim} values expected and {found} found"
            if len(fields) > self._dim:
                cause = f"{few([fields[-found - 1].decode(errors='replace')])} is not a number"
            raise InputError(f"{self._rows.name}, line {line}: {cause}, for {shown}")
        with np.errstate(over="ignore"):
            out[:] = [float(field) for field in fields[-self._dim :]]
        word = self._word(b" ".join(fields[: -self._dim]), line)
        if found > self._dim and "." in word.rpartition(" ")[2]:  # `route 66` is a word; this isn't
            raise InputError(
                f"{self._rows.name}, line {line}: {self._dim} values expected and {found} found"
            )
        if " " in word:
            self.spaced.append(word)
        return word

    def parse(self, block: bytes) -> None:
        text = np.frombuffer(block, np.uint8)
        starts = np.r_[0, np.flatnonzero(text == ord("\n")) + 1]
        self._compiled |= len(block) >= COMPILED_FROM_BYTES
        # Blank or short lines must not each reserve a whole row.
        for lines in row_blocks(len(starts) - 1, BLOCK_BYTES // self._dim + 1):
            if not self._rows.full:
                self._parse_lines(block, starts[lines.start : lines.stop + 1])

    def _parse_lines(self, block: bytes, starts: np.ndarray) -> None:
        values = np.empty((len(starts) - 1, self._dim), np.float32)
        word_ends = np.full(len(values), -1)
        if self._compiled:
            from lexspec.data.formats.vectors.number_kernel import parse_lines

            text = np.frombuffer(block, np.uint8)
            in_ranges(partial(parse_lines, text, starts, values, word_ends), len(values))
        words: list[str] = []
        kept = []
        spans = zip(starts[:-1].tolist(), word_ends.tolist(), starts[1:].tolist(), strict=True)
        for row, (start, word_end, end) in enumerate(spans):
            if len(words) == self._rows.room:
                break
            if word_end >= 0:
                words.append(self._word(block[start:word_end], self.line + row))
            elif line := block[start:end].strip(b" \t\n"):
                words.append(self._unusual_line(line, self.line + row, values[row]))
            else:
                continue
            kept.append(row)
        values = values[kept]
        if len(bad := np.flatnonzero(~np.isfinite(values).all(axis=1))):
            raise InputError(
                f"{self._rows.name}, line {self.line + kept[bad[0]]}: the vector of "
                f"{few([words[bad[0]]])} holds NaN or infinity"
            )
        self._rows.add(words, values)
        self.line += len(starts) - 1


def read_text_vectors(source: Source, rows: Rows, encoding: str) -> None:
    blocks = _line_blocks(source, encoding)
    count, line = None, 1
    for first in blocks:
        if first.strip():
            break
        line += first.count(b"\n")
    else:
        raise InputError(f"{source.name} is empty")
    if header := HEADER.match(first):
        count, dim = int(header[1]), int(header[2])
        first, line = first[header.end() :], line + header[0].count(b"\n")
    else:
        sample = [fields for text in first.split(b"\n", 20)[:20] if (fields := _fields(text))]
        dim = Counter(map(_value_count, sample)).most_common(1)[0][0] if sample else 0
        if not dim:
            if b"\0" in first[:4096]:
                raise not_text(source.name, 1, encoding)
            raise InputError(
                f"{source.name}, line 1: not vectors. Expected a word and its values on each line, "
                "separated by spaces or tabs, with decimal points"
            )
    rows.check_header(count or 0, dim, 2, source.size)
    parser = _Parser(rows, dim, line, encoding)
    for block in chain([first], blocks):
        parser.parse(block)
        if rows.full:
            break
    if count is not None and rows.read != count and not (rows.full and rows.read < count):
        raise InputError(
            f"{source.name}: line 1 promises {count:,} vectors and {rows.read:,} follow; "
            "the file is cut off, or its header is out of date"
        )
    if 0 < rows.read == len(parser.spaced) and parser.spaced[0].rpartition(" ")[2].isdigit():
        found = dim + _value_count(parser.spaced[0].encode().split())
        raise InputError(f"{source.name}, line {line}: {dim} values expected and {found} found")
    if parser.spaced:
        warn(f"{source.name}: {len(parser.spaced)} words hold spaces: {few(parser.spaced)}")


def write_text_vectors(vectors: Vectors, words: list[str], file: IO[bytes], header: bool) -> None:
    if header:
        file.write(f"{len(vectors)} {vectors.dim}\n".encode())
    elif words and words[0].startswith("\ufeff"):
        file.write(codecs.BOM_UTF8)  # or the word's own first character would be read as one
    row_format = "%s" + " %.9g" * vectors.dim + "\n"  # nine digits identify any float32

    def write(window: slice, matrix: Floats) -> None:
        own = words[window]
        for block in row_blocks(len(own), 1024):
            rows = zip(own[block], matrix[block].tolist(), strict=True)
            file.write("".join(row_format % (word, *values) for word, values in rows).encode())

    each_window(vectors.matrix, write)
