"""What the commands make of their arguments."""

import re
from argparse import Namespace
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

from lexspec.data import Lexicon, Vectors
from lexspec.data.base.errors import UsageError
from lexspec.data.base.messages import say
from lexspec.data.base.settings import field_names
from lexspec.data.formats.texts.reading import read_documents
from lexspec.data.loading import load_lexicon, load_vectors
from lexspec.pipeline.jobs.groups import Files

_OVERRIDE = re.compile(r"(\+{0,2}(hydra/\w+|[\w.@]+)=.*|~[\w.]+)", re.DOTALL)


def split_arguments(
    options: Namespace, least: int, most: int | None, usage: str
) -> tuple[list[str], list[str]]:
    """Return the plain arguments and the overrides. There must be `least` to `most` plain ones. An
    existing path is plain even if it holds `=`."""
    plain: list[str] = []
    overrides: list[str] = []
    for argument in options.arguments:
        is_override = _OVERRIDE.fullmatch(argument) and not Path(argument[:255]).exists()
        (overrides if is_override else plain).append(argument)
    if len(plain) < least or (most is not None and len(plain) > most):
        raise UsageError(f"expected {usage}" + (f", and found {plain}" if plain else ""))
    return plain, overrides


def plain_arguments(options: Namespace, least: int, most: int | None, usage: str) -> list[str]:
    plain, overrides = split_arguments(options, least, most, usage)
    if overrides:
        raise UsageError(f"this command takes no overrides, and {overrides[0]} is no file")
    return plain


def files_of(options: Namespace, **given: Any) -> Files:
    values = {
        name: getattr(options, name) for name in field_names(Files) if hasattr(options, name)
    } | given
    if values.get("config_dir") == "":
        raise UsageError("--config-dir needs a folder")
    values |= {name: tuple(value) for name, value in values.items() if isinstance(value, list)}
    return Files(**values)


def vectors_of(options: Namespace, source: str, keep: Collection[str] | None = None) -> Vectors:
    return load_vectors(
        source,
        limit=options.limit,
        keep=keep,
        encoding=options.encoding,
        trust_pickle=options.trust_pickle,
    )


def listed_lexicon(options: Namespace) -> Lexicon:
    """Read the lexicon files that the flags name, and say how they were read."""
    flags = ("synonyms", "antonyms", "relations", "layout", "columns", "encoding")
    lexicon = load_lexicon(**{flag: getattr(options, flag) for flag in flags})
    say(lexicon.reading)
    return lexicon


def texts_of(options: Namespace, locations: Sequence[str]) -> list[str]:
    """Read the documents at all `locations`, as the flags describe them."""
    if not locations:
        if options.text_field:
            raise UsageError("--text-field describes documents, and none is given")
        return []
    return read_documents(locations, options.encoding, text_field=options.text_field).texts
