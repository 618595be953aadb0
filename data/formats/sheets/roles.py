"""The role of each column: as the user says, as the heading says, or as its cells show."""

from collections.abc import Sequence
from itertools import combinations, pairwise
from statistics import median_low

from lexspec.data.base.errors import InputError
from lexspec.data.formats.sheets.cells import abbreviated_share, are_sentences, listed
from lexspec.data.formats.sheets.columns import Columns, letter
from lexspec.data.formats.sheets.heading import (
    are_categories,
    are_codes,
    cells_of,
    pairs_of,
    relation_column,
    spell_each_other,
)
from lexspec.data.formats.sheets.names import (
    DEFINITION,
    EXPANSION,
    GROUP,
    LABEL,
    NOTES,
    SHORT,
    SPARE,
    WORD,
    column_name,
    named_relation,
    role_of,
    sign,
)
from lexspec.data.formats.tables import Row, margin_of, number
from lexspec.data.words.relations import RELATIONS

LEXICON_ROLES = (WORD, LABEL, GROUP, *RELATIONS)

_MOST_JUDGED = 30  # columns of a table without a heading


def chosen_roles(path: str, columns: Columns, heading: Row | None, width: int) -> dict[int, str]:
    """The roles that `columns` gives, in the file at `path` of this `heading` and `width`."""
    roles = {column: role for role, column in columns.positions(path, heading, width)}
    if WORD not in roles.values() or sum(role != LABEL for role in roles.values()) < 2:
        raise InputError("--columns needs the word's column and another: word=A,synonym=B")
    if GROUP in roles.values() and len(roles) > 2:
        raise InputError("--columns group= goes with one column of terms: group=A,word=B")
    return roles


def headed_roles(path: str, heading: Row, body: Sequence[Row]) -> dict[int, str]:
    """The roles of the columns under `heading`, in the file at `path` that starts with `body`."""
    cells = {column: cells_of(body, column) for column in range(len(heading.cells))}
    names = {column: role_of(name) for column, name in enumerate(heading.cells)}

    def headed(*wanted: str | None) -> list[int]:
        """The columns with one of these names and no role yet, in the order of `wanted`."""
        return [c for role in wanted for c in names if names[c] == role and c not in roles]

    def with_text(columns: list[int]) -> list[int]:
        return [column for column in columns if not are_codes(cells[column])]

    roles: dict[int, str] = {}
    labels = [c for c in headed(LABEL, NOTES, SPARE, None) if _are_relations(cells[c])]
    if not headed(*RELATIONS):
        labels += headed(LABEL)
    roles |= dict.fromkeys(labels[:1], LABEL)
    # A column of acronyms is the head unless the terms stand to its left, under any name.
    unnamed = with_text(headed(SPARE, None))
    short = headed(SHORT)[:1]
    heads = headed(WORD) or sorted(short + unnamed[: not (short and headed(EXPANSION))])
    heads = heads or headed(EXPANSION, "synonym")
    if not heads:
        raise _undecided(path, heading, roles, "cannot tell which columns hold the words")
    head = heads[0]
    roles = {head: WORD, **roles}
    roles |= {column: str(names[column]) for column in headed(*RELATIONS, SHORT, EXPANSION)}
    for column in with_text(headed(WORD, SPARE, None)):
        if spell_each_other(body, head, column):
            roles[column] = WORD
    if len(roles) == 1 + len(labels[:1]):  # no partner is named as one
        others = headed(WORD) or with_text(headed(SPARE, *[None, NOTES] * bool(labels)))[:1]
        roles |= dict.fromkeys(others, WORD)
    spelled_out = bool({EXPANSION, WORD} & {roles[c] for c in roles if c != head})
    if len(roles) == 1 or (names[head] == SHORT and not spelled_out):
        shares = {c: abbreviated_share(pairs_of(body, head, c)) for c in headed(DEFINITION)}
        if shares:
            roles[max(shares, key=shares.__getitem__)] = DEFINITION
    ids = [c for c in headed(GROUP, NOTES, None) if _are_ids(cells[c], names[c] == GROUP)]
    if (
        ids
        and set(roles.values()) <= {WORD, DEFINITION}
        and not spelled_out
        and names[head] != SHORT
    ):
        roles = {head: WORD, ids[0]: GROUP}
    words = [column for column, role in roles.items() if role == WORD]
    bare = len(words) > 1 and not labels and not spell_each_other(body, *words[:2])
    for column in headed(None, WORD, LABEL):
        name = heading.cells[column][:40] or f"column {letter(column)}"
        if bare and _may_be_relations(cells[column], names[column]):
            raise _undecided(path, heading, roles, f"{name!r} may say how the words are related")
        if names[column] != LABEL and _may_be_terms(name, pairs_of(body, head, column)):
            raise _undecided(
                path, heading, roles, f"{name!r} may hold synonyms, antonyms or neither"
            )
    if len(roles) == 1 + len(labels[:1]) and names[head] != "synonym":
        raise _undecided(path, heading, roles, "no column holds synonyms or antonyms of the terms")
    return roles


