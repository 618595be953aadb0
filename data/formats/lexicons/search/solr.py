"""Solr's and Elasticsearch's synonym rules, as Lucene's `SolrSynonymParser` reads them.

`a, b, c` makes all three equivalent, and `a, b => c` links each left term to each right one.
"""

import re
import warnings
from collections.abc import Iterable

from lexspec.data.base.errors import InputError
from lexspec.data.formats.lexicons.base.file import LexiconFile
from lexspec.data.formats.lexicons.base.pairs import Pairs
from lexspec.data.formats.lexicons.plain import lines, table
from lexspec.data.formats.sheets.columns import OverrideError
from lexspec.data.formats.sheets.heading import find_heading
from lexspec.data.formats.sheets.names import named_relation, sign
from lexspec.data.formats.sheets.plan import table_plan
from lexspec.data.formats.tables import first_lines, separator_of
from lexspec.data.lexicon import Lexicon

_SIDE = re.compile(r"((?:\\.?|(?!=>)[^\\])+)|=>")
_TERM = re.compile(r"(?:\\.?|[^,\\])+")
_BOOST = re.compile(r"(?<!\\)\|\s*\d*\.?\d+\s*$")
_COMMENTS = re.compile(r"^[ \t]*#.*", re.MULTILINE)
_QUOTED_COMMA = re.compile(r'(?:^|,) *"[^"\n]*,[^"\n]*"', re.MULTILINE)


def matches(file: LexiconFile) -> bool:
    """Whether `file` has `=>`, or has nothing but synonyms between commas and is no `.csv`."""
    text = _COMMENTS.sub("", file.head)
    if "=>" in text:
        return not _has_heading(file)
    if file.relation != "synonym" or file.source.suffix in (".csv", ".tsv"):
        return False
    if file.layout or file.columns or text.startswith("sep=") or _QUOTED_COMMA.search(text):
        return False
    rules = "\n".join(re.sub(r"\|\s*\d*\.?\d+", "", line) for line in first_lines(text))
    if separator_of(rules) != "," or lines.matches(file):
        return False
    rows = [row for row in table.sample(file, ",") if not row.cells[0].startswith("#")]
    try:
        with warnings.catch_warnings(action="ignore"):
            plan = table_plan(file.name, rows, file.columns)
    except InputError:
        return False
    return not plan.heading and plan.roles == dict.fromkeys(range(plan.width), "word")


def _has_heading(file: LexiconFile) -> bool:
    separator = table.separator_in(file)
    return separator != " " and find_heading(table.sample(file, separator)) is not None


def read(file: LexiconFile) -> Lexicon:
    """The rules in the lines of `file`."""
    if file.layout and not matches(file) and (file.relation == "antonym" or _has_heading(file)):
        raise OverrideError(f"{file.name} holds antonyms or has a heading", "layout")
    return read_rules(file, file.lines())


def read_rules(file: LexiconFile, rules: Iterable[tuple[int, str]]) -> Lexicon:
    """The pairs in the numbered `rules`, which are from `file`."""
    pairs = Pairs(file.name)
    relation = file.flag_relation()
    groups = 0
    mappings = 0
    first = ""
    for line, rule in rules:
        if not rule.strip() or rule.lstrip().startswith("#"):
            continue
        where = f"{file.name}, line {line}"
        texts = [side for side in _SIDE.findall(rule) if side] if "=>" in rule else [rule]
        sides = [_terms(side) for side in texts]
        if len(sides) > 2 or (len(sides) == 2 and not all(sides)):
            raise InputError(f"{where}: a rule needs one `=>`, with words on both sides")
        if file.layout is None and any(";" in t or "\t" in t for side in sides for t in side):
            raise InputError(
                f"{where}: Solr's rules separate words with commas. If the semicolon or tab is "
                "part of a term, say --layout solr"
            )
        if len(sides) == 2:
            mappings += 1
            pairs.add_rule(sides[0], sides[1], f"line {line}", relation)
        elif sides and len(sides[0]) > 1:
            groups += 1
            pairs.add_group(relation, sides[0], f"line {line}")
        elif (
            file.layout is None
            and sign(named_relation(rule, sure=rule.islower())) * sign(relation) < 0
        ):
            raise InputError(
                f"{where}: {rule.strip()!r} seems to head other pairs than {relation}s. Give them "
                "their own file; or, if it is a word, say --layout solr"
            )
        else:
            continue
        first = first or f"the first in line {line} ({rule.strip()[:40]!r})"
    counts = f"groups: {groups:,}; with `=>`: {mappings:,}"
    return pairs.lexicon(f"Solr rules of {relation}s ({counts}), {first}")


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
