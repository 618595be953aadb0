"""Find the files of text at the locations that a user names, and the format of each."""

import re
from collections.abc import Iterable
from pathlib import Path
from types import ModuleType

from lexspec.data.base.errors import InputError, warn
from lexspec.data.formats.texts import conllu, json_records, page, plain, table, vertical
from lexspec.data.formats.texts.file import TextFile, TextOptions, UnknownLayoutError
from lexspec.data.storage.source import split_member

# A format is a module with `SUFFIXES`, `matches` and `documents`. The first match wins.
FORMATS = (page, json_records, conllu, vertical, table)
WITH_FIELDS = (json_records, table)
TAGGED = (conllu, vertical)

_KNOWN_SUFFIXES = {suffix for format_ in (*FORMATS, plain) for suffix in format_.SUFFIXES}
_UNREAD_SUFFIXES = {".pdf", ".doc", ".docx", ".xls", ".xlsx", ".parquet", ".xml", ".conll"}
_ASSET_SUFFIXES = {".css", ".js", ".log", ".map", ".py", ".sh", ".svg", ".toml", ".yaml", ".yml"}
_ABOUT_THE_DATA = re.compile(r"(readme|licen[cs]e|contributing|changelog)(\.|$)", re.IGNORECASE)
_MOST_NAMED = 10


def visible_files(folder: Path) -> list[Path]:
    """Return all files under `folder` in name order, except the hidden ones."""
    return [
        path
        for path in sorted(folder.rglob("*"))
        if path.is_file() and not any(part[0] == "." for part in path.relative_to(folder).parts)
    ]


def text_files(
    locations: Iterable[str | Path], options: TextOptions
) -> list[tuple[TextFile, ModuleType]]:
    """Return each file with its format's module. Refuse `options` that the files cannot honor."""
    found = []
    for path in map(Path, locations):
        if not split_member(path)[0].exists():
            raise InputError(f"{path}: no such file or folder")
        if path.is_dir():
            found += _folder(path, options)
        else:
            file = TextFile(path, options)
            found.append((file, _format(file)))
    for flag, value in (("--id-field", options.id_field), ("--text-field", options.text_field)):
        if value and found and not any(format_ in WITH_FIELDS for _, format_ in found):
            raise InputError(f"{flag} is for JSON and tables, and {found[0][0].path} is neither")
    for file, format_ in found if options.lemmas else ():
        if format_ not in TAGGED:
            raise InputError(f"--lemmas: {file.path} is neither CoNLL-U nor a vertical corpus")
    return found


def _format(file: TextFile) -> ModuleType:
    if file.suffix in plain.MARKUP_SUFFIXES:
        return plain
    head = file.head
    format_ = next(
        (each for each in FORMATS if "\0" not in head and each.matches(file, head)), None
    )
    if format_ is None and file.suffix in _UNREAD_SUFFIXES:
        raise UnknownLayoutError(
            f"{file.path} is in no format that is read as text; save it as plain text, JSON Lines, "
            "CSV or CoNLL-U"
        )
    return format_ or plain


def _may_be_text(file: TextFile) -> bool:
    """A corpus's files have all sorts of names, such as `wiki_00` and `news.en`."""
    if file.path.suffix.lower() == ".zip" and not file.options.as_corpus:
        return False
    if file.suffix in _KNOWN_SUFFIXES:
        return True
    return file.options.as_corpus and file.suffix not in _ASSET_SUFFIXES and "\0" not in file.head


def _folder(folder: Path, options: TextOptions) -> list[tuple[TextFile, ModuleType]]:
    if all((folder / name).is_file() for name in ("corpus.jsonl", "queries.jsonl")):
        return [(TextFile(folder / "corpus.jsonl", options), json_records)]  # a BEIR folder
    files = [TextFile(p, options, p.relative_to(folder).as_posix()) for p in visible_files(folder)]
    found = []
    reason = ""
    for file in filter(_may_be_text, files):
        try:
            format_ = _format(file)
            if format_ in WITH_FIELDS:
                next(format_.documents(file), None)  # finds the fields, or fails to
            found.append((file, format_))
        except InputError as error:
            # Beside documents, these often hold settings or figures, in any dialect.
            is_doubtful = file.suffix in (".json", *table.SUFFIXES)
            if not (is_doubtful or isinstance(error, UnknownLayoutError)):
                raise
            reason = reason or f". {error}"
    data = [entry for entry in found if not _ABOUT_THE_DATA.match(entry[0].path.name)]
    if data and all(format_ in (*WITH_FIELDS, *TAGGED) for _, format_ in data):
        found = data
    read = {file.path for file, _ in found}
    if skipped := [file.inner_path for file in files if file.path not in read]:
        message = f"{folder}: skipped {_summary(skipped)}{reason}"
        if not found:
            raise InputError(f"no text was found in {message}")
        warn(message)
    return found


def _summary(names: list[str]) -> str:
    """List the files. Of many, name one with each suffix, so that no kind goes unnoticed."""
    if len(names) <= _MOST_NAMED:
        return ", ".join(names)
    kinds: dict[str, list[str]] = {}
    for name in names:
        kinds.setdefault(Path(name).suffix.lower(), []).append(name)
    parts = [
        f"{first} and {len(others):,} more like it" if others else first
        for first, *others in sorted(kinds.values(), key=len, reverse=True)
    ]
    return f"{len(names):,} files: {', '.join(parts[: 3 * _MOST_NAMED])}"
