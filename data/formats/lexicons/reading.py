"""A user's lexicon, in whichever format its signature shows."""

from collections.abc import Sequence
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from types import ModuleType

from lexspec.data.base.errors import InputError, unknown_name, warn
from lexspec.data.formats.lexicons.base.file import LexiconFile
from lexspec.data.formats.sheets.columns import LEXICON_ROLES, ColumnChoice, Columns, OverrideError
from lexspec.data.formats.sheets.names import sign
from lexspec.data.lexicon import Lexicon
from lexspec.data.storage.source import open_source
from lexspec.data.words.relations import RELATIONS

# Each format's name for `--layout`, and its module, in the order in which signatures are tried. A
# module has `matches(file)` and `read(file)`, and sets `TABULAR` if it obeys `--columns`.
_FORMATS = {
    "workbook": "plain.workbook",
    "skos": "thesauri.skos",
    "lmf": "thesauri.lmf",
    "obo": "thesauri.obo",
    "prolog": "thesauri.prolog",
    "mythes": "thesauri.mythes",
    "openthesaurus": "thesauri.openthesaurus",
    "querqy": "search.querqy",
    "rasa": "search.rasa",
    "markdown": "plain.markdown",
    "algolia": "search.algolia",
    "typesense": "search.typesense",
    "meilisearch": "search.meilisearch",
    "elasticsearch": "search.elasticsearch",
    "json": "plain.nested",
    "yaml": "plain.nested",
    "markup": "plain.markup",
    "solr": "search.solr",
    "lines": "plain.lines",
    "lists": "plain.table",
    "groups": "plain.table",
}
LAYOUTS = tuple(name for name in _FORMATS if name != "markup")


def read_lexicons(
    files: Sequence[tuple[str | Path, str | None]],
    encoding: str = "utf-8",
    *,
    layout: str | None = None,
    columns: ColumnChoice | None = None,
) -> list[Lexicon]:
    """The lexicon in each of the `files`: a path, and the relation wherever the file names none.

    Text is in `encoding`. `layout` and `columns` override the reading of the files that they fit,
    and are refused if they fit none.
    """
    if layout is not None and layout not in LAYOUTS:
        raise unknown_name("layout", layout, LAYOUTS)
    chosen = Columns() if columns is None else Columns.parse(columns, LEXICON_ROLES)
    if (layout or chosen) and not files:
        raise InputError(
            f"--{'columns' if chosen else 'layout'} applies to lexicon files, and none is given"
        )
    if (
        stated := dict(chosen.roles).get("relation")
    ) in RELATIONS:  # a relation's name, not a column's
        if all(relation for _, relation in files):
            raise InputError(f"--columns relation={stated} is for --relations, and none is given")
        files = [(path, relation or stated) for path, relation in files]
        chosen = replace(
            chosen, roles=tuple(role for role in chosen.roles if role[0] != "relation")
        )
    named = [role for role, _ in chosen.roles if role != "relation"]
    if chosen.roles and ("word" not in named or len(named) < 2):
        raise InputError("--columns needs the word's column and another: word=A,synonym=B")
    if "group" in named and len(chosen.roles) > 2:
        raise InputError("--columns group= goes with one column of terms: group=A,word=B")
    misfits: dict[str, list[OverrideError]] = {"layout": [], "columns": []}
    lexicons = []
    for path, relation in files:
        own_layout = layout
        own_columns = chosen
        while True:
            try:
                lexicons.append(_read(path, relation, encoding, own_layout, own_columns))
                break
            except OverrideError as error:
                misfits[error.setting].append(error)
                if len(misfits[error.setting]) == len(files):
                    raise InputError("; ".join(map(str, misfits[error.setting]))) from None
                if error.setting == "layout":
                    own_layout = None
                else:
                    own_columns = Columns()
    return lexicons


def _read(
    path: str | Path, relation: str | None, encoding: str, layout: str | None, columns: Columns
) -> Lexicon:
    signs = {sign(role) for role, _ in columns.roles[1:]}
    if relation and signs == {-sign(relation)} != {0}:
        raise OverrideError(f"{path} is given for its {relation}s, and --columns names none")
    if layout == "groups" and relation == "antonym":
        raise OverrideError(f"--layout groups makes synonyms, and {path} holds antonyms", "layout")
    with open_source(path) as source:
        file = LexiconFile(
            source=source,
            name=str(path),
            relation=relation,
            encoding=encoding,
            layout=layout,
            columns=columns,
        )
        module, by_signature = _format_of(file)
        try:
            lexicon = module.read(file)
        except InputError as error:
            if by_signature:
                raise
            raise OverrideError(f"with --layout {layout}, {error}", "layout") from None
    assert isinstance(lexicon, Lexicon)
    if sign(relation) and all(sign(found) == -sign(relation) for found in lexicon.relations):
        warn(f"{path} is given for its {relation}s, but holds only {', '.join(lexicon.relations)}s")
    return lexicon


def _module(name: str) -> ModuleType:
    return import_module(f"{__package__}.{_FORMATS[name]}")


def _format_of(file: LexiconFile) -> tuple[ModuleType, bool]:
    """The format to read `file` in, and whether its signature agrees. An override may not fit."""
    name = next(name for name in _FORMATS if _module(name).matches(file))
    module = _module(name)
    agrees = file.layout is None or _module(file.layout) is module
    if file.layout in ("lists", "groups"):
        agrees = hasattr(module, "TABULAR") or name == "openthesaurus"
    if not agrees:
        if name not in ("lists", "lines"):
            raise OverrideError(
                f"--layout {file.layout} does not fit {file.name} ({name})", "layout"
            )
        name = str(file.layout)
        module = _module(name)
    if file.columns and not hasattr(module, "TABULAR"):
        raise OverrideError(f"--columns is for tables, and does not fit {file.name} ({name})")
    if file.columns.sheet and name != "workbook":
        raise OverrideError(f"{file.name} is no workbook, so --columns sheet= does not apply")
    return module, agrees
