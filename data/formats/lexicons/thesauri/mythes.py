"""MyThes, the format of LibreOffice's thesauri.

The first line names the encoding. Each entry is `word|count`, and then a line for each sense: its
part of speech and its terms, between bars. A label after a term names a relation or a usage.
"""

import codecs
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from lexspec.data.base.errors import InputError
from lexspec.data.formats.lexicons.base.file import LexiconFile
from lexspec.data.formats.lexicons.base.pairs import Pairs
from lexspec.data.formats.sheets.labels import (
    commonest,
    label_relation,
    marks_side_sense,
    split_labels,
)
from lexspec.data.lexicon import Lexicon
from lexspec.data.storage.source import codec_name

_SIGNATURE = re.compile(r"\s*([\w-]+)[ \t]*\n\s*[^|\n]*\|\d+[ \t]*\n\s*[^|\n]*\|")
_ENTRY = re.compile(r"([^|]*)\|(\d{1,6})")
_USAGE = re.compile(r"\.|formal|slang|rare|archaic|colloquial|Hauptform|derb|veraltet")
# Of the pairs under a usage label, at least this share is listed in reverse as plain synonyms.
# Under a label for antonyms or broader terms, next to none is.
_LEAST_ANSWERED = 0.2


class _Term(NamedTuple):
    word: str
    folded: str
    relation: str | None
    labeled: bool
    unknown_label: str | None


def matches(file: LexiconFile) -> bool:
    """Whether `file` starts with an encoding's name, an entry and a sense."""
    start = _SIGNATURE.match(file.opening)
    return bool(start and (file.source.suffix == ".dat" or _codec(start[1])))


def _codec(name: str) -> str | None:
    try:
        return codec_name(name.lower().removeprefix("microsoft-"))
    except InputError:
        return None


def read(file: LexiconFile) -> Lexicon:
    """The pairs of the thesaurus in `file`."""
    pairs = Pairs(file.name)
    declared = file.opening.lstrip().partition("\n")[0].strip()
    if file.encoding == "utf-8" and file.source.peek(3) != codecs.BOM_UTF8:
        if not (codec := _codec(declared)):
            raise InputError(
                f"{file.name}, line 1: {declared[:40]!r} is no known encoding; use --encoding"
            )
        file = replace(file, encoding=codec)
    plain: set[tuple[str, str]] = set()
    unsure: defaultdict[str, list[tuple[str, str, int]]] = defaultdict(list)
    for head, term in _pairs(file):
        marked = head.labeled + term.labeled
        if term.relation:
            pairs.add(term.relation, head.word, term.word)
        elif term.unknown_label:
            unsure[term.unknown_label].append((head.word, term.word, marked))
        else:
            pairs.add("synonym", head.word, term.word, labels=marked)
            plain.add((head.folded, term.folded))
    left_out: Counter[str] = Counter()
    for label, found in unsure.items():
        answered = sum((right.lower(), left.lower()) in plain for left, right, _ in found)
        if answered < _LEAST_ANSWERED * len(found):
            left_out[label] = len(found)
            continue
        for left, right, marked in found:
            pairs.add("synonym", left, right, labels=marked)
    reading = f"MyThes in {declared}: {', '.join(pairs.ends)}"
    if left_out:
        reading += f"; left out {left_out.total():,} terms labeled {commonest(left_out)}"
    return pairs.lexicon(reading)


def _term(cell: str) -> _Term:
    word, labels = split_labels(cell, inner=True)
    relation = next(filter(None, map(label_relation, reversed(labels))), None)
    unknown = labels[-1] if labels and not _USAGE.search(labels[-1]) else None
    return _Term(word, word.lower(), relation, marks_side_sense(labels), unknown)


def _pairs(file: LexiconFile) -> Iterator[tuple[_Term, _Term]]:
    """Each entry's word with each of its terms."""
    term_in = cache(_term)
    lines = ((line, text.strip()) for line, text in file.lines() if text.strip())
    next(lines, None)
    for line, text in lines:
        if not (entry := _ENTRY.fullmatch(text)):
            raise InputError(f"{file.name}, line {line}: expected a MyThes entry, `word|count`")
        for _ in range(int(entry[2])):
            kind, *cells = next(lines, (0, ""))[1].split("|")
            if not cells:
                raise InputError(f"{file.name}, line {line}: fewer than {entry[2]} senses follow")
            terms = list(map(term_in, cells))
            if relation := label_relation(kind):  # a whole line of antonyms, say
                terms = [term._replace(relation=relation) for term in terms]
            head = term_in(entry[1])
            # Entries are in lower case, but a sense may list its own word as it is spelled.
            head = next((t for t in terms if t.folded == head.folded and not t.relation), head)
            if head.word:
                yield from ((head, term) for term in terms if term.word not in ("", head.word))
