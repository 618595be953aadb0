"""A user's lexicon: pairs, head words with lists, spreadsheets, Solr rules and JSON."""

import json
import re
from collections.abc import Iterator
from itertools import combinations, product
from pathlib import Path
from typing import Any, TypeAlias

from lexspec.data.base.errors import InputError, warn
from lexspec.data.formats.rows import few
from lexspec.data.formats.source import read_text
from lexspec.data.formats.tables import (
    Row,
    column_name,
    number,
    separator_of,
    split_rows,
    without_comments,
)
from lexspec.data.relations import RELATIONS

Triple: TypeAlias = tuple[str, str, str]  # a relation and two words

MOST_GROUP_WORDS = 1000  # a Solr group of k words is k^2 / 2 pairs

_RELATION_NAMES = {
    **{relation: relation for relation in RELATIONS},
    **dict.fromkeys(("syn", "synonymy", "same", "attract", "alia", "aliase"), "synonym"),
    **dict.fromkeys(("ant", "antonymy", "opposite", "repel"), "antonym"),
}
_WORD_COLUMNS = (
    "word",
    "w",
    "term",
    "head",
    "headword",
    "lemma",
    "left",
    "right",
    "source",
    "target",
)
_RELATION_COLUMNS = ("relation", "rel", "type", "kind", "label", "relation_type")
_TITLE = re.compile(r"\b(synonyms|antonyms|thesaurus|lexicon|exported?)\b|:$", re.IGNORECASE)
_HEAD_AND_COLON = re.compile(r"^([^\t\n,;:]+): ", re.MULTILINE)  # `big: large, huge`
_BETWEEN_WORDS = re.compile(r"[;|\n]|,(?!\d)")
_PREFIX = re.compile(r"[a-z]{2,3}_(?=.)")


def read_word_list(path: str | Path, relation: str | None, encoding: str = "utf-8") -> list[Triple]:
    """`relation` applies wherever the file does not name one."""
    text, suffix = read_text(path, encoding)
    if suffix == ".json" or re.match(r'\s*(\{\s*"|\[\s*[\[{])', text):
        triples = list(_json_triples(path, _parse_json(path, text), relation))
    else:
        text = without_comments(text)
        if 2 * len(_HEAD_AND_COLON.findall(text)) > len(text.strip().split("\n")) and "," in text:
            text = _HEAD_AND_COLON.sub("\\1\t", text)
        separator = separator_of(text)
        rows = [] if "=>" in text else split_rows(path, text, separator)
        may_be_solr = separator == "," and relation == "synonym" and suffix not in (".csv", ".tsv")
        if "=>" in text or (may_be_solr and not _heading(rows) and _relation_column(rows) is None):
            triples = list(_solr_triples(path, text, _required(path, relation)))
        else:
            triples = list(_table_triples(path, rows, relation))
    if not triples:
        raise InputError(f"{path} holds no pair of words; expected two or more words on a line")
    prefix = _PREFIX.match(triples[0][1])
    if prefix and all(w.startswith(prefix[0]) and w != prefix[0] for t in triples for w in t[1:]):
        return [(name, a[prefix.end() :], b[prefix.end() :]) for name, a, b in triples]
    return triples


def _required(path: str | Path, relation: str | None) -> str:
    if relation is None:
        raise InputError(f"{path} names no relation: give it with --synonyms or --antonyms")
    return relation


def _named_relation(cell: str) -> str | None:
    return _RELATION_NAMES.get(cell.casefold()) or _RELATION_NAMES.get(column_name(cell))


def _known_relation(where: str, cell: str) -> str:
    if not (relation := _named_relation(cell)):
        raise InputError(f"{where}: unknown relation {cell!r}. Choices: {', '.join(RELATIONS)}")
    return relation


def _heading(rows: list[Row]) -> Row | None:
    """The row of column names, which may follow a title.

    `left right` and `word term` are pairs, and so is `w1 w2` among other words like those.
    """
    for position, row in enumerate(rows[:3]):
        names = [column_name(cell) for cell in row.cells]
        words = [name for name in names if name in _WORD_COLUMNS]
        related = any(_named_relation(name) not in (None, "similar") for name in names)
        labeled = any(name in _RELATION_COLUMNS for name in names)
        numbered = len(words) == 2 and words[0] == words[1]
        later = (cell for other in rows[position + 1 : position + 4] for cell in other.cells)
        if words and any(re.fullmatch(rf"{words[0]}\d+", cell) for cell in later):
            continue
        if (len(words) == 1 and related and _relation_column(rows[position:]) is None) or (
            len(words) == 2 and (numbered or labeled or words == ["source", "target"])
        ):
            return row
    return None


def _relation_column(rows: list[Row]) -> int | None:
    """Without a heading: the column, if any, in which most rows name a relation."""
    rows = [row for row in rows if len(row.cells) > 1]
    for column in (2, 1, 0):
        named = [len(row.cells) >= 3 and _named_relation(row.cells[column]) for row in rows]
        if named and sum(map(bool, named)) > 0.6 * len(named):
            return column
    return None


