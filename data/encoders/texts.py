"""The text whose vectors should stay: a user's documents, and the embedded English."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from lexspec.data.base.errors import InputError
from lexspec.data.starter import starter_text, starter_wordnet
from lexspec.data.storage.source import read_text

WORD = re.compile(r"\w+(?:['’-]\w+)*")

_HELD_OUT_EVERY = 10
_DOCUMENT_SUFFIXES = (".txt", ".md", ".rst")


@dataclass(frozen=True)
class Documents:
    ids: list[str]
    texts: list[str]


def read_documents(location: str | Path, encoding: str = "utf-8") -> Documents:
    """The documents at `location`, which is text in that `encoding`.

    A text file has one a line, known by its number. A `.jsonl` file has one a line too, with
    `text`, and perhaps `title` and `_id` or `id`. A BEIR folder gives its `corpus.jsonl`, and any
    other folder one document for each `.txt`, `.md` and `.rst` file, known by its path.
    """
    folder = Path(location)
    if (folder / "corpus.jsonl").is_file():
        return read_documents(folder / "corpus.jsonl", encoding)
    if folder.is_dir():
        files = sorted(file for file in folder.rglob("*") if file.suffix in _DOCUMENT_SUFFIXES)
        found = [(f.relative_to(folder).as_posix(), read_text(f, encoding)[0]) for f in files]
    else:
        content, suffix = read_text(location, encoding)
        lines = enumerate(content.split("\n"), 1)
        found = [(str(number), line) for number, line in lines if line.strip()]
        if suffix in (".jsonl", ".ndjson"):
            found = [_record(line, number, location) for number, line in found]
    if not found:
        raise InputError(f"{location} holds no documents")
    return Documents([name for name, _ in found], [text for _, text in found])


def _record(line: str, number: str, location: str | Path) -> tuple[str, str]:
    try:
        record = json.loads(line)
    except ValueError as error:
        raise InputError(f"{location}, line {number}: not JSON ({error})") from None
    if not isinstance(record, dict) or not isinstance(record.get("text"), str):
        raise InputError(f'{location}, line {number}: expected an object with a "text"')
    text = f"{record['title']} {record['text']}" if record.get("title") else record["text"]
    return str(record.get("_id", record.get("id", number))), text


def trained_part(texts: Sequence[str]) -> list[str]:
    """The `texts` that training may see: all but every tenth."""
    held_out = set(held_out_part(texts))
    return [text for text in texts if text not in held_out]


def held_out_part(texts: Sequence[str]) -> list[str]:
    """The `texts` that no training sees, on which drift is measured."""
    return list(texts[_HELD_OUT_EVERY - 1 :: _HELD_OUT_EVERY])


@cache
def word_counts() -> Counter[str]:
    """How often each lowercased word occurs in the embedded text. Treat it as read-only."""
    examples, definitions = starter_text()
    return Counter(WORD.findall("\n".join(examples + definitions).lower()))


@cache
def adjectives() -> frozenset[str]:
    """The English words that are adjectives in at least a third of their uses."""
    wordnet = starter_wordnet()
    uses = wordnet.sense_count + 1 / (1 + wordnet.sense_rank)
    is_adjective = np.isin(wordnet.synset_pos[wordnet.sense_synset], (2, 3))
    totals = np.bincount(wordnet.sense_word, uses)
    shares = np.bincount(wordnet.sense_word, uses * is_adjective) / totals
    return frozenset(wordnet.words[word] for word in np.flatnonzero(shares >= 1 / 3))


def swapped(sentence: str, old: str, new: str) -> str:
    """`sentence` with `new` for the first whole `old`, and the article before it made to fit."""

    def fitted(match: re.Match[str]) -> str:
        article = match[1] and match[1][0] + ("n " if new[:1].lower() in "aeiou" else " ")
        return (article or "") + new

    pattern = rf"(?<![\w'’-])([Aa]n? )?{re.escape(old)}(?![\w'’-])"
    return re.sub(pattern, fitted, sentence, count=1)
