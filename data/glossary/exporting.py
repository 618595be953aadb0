"""Write a glossary as a search engine's rules, or as a tidy table."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from lexspec.data.base.errors import InputError, warn
from lexspec.data.formats.sheets.cells import listed
from lexspec.data.formats.tables import csv_text
from lexspec.data.glossary.engine_rules import engine_rules
from lexspec.data.glossary.entries import LeftOut, listed_pairs
from lexspec.data.glossary.glossary import Glossary
from lexspec.data.lexicon import Lexicon
from lexspec.data.storage.files import write_unless_foreign

_TERMS_NAMED = 5


@dataclass(frozen=True)
class Exported:
    """How many rules or rows were `written`. `left_out` has each term that no rule covers, with
    the reason."""

    written: int
    left_out: list[LeftOut]


def export(
    lexicon: Lexicon, path: str | Path, *, keep: Sequence[str] = (), exact: bool = False
) -> Exported:
    """Write the glossary in `lexicon` to `path`: a `.txt` of rules for Solr, Elasticsearch and
    OpenSearch, or a `.csv` with a row for each pair.

    A synonym that the texts in `keep` use in another sense gets no rule. Neither does one that the
    usual analyzer would mistake, such as `IT` or `C#`, unless the rules are to be `exact`.
    """
    path = Path(path)
    check_export(path, exact=exact)
    glossary = Glossary.of(lexicon, keep)
    if path.suffix.lower() == ".csv":
        heading, *rows = _table(lexicon, glossary)
        # With the byte-order mark, Excel reads the file as UTF-8.
        write_unless_foreign(path, "\ufeff" + csv_text([heading, *rows]), disposable=False)
        exported = Exported(len(rows), glossary.left_out)
    else:
        rules = engine_rules(glossary, exact=exact)
        if not rules.count:
            raise InputError(f"no synonym gives a rule{_named(rules.left_out)}")
        if antonyms := lexicon.antonyms.nnz // 2:
            warn(f"an engine has no rule for opposites; {antonyms:,} pairs are not written")
        write_unless_foreign(path, rules.text, disposable=True)
        exported = Exported(rules.count, rules.left_out)
    if exported.left_out:
        count = len(exported.left_out)
        warn(f"no rule for {count:,} of the terms, as {path} says{_named(exported.left_out)}")
    return exported


def check_export(path: Path, *, exact: bool) -> None:
    """Refuse a `path` of no known format, and rules that are `exact` for a table."""
    if path.suffix.lower() not in (".txt", ".csv"):
        raise InputError(f"cannot export to {path}: name a .txt for rules, or a .csv for a table")
    if exact and path.suffix.lower() == ".csv":
        raise InputError(f"only rules can be exact, and {path} is a table")


def _named(left_out: Sequence[LeftOut]) -> str:
    return "".join(f"\n  {term} {reason}" for term, reason in left_out[:_TERMS_NAMED])


def _whole(term: str) -> str:
    """A cell for `term`. One that would be read as several terms becomes a list of one."""
    return term if listed(term) == [term] else repr([term])


def _table(lexicon: Lexicon, glossary: Glossary) -> list[list[str]]:
    """A heading, and a row for each pair. Those that give no rule stay, with a note."""
    rows = [[term, s, ""] for term, synonyms in glossary.entries.items() for s in synonyms]
    notes = {term: f"no rule: {term} {reason}" for term, reason in glossary.left_out}
    pairs = listed_pairs(lexicon)
    for synonym, term in pairs:
        if note := notes.get(synonym) or notes.get(term):
            rows.append([term, synonym, note])
    if not pairs:  # a wordnet prefers no term
        rows += [[*pair, ""] for pair in lexicon.flattened().pairs("synonym")]
    rows = [[term, _whole(synonym), note] for term, synonym, note in rows]
    opposites = lexicon.flattened().pairs("antonym")
    if not opposites:
        return [["term", "synonym", "note"], *rows]
    return [
        ["term", "synonym", "antonym", "note"],
        *([term, synonym, "", note] for term, synonym, note in rows),
        *([term, "", _whole(opposite), ""] for term, opposite in opposites),
    ]