def _table_triples(path: str | Path, rows: list[Row], relation: str | None) -> Iterator[Triple]:
    if heading := _heading(rows):
        yield from _headed_triples(path, heading, rows[rows.index(heading) + 1 :], relation)
        return
    if len(rows) > 1 and (len(rows[0].cells) == 1 or _TITLE.search(" ".join(rows[0].cells))):
        warn(f"{path}, line {rows[0].line}: skipped as a title")
        rows = rows[1:]
    column = _relation_column(rows)
    weighted = all(len(row.cells) > 2 and number(row.cells[-1]) is not None for row in rows)
    if weighted and rows:
        warn(f"{path}: the last column holds numbers, which are ignored; every row is a pair")
    lonely = [str(row.line) for row in rows if len(row.cells) < 2 or not row.cells[0]]
    if lonely and len(lonely) < len(rows):
        warn(f"{path}: skipped {len(lonely)} lines with no pair: {few(lonely)}")
    for row in rows:
        cells = row.cells[:-1] if weighted else list(row.cells)
        if len(cells) < 2 or not cells[0]:
            continue
        if column is None:
            name = _required(path, relation)
        else:
            name = _known_relation(
                f"{path}, line {row.line}", cells.pop(min(column, len(cells) - 1))
            )
        head = cells[0].removesuffix(":")
        yield from ((name, head, word) for cell in cells[1:] for word in _listed(cell))


def _headed_triples(
    path: str | Path, heading: Row, rows: list[Row], relation: str | None
) -> Iterator[Triple]:
    names = [column_name(cell) for cell in heading.cells]
    head = next(column for column, name in enumerate(names) if name in _WORD_COLUMNS)
    label = next((column for column, name in enumerate(names) if name in _RELATION_COLUMNS), None)
    for row in rows:
        cells = row.cells + [""] * (len(names) - len(row.cells))
        for column, cell in enumerate(cells):
            name = names[min(column, len(names) - 1)]  # a list may run past the last heading
            named = _named_relation(name)
            if column == head or not cells[head] or not (named or name in _WORD_COLUMNS):
                continue
            if label is not None and not named:
                named = _known_relation(f"{path}, line {row.line}", cells[label])
            kind = named or _required(path, relation)
            yield from ((kind, cells[head], word) for word in _listed(cell))


def _listed(cell: str) -> list[str]:
    """One cell may list several words. `1,000` is one."""
    return [word for part in _BETWEEN_WORDS.split(cell) if (word := part.strip())]


def _solr_triples(path: str | Path, text: str, relation: str) -> Iterator[Triple]:
    """`a, b, c` makes all three equivalent; `a, b => c` links each left word to each right one."""

    def terms(side: str) -> list[str]:
        parts = (part.strip('" \t\xa0') for part in re.findall(r"(?:\\.|[^,\\])+", side))
        return [re.sub(r"\\(.)", r"\1", part) for part in parts if part]

    for line, rule in enumerate(text.split("\n"), 1):
        sides = [] if rule.lstrip().startswith("#") else re.split(r"(?<!\\)=>", rule)
        groups = [terms(side) for side in sides]
        if len(groups) > 2 or (len(groups) == 2 and not all(groups)):
            raise InputError(
                f"{path}, line {line}: a rule needs one `=>`, with words on both sides"
            )
        if any(len(group) > MOST_GROUP_WORDS for group in groups):
            raise InputError(f"{path}, line {line}: a group may hold {MOST_GROUP_WORDS:,} words")
        if any(re.search("[;\t]", word) for group in groups for word in group):
            raise InputError(f"{path}, line {line}: Solr's rules separate words with commas")
        if groups:
            pairs = product(*groups) if len(groups) == 2 else combinations(groups[0], 2)
            yield from ((relation, left, right) for left, right in pairs)


def _parse_json(path: str | Path, text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"{path}, line {error.lineno}: not valid JSON: {error.msg}") from None
    except (RecursionError, ValueError) as error:
        raise InputError(f"{path}: not valid JSON: {error}") from None


def _json_triples(path: str | Path, content: Any, relation: str | None) -> Iterator[Triple]:
    """`{"big": ["large"]}`, `[["big", "large"]]`, or either under `{"synonyms": ...}`."""

    def is_words(value: Any) -> bool:
        return isinstance(value, list) and all(isinstance(word, str) for word in value)

    entries: Any = content.items() if isinstance(content, dict) else content
    if not isinstance(content, dict | list):
        raise InputError(f"{path}: expected an object of word lists, or a list of pairs")
    for position, entry in enumerate(entries, 1):
        if isinstance(content, dict):
            key, value = entry
            if (
                not isinstance(value, str)
                and not is_words(value)
                and (named := _named_relation(key))
            ):
                yield from _json_triples(path, value, named)
                continue
            entry = [key, *value] if isinstance(value, list) else [key, value]
        if not is_words(entry) or not entry:
            raise InputError(f"{path}, entry {position}: expected words, found {str(entry)[:60]}")
        named = _named_relation(entry[2]) if len(entry) == 3 and content is entries else None
        others = entry[1:2] if named else entry[1:]
        yield from (
            (named or _required(path, relation), entry[0].strip(), w.strip()) for w in others
        )
