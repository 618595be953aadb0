"""A user's lexicon, in whichever format its signature shows."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

from lexspec.data.base.errors import InputError, unknown_name, warn
from lexspec.data.formats.lexicons import json_lists, lmf, mythes, obo, prolog, skos, solr, table
from lexspec.data.formats.lexicons.file import LexiconFile
from lexspec.data.formats.lexicons.pairs import MOST_GROUP_WORDS, Pairs
from lexspec.data.formats.sheets.columns import ColumnChoice, Columns, OverrideError
from lexspec.data.formats.sheets.names import sign
from lexspec.data.formats.sheets.plan import LEXICON_ROLES
from lexspec.data.formats.sheets.workbook import is_workbook
from lexspec.data.lexicon import Lexicon
from lexspec.data.storage.source import open_source

__all__ = ["LAYOUTS", "MOST_GROUP_WORDS", "Triple", "read_lexicons", "read_word_list"]

Triple: TypeAlias = tuple[str, str, str]  # a relation and two words

# In the order in which their signatures are tried. What has none is Solr's rules or a table.
_SIGNED = {
    "json": json_lists,
    "skos": skos,
    "lmf": lmf,
    "obo": obo,
    "prolog": prolog,
    "mythes": mythes,
}
_FORMATS = {**_SIGNED, "solr": solr, "table": table}
_TABLE_LAYOUTS = ("lists", "groups")
LAYOUTS = (*_TABLE_LAYOUTS, "solr", *_SIGNED)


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
    chosen = None if columns is None else Columns.parse(columns, LEXICON_ROLES)
    given = {name for name, value in (("layout", layout), ("columns", chosen)) if value}
    if given and not files:
        raise InputError(f"--{min(given)} applies to lexicon files, and none is given")
    misfits: dict[str, list[OverrideError]] = {setting: [] for setting in given}
    lexicons = []
    for path, relation in files:
        applied = set(given)
        while True:
            try:
                own_layout = layout if "layout" in applied else None
                own_columns = chosen if "columns" in applied else None
                lexicons.append(_read(path, relation, encoding, own_layout, own_columns))
                break
            except OverrideError as error:
                applied.remove(error.setting)
                misfits[error.setting].append(error)
                if len(misfits[error.setting]) == len(files):
                    raise InputError("; ".join(map(str, misfits[error.setting]))) from None
    return lexicons


def read_word_list(path: str | Path, relation: str | None, encoding: str = "utf-8") -> list[Triple]:
    """The pairs at `path`, in `encoding`; `relation` applies wherever the file names none."""
    with open_source(path) as source:
        file = LexiconFile(source=source, name=str(path), relation=relation, encoding=encoding)
        if (kind := _format_of(file)) == "lmf":
            raise InputError(f"{path} is WN-LMF, not a word list; read it with load_lexicon")
        pairs = Pairs(file.name)
        _FORMATS[kind].read(file, pairs)
    return list(pairs.triples())


def _read(
    path: str | Path,
    relation: str | None,
    encoding: str,
    layout: str | None,
    columns: Columns | None,
) -> Lexicon:
    with open_source(path) as source:
        file = LexiconFile(
            source=source,
            name=str(path),
            relation=relation,
            encoding=encoding,
            layout=layout,
            columns=columns,
        )
        kind = _format_of(file)
        if kind == "lmf":
            wordnet = lmf.parse_lmf(source, encoding)
            counts = f"{len(wordnet.words):,} words in {len(wordnet.synset_pos):,} synsets"
            return replace(wordnet.lexicon(), reading=f"{path}: WN-LMF: {counts}")
        pairs = Pairs(file.name)
        try:
            lexicon = pairs.lexicon(_FORMATS[kind].read(file, pairs))
        except InputError as error:
            if layout == kind and not _FORMATS[kind].matches(file):
                raise OverrideError(f"with --layout {layout}, {error}", "layout") from None
            raise
    if relation and all(sign(found) == -sign(relation) for found in lexicon.relations):
        warn(f"{path} is given for its {relation}s, but holds only {', '.join(lexicon.relations)}s")
    return lexicon


def _format_of(file: LexiconFile) -> str:
    """The format to read `file` in. An override that does not fit it raises."""
    if is_workbook(file.source):
        signed: str | None = "table"
    else:
        signed = next((name for name, module in _SIGNED.items() if module.matches(file)), None)
    if signed is None and file.layout not in _SIGNED:
        if (file.layout == "solr" and solr.has_heading(file)) or file.columns:
            signed = "table"
        if solr.has_mappings(file):
            signed = "solr"
    if file.layout is None:
        kind = signed or ("solr" if solr.matches(file) else "table")
    elif file.layout in _TABLE_LAYOUTS:
        kind = "json" if signed == "json" else "table"
    else:
        kind = file.layout
    if signed not in (None, kind):
        raise OverrideError(f"--layout {file.layout} does not fit {file.name} ({signed})", "layout")
    if file.relation == "antonym" and (
        file.layout == "groups" or (file.layout == "solr" and not signed)
    ):
        raise OverrideError(
            f"--layout {file.layout} makes groups of synonyms, and {file.name} holds antonyms",
            "layout",
        )
    if file.columns and kind not in ("table", "json"):
        raise OverrideError(f"--columns is for tables, and does not fit {file.name} ({kind})")
    return kind
