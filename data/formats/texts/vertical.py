"""The vertical format of ukWaC, Sketch Engine and TreeTagger.

Each line has a token and then its tags, separated by tabs. Lines such as `<text id="A17">` and
`<s>` mark documents and sentences.
"""

import re
from collections import Counter
from collections.abc import Iterator
from html import unescape

from lexspec.data.base.errors import InputError
from lexspec.data.formats.texts.file import TextFile, whole_lines
from lexspec.data.formats.texts.tagged import ColumnReader, is_tag

SUFFIXES = (".vrt", ".vert", ".vertical", ".xml")

_STRUCTURE = re.compile(r"^ *<(s|p|text|doc)( [^\t\n]*)?> *$", re.MULTILINE)
_DOCUMENT_TAG = re.compile(r"^ *<(text|doc)( [^\t\n]*)?> *$", re.MULTILINE)
_ID = re.compile(r"""\sid=(["'])(.*?)\1""")
_ENTITIES = {b"&lt;": b"<", b"&gt;": b">", b"&quot;": b'"', b"&apos;": b"'", b"&amp;": b"&"}


def _rows(head: str) -> list[list[str]]:
    return [line.strip().split("\t") for line in whole_lines(head) if not is_tag(line)]


def _width(rows: list[list[str]]) -> int:
    return Counter(map(len, rows)).most_common(1)[0][0] if rows else 1


def matches(file: TextFile, head: str) -> bool:
    if file.suffix in SUFFIXES[:3]:
        return True
    has_structure = bool(_STRUCTURE.search(head))
    if not has_structure and ("\t" not in head or file.suffix == ".csv"):
        return False
    rows = _rows(head)
    width = _width(rows)
    tokens = [row for row in rows if len(row) == width and not any(" " in cell for cell in row)]
    if not rows or len(tokens) < 0.8 * len(rows):
        return False
    if has_structure and (width > 1 or "<s" in head or "<p" in head):
        return True
    # With no `<s>` to go by, a column of tags in capitals must stand beside the tokens.
    capitals = [sum(row[at].isupper() for row in tokens) / len(tokens) for at in range(width)]
    return width > 1 and capitals[0] < 0.5 < max(capitals[1:])


def _reader(file: TextFile) -> ColumnReader:
    rows = _rows(file.head)
    width = _width(rows)
    if width == 1 and 2 * sum(" " in row[0] for row in rows) > len(rows):
        raise InputError(f"{file.path}: a token and its tags must be separated by tabs")
    if not file.options.lemmas:
        return ColumnReader(file, 0, min(width, 2))
    # Corpora order their columns differently. The lemma is the one that most often is the token.
    rows = [row for row in rows if len(row) == width and row[0].isalpha()]
    alike = {at: sum(row[at].lower() == row[0].lower() for row in rows) for at in range(1, width)}
    copies = [at for at in alike if alike[at] == len(rows)]  # such as the token in lowercase
    likely = [at for at in alike if at not in copies and alike[at] > len(rows) / 5] or copies
    if not likely:
        raise InputError(f"--lemmas: no column of {file.path} looks like lemmas")
    column = max(likely, key=alike.__getitem__)
    file.options.say_once(f"Reading the lemmas from column {column + 1}")
    return ColumnReader(file, column, 2)


def _unescaped(words: bytes) -> bytes:
    for entity, character in _ENTITIES.items() if b"&" in words else ():
        words = words.replace(entity, character)
    return words


def sentences(file: TextFile) -> Iterator[bytes]:
    return map(_unescaped, _reader(file).sentences())


def documents(file: TextFile) -> Iterator[tuple[str, str]]:
    """Each `<text>` or `<doc>` is a document. In a file with neither, each sentence is one."""
    outermost = _DOCUMENT_TAG.search(file.head)
    reader = _reader(file)
    number = 0
    for tag, block in _sections(file, outermost[1] if outermost else ""):
        lines = _unescaped(reader.read(block)).decode().split("\n")
        texts = [line.strip() for line in lines if line.strip()]
        own_id = _ID.search(tag)
        for text in [" ".join(texts)] if tag else texts:
            number += 1
            yield unescape(own_id[2]) if own_id else file.numbered(number), text
    reader.finish()


def _sections(file: TextFile, element: str) -> Iterator[tuple[str, str]]:
    """Cut the file before each tag that opens `element`, and yield that tag and its section."""
    tag = ""
    lines: list[str] = []
    for line in file.lines():
        if (opened := _DOCUMENT_TAG.match(line)) and opened[1] == element:
            yield tag, "".join(lines)
            tag = line
            lines = []
        lines.append(line)
    yield tag, "".join(lines)
