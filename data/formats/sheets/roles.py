"""The role of each column, as its heading says or else as its cells show."""

from itertools import combinations

from lexspec.data.formats.sheets.cells import abbreviated_share, are_sentences, listed
from lexspec.data.formats.sheets.columns import letter
from lexspec.data.formats.sheets.kinds import Column
from lexspec.data.formats.sheets.names import column_name, named_relation
from lexspec.data.words.relations import RELATIONS


class AmbiguityError(Exception):
    """Two readings would give different pairs. `roles` holds what is clear."""

    def __init__(self, doubt: str, roles: dict[Column, str] | None = None) -> None:
        super().__init__(doubt)
        self.roles = roles or {}


def headed_roles(columns: list[Column]) -> dict[Column, str]:
    """The roles of the `columns` under a heading. The first is that of the row's own term."""
    roles: dict[Column, str] = {}

    def free(*names: str | None) -> list[Column]:
        """The columns with one of these `names` and no role yet, in the order of the names."""
        return [c for name in names for c in columns if c.role == name and c not in roles]

    def worded(*names: str | None) -> list[Column]:
        return [column for column in free(*names) if column.has_words]

    labels = [column for column in free("relation", "notes", "spare", None) if column.has_relations]
    labels += free("relation") if not free(*RELATIONS) else []
    columns = [
        c for c in columns if c not in labels[:1] and not (c.role == "word" and c.has_numbers)
    ]
    # Acronyms are the row's own terms, unless other terms stand to their left under any name.
    unnamed = [] if free("short") and free("expansion") else worded("spare", None)[:1]
    leftmost = sorted(free("short") + unnamed, key=lambda column: column.position)
    if not (heads := free("word") + leftmost + free("expansion", "synonym")):
        raise AmbiguityError("cannot tell which columns hold the words")
    head = heads[0]
    roles[head] = "word"
    roles |= {column: str(column.role) for column in free(*RELATIONS, "short", "expansion")}
    roles |= {column: "word" for column in worded("word", "spare", None) if column.spells(head)}
    if len(roles) == 1:  # no partner is named as one
        others = worded("spare", None, "notes") if labels else worded("spare")
        roles |= dict.fromkeys(free("word") or others[:1], "word")
    spelled_out = any(roles[column] in ("word", "expansion") for column in list(roles)[1:])
    if free("definition") and (len(roles) == 1 or (head.role == "short" and not spelled_out)):
        shares = {column: abbreviated_share(column.beside(head)) for column in free("definition")}
        roles[max(shares, key=shares.__getitem__)] = "definition"
    ids = [column for column in free("group", "notes", None) if column.has_shared_ids]
    if ids and list(roles.values())[1:] in ([], ["definition"]) and head.role != "short":
        roles = {head: "word", ids[0]: "group"}
    if len(roles) == 1 and head.role != "synonym" and not worded(None):
        raise AmbiguityError("no column holds synonyms or antonyms of the terms")
    roles |= dict.fromkeys(labels[:1], "relation")
    for column in free(None, "word", "relation", "notes"):
        _check_ignored(column, roles)
    return roles


def _check_ignored(column: Column, roles: dict[Column, str]) -> None:
    """Raise if leaving out `column` may lose pairs, or change what the pairs of `roles` mean."""
    head, *others = roles
    name = repr(column.name[:40]) if column.name else f"column {letter(column.position)}"
    bare = set(roles.values()) == {"word"} and not any(map(head.spells, others))
    opposes = "relation" not in roles.values() and "antonym" in map(named_relation, column.cells)
    labels = column.role == "relation" or column.has_few_values or column.has_signs
    if (bare and labels and column.role != "notes") or (opposes and column.role is not None):
        raise AmbiguityError(f"{name} may say how the words are related", roles)
    if column.role in ("relation", "notes") or not column.has_words:
        return
    pairs = column.beside(head)
    repeats = column.has_few_values and 3 * len(set(column.cells)) <= len(set(pairs))
    aside = head.role == "short" and 2 * len(pairs) < len(column.rows)  # on a few acronyms
    hinted = (known := column_name(column.name)) and known.sure  # as in `Not synonyms`
    if hinted or not others or not (repeats or aside or are_sentences(pairs)):
        raise AmbiguityError(f"{name} may hold synonyms, antonyms or neither", roles)


def headless_roles(columns: list[Column], settled: bool) -> dict[Column, str]:
    """The roles of the `columns` of a table without a heading: a term, and then its partners.

    If the user's layout has `settled` that cells are words, nothing is in doubt.
    """
    labels = [column for column in columns if column.has_relations and len(columns) > 2][-1:]
    columns = [column for column in columns if column not in labels]
    texts = [column for column in columns if column.has_words]
    if len(texts) == 1 and texts[0] is not columns[0]:
        if columns[0].has_shared_ids:
            return {texts[0]: "word", columns[0]: "group"}
        if _has_lists(texts[0]):
            return {texts[0]: "word"}
    if len(texts) < 2:  # terms such as `B12` look like codes
        lettered = [column for column in columns if not column.has_numbers]
        if texts and len(lettered) > 2 and not settled:
            raise AmbiguityError("only one column holds words")
        texts = lettered if len(lettered) > 1 else columns
    varied = [column for column in texts if not column.has_few_values]
    if len(texts) > 2 and any(a.spells(b) for a, b in combinations(varied[:3], 2)):
        texts = varied  # the others are categories of the acronyms
    head, *partners = texts
    terms = [column for column in partners if not are_sentences(column.beside(head))]
    if not settled and not labels:
        _check_lists(head, terms, columns)
    roles = dict.fromkeys([head, *terms], "word") | dict.fromkeys(labels, "relation")
    return roles if terms else roles | dict.fromkeys(partners[:1], "definition")


def _has_lists(column: Column) -> bool:
    return 2 * sum(len(listed(cell)) > 1 for cell in column.cells) > len(column.cells)


def _check_lists(head: Column, partners: list[Column], columns: list[Column]) -> None:
    """Raise if the `columns` have meanings of their own, and are no `head` with its `partners`."""
    if len(columns) > 2 and columns[-1].has_signs:
        raise AmbiguityError("the last column's numbers may tell synonyms from antonyms")
    for row in head.rows:
        opposes = len(row.filled) == 3 and named_relation(row.filled[2], sure=True) == "antonym"
        if opposes or row.at(1) in ("!=", "≠", "<>"):
            raise AmbiguityError(f"line {row.line} may be words, or state a relation")
    if len(partners) > 1:
        if any(c.has_few_values for c in partners) or 10 * len(set(head.cells)) < len(head.rows):
            raise AmbiguityError("a column repeats a few values, which may be words or labels")
        if sum(map(_has_lists, partners)) > 1 or len(head.cells) < 0.9 * len(head.rows) - 2:
            raise AmbiguityError("the columns may hold different things, and have no heading")