def _undecided(path: str, row: Row, roles: dict[int, str], doubt: str) -> InputError:
    named = {c: role if role in LEXICON_ROLES else "synonym" for c, role in roles.items()}
    known = ",".join(f"{role}={letter(column)}" for column, role in named.items())
    return InputError(
        f"{path}, line {row.line}: {doubt}. Name the columns to read, as in --columns "
        f"{known if len(roles) > 1 else 'word=A,synonym=B'}; add synonym=, antonym= or relation= "
        "with a heading or letter for any other, and heading=0 if the first row is words"
    )


def _are_relations(cells: list[str]) -> bool:
    if 2 * sum(bool(named_relation(cell, sure=True)) for cell in cells) > len(cells):
        return True
    return any(sign(named_relation(cell)) < 0 for cell in cells) and len(set(cells)) < 10


def _are_ids(cells: list[str], named: bool = False) -> bool:
    """Whether the `cells` are ids that rows share. Unless `named` so, such rows are neighbors."""
    runs = 1 + sum(above != below for above, below in pairwise(cells))
    together = are_codes(cells) and 1 < runs == len(set(cells))
    return len(set(cells)) < len(cells) and (named or together)


def _are_signs(cells: list[str]) -> bool:
    """Numbers that may tell synonyms from antonyms, where others would only weigh the pairs."""
    found = {number(cell) for cell in cells}
    counts_rows = cells == ["0", "1"]
    return (found == {0, 1} and not counts_rows) or any((value or 0) < 0 for value in found)


def _may_be_relations(cells: list[str], role: str | None) -> bool:
    return _are_signs(cells) if are_codes(cells) else role == LABEL or are_categories(cells)


def _may_be_terms(name: str, pairs: list[tuple[str, str]]) -> bool:
    cells = [cell for _, cell in pairs]
    if (known := column_name(name)) and known.sure:  # such as `Not synonyms`
        return bool(cells)
    # In a table that repeats its terms, their partners repeat too.
    distinct = [cell for _, cell in dict.fromkeys(pairs)]
    return not (are_codes(cells) or are_categories(distinct) or are_sentences(pairs))


def headless_roles(
    path: str, body: Sequence[Row], settled: bool, weighted: bool
) -> tuple[dict[int, str], int]:
    """The roles in the rows `body` of the file at `path`, and how many columns most rows have.

    If it is `settled`, few values may be words. If the rows are `weighted`, each ends in a number.
    """
    margin = margin_of(body)
    width = min(median_low(len(row.cells) for row in body), margin + _MOST_JUDGED)
    label = relation_column(body)
    if label is None and not settled:
        _check_relations(path, body, weighted)
    columns = [column for column in range(margin, width) if column != label]
    texts = [column for column in columns if not are_codes(cells_of(body, column))]
    if len(texts) == 1 and texts[0] > margin:
        cells = cells_of(body, texts[0])
        if _are_ids(cells_of(body, margin)):
            return {texts[0]: WORD, margin: GROUP}, width
        if 2 * sum(len(listed(cell)) > 1 for cell in cells) > len(cells):
            return {texts[0]: WORD}, width
    if len(texts) < 2:
        lettered = [c for c in columns if any(number(cell) is None for cell in cells_of(body, c))]
        if texts and len(lettered) > 2 and not settled:
            raise _undecided(path, body[0], {}, "only one column holds words")
        texts = lettered if len(lettered) > 1 else columns
    if not settled and len(texts) > 2:
        few = [column for column in texts if are_categories(cells_of(body, column))]
        others = [column for column in texts if column not in few]
        if few and any(spell_each_other(body, *pair) for pair in combinations(others[:3], 2)):
            texts = others
        elif few and (few[-1] != texts[0] or len(set(cells_of(body, few[0]))) < len(body) / 10):
            doubt = f"column {letter(few[-1])} repeats a few values, which may be words or labels"
            raise _undecided(path, body[0], {}, doubt)
        elif len(cells_of(body, texts[0])) < 0.9 * len(body) - 2:
            raise _undecided(path, body[0], {}, "many rows have no first term, so may be no lists")
    head, *partners = texts
    terms = [column for column in partners if not are_sentences(pairs_of(body, head, column))]
    roles = dict.fromkeys([head, *terms], WORD)
    if partners and not terms:
        roles[partners[0]] = DEFINITION
    if label is not None:
        roles[label] = LABEL
    return roles, max(width, max(roles) + 1)


def _check_relations(path: str, body: Sequence[Row], weighted: bool) -> None:
    """Refuse rows that seem to state their relation, in a table without a column for it."""
    if weighted and _are_signs([row.cells[-1] for row in body] * 2):
        raise InputError(
            f"{path}: the last column's numbers may tell synonyms from antonyms. If every row is "
            "a pair all the same, say --layout lists"
        )
    for row in body:
        opposes = len(row.filled) == 3 and named_relation(row.filled[2], sure=True) == "antonym"
        if opposes or row.at(1) in ("!=", "≠", "<>"):
            raise InputError(
                f"{path}, line {row.line}: {row.filled[:3]} may be words, or state a relation. "
                "Say --layout lists, or --columns word=A,word=B,relation=C"
            )
