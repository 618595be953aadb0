"""Solr's and Elasticsearch's synonym rules, as Lucene's `SolrSynonymParser` reads them.

`a, b, c` makes all three equivalent, and `a, b => c` links each left term to each right one.
"""

import re
from itertools import product

from lexspec.data.base.errors import InputError
from lexspec.data.formats.lexicons import table
from lexspec.data.formats.lexicons.file import LexiconFile
from lexspec.data.formats.lexicons.pairs import MOST_GROUP_WORDS, Pairs
from lexspec.data.formats.sheets.headings import named_heading, relation_column
from lexspec.data.formats.sheets.labels import heads_opposite
from lexspec.data.formats.sheets.plan import refuse_unknown_heading
from lexspec.data.formats.tables import first_lines, separator_of

_SIDE = re.compile(r"((?:\\.?|(?!=>)[^\\])+)|=>")
_TERM = re.compile(r"(?:\\.?|[^,\\])+")
_BOOST = re.compile(r"(?<!\\)\|\s*\d*\.?\d+\s*$")
_COMMENTS = re.compile(r"^[ \t]*#.*", re.MULTILINE)


def matches(file: LexiconFile) -> bool:
    """Whether `file` has `=>`, or has synonyms between commas and is no table."""
    if has_mappings(file):
        return True
    text = _COMMENTS.sub("", file.head)
    if file.relation != "synonym" or file.source.suffix in (".csv", ".tsv"):
        return False
    rules = "\n".join(re.sub(r"\|\s*\d*\.?\d+", "", line) for line in first_lines(text))
    if separator_of(rules) != "," or table.head_mark(file) or text.startswith("sep="):
        return False
    return not has_heading(file) and relation_column(table.sample(file, ",")) is None


def has_mappings(file: LexiconFile) -> bool:
    """Whether `file` has a `=>` that is neither in a comment nor in a table's cell."""
    return "=>" in file.head and "=>" in _COMMENTS.sub("", file.head) and not has_heading(file)


def has_heading(file: LexiconFile) -> bool:
    """Whether `file` is a table whose heading names its columns."""
    separator = table.separator_in(file)
    return separator != " " and named_heading(table.sample(file, separator)) is not None


def read(file: LexiconFile, pairs: Pairs) -> str:
    """Add the rules of `file` to `pairs`, and say how it was read."""
    relation = file.flag_relation()
    if file.layout is None:
        _refuse_table(file)
    groups = 0
    mappings = 0
    first = ""
    for line, rule in file.lines():
        if not rule.strip() or rule.lstrip().startswith("#"):
            continue
        texts = [side for side in _SIDE.findall(rule) if side] if "=>" in rule else [rule]
        sides = [_terms(side) for side in texts]
        if len(sides) > 2 or (len(sides) == 2 and not all(sides)):
            raise InputError(
                f"{file.name}, line {line}: a rule needs one `=>`, with words on both sides"
            )
        if file.layout is None and any(";" in t or "\t" in t for side in sides for t in side):
            raise InputError(
                f"{file.name}, line {line}: Solr's rules separate words with commas. If the "
                "semicolon or tab is part of a term, say --layout solr"
            )
        if len(sides) == 2:
            if max(map(len, sides)) > MOST_GROUP_WORDS:
                raise InputError(
                    f"{file.name}, line {line}: a group may hold {MOST_GROUP_WORDS:,} words"
                )
            mappings += 1
            for left, right in product(*sides):
                pairs.add(relation, left, right, one_way=True)
        elif sides and len(sides[0]) > 1:
            groups += 1
            pairs.add_group(relation, sides[0], f"line {line}")
        elif file.layout is None and heads_opposite(rule.strip(), relation):
            raise InputError(
                f"{file.name}, line {line}: {rule.strip()!r} seems to head other pairs than "
                f"{relation}s. Give them their own file; or, if it is a word, say --layout solr"
            )
        else:
            continue
        first = first or f"the first in line {line} ({rule.strip()[:40]!r})"
    return f"Solr rules of {relation}s (groups: {groups:,}; with `=>`: {mappings:,}), {first}"


def _terms(side: str) -> list[str]:
    escaped = "\\" in side
    terms = []
    for term in _TERM.findall(side) if escaped else side.split(","):
        term = term.strip().strip('"').strip()
        if "|" in term:
            term = _BOOST.sub("", term).strip()
        if escaped:
            term = re.sub(r"\\(.)", r"\1", term)
        if "  " in term:
            term = " ".join(term.split())
        if term:
            terms.append(term)
    return terms


def _refuse_table(file: LexiconFile) -> None:
    """Groups alone may as well be a table, whose unknown heading gives each column a meaning."""
    text = _COMMENTS.sub("", file.head)
    if "=>" in text:
        return
    typed = text != file.head or all(", " in line for line in first_lines(text) if "," in line)
    rows = [row for row in table.sample(file, ",") if not row.cells[0].startswith("#")]
    refuse_unknown_heading(file.name, rows, file.relation, loose=typed)
