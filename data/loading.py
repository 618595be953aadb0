"""Vectors, lexicons and corpora, by name or from a user's files."""

from collections.abc import Collection, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import reduce
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from lexspec.data.base.errors import InputError, unknown_name
from lexspec.data.downloads.catalog import fetch
from lexspec.data.formats.lexicons.reading import read_lexicons
from lexspec.data.formats.sheets.columns import ColumnChoice
from lexspec.data.formats.vectors.reading import is_static_model, read_vectors
from lexspec.data.formats.vectors.streaming import open_vectors
from lexspec.data.lexicon import Lexicon
from lexspec.data.lexicons.named import named_lexicon
from lexspec.data.starter import VECTORS_PATH, gensim_file, starter_vectors
from lexspec.data.vectors import Vectors

Paths: TypeAlias = str | Path | Sequence[str | Path]

VECTOR_NAMES = ("starter", "google_news")
_CORPUS_FILES = {"text8": "text8/text8.gz", "ukwac": "ukwac/corpus"}


def vectors_location(source: str | Path) -> str | Path:
    """The file behind a catalog name; any other source as it is."""
    if source == "starter":
        return VECTORS_PATH
    if source == "google_news":
        return fetch("google_news/word2vec-google-news-300.gz")
    if isinstance(source, str) and source.isidentifier() and not Path(source).exists():
        raise InputError(f"no such file, and {unknown_name('vector set', source, VECTOR_NAMES)}")
    return source


def load_vectors(
    source: str | Path,
    *,
    limit: int | None = None,
    keep: Collection[str] | None = None,
    encoding: str = "utf-8",
    trust_pickle: bool = False,
) -> Vectors:
    """The vectors at `source`: `starter`, `google_news`, a file, a folder, or `hf:owner/name`.

    Only the first `limit` vectors are read, and of those only the words in `keep` are stored.
    Text is in `encoding`. gensim's own files are pickles, which need `trust_pickle`.
    """
    _check_limit(limit)
    if source != "starter":
        location = vectors_location(source)
        return read_vectors(
            location, limit=limit, keep=keep, encoding=encoding, trust_pickle=trust_pickle
        )
    vectors = starter_vectors()
    if limit is None and keep is None:
        return vectors
    rows = [row for row, word in enumerate(vectors.words[:limit]) if keep is None or word in keep]
    return vectors.take(np.array(rows, np.int64))


def streamed_vectors(source: str, output: Path, **reading: Any) -> AbstractContextManager[Vectors]:
    """As `load_vectors(source, **reading)` for work that ends at `output`, but a large file's
    matrix stays on disk."""
    if source == "starter" or is_static_model(location := vectors_location(source)):
        return nullcontext(load_vectors(source, **reading))
    _check_limit(reading.get("limit"))
    return open_vectors(location, output, **reading)


def _check_limit(limit: int | None) -> None:
    if limit is not None and limit < 1:
        raise InputError(f"the limit must be at least 1, not {limit}")


def corpus_path(name: str) -> Path:
    if name == "sample":
        return gensim_file("lee_background.cor")
    if name not in _CORPUS_FILES:
        raise unknown_name("corpus", name, ("sample", *_CORPUS_FILES))
    return fetch(_CORPUS_FILES[name])


def lexicon_parts(
    name: str | None = None,
    *,
    synonyms: Paths = (),
    antonyms: Paths = (),
    relations: Paths = (),
    language: str = "eng",
    encoding: str = "utf-8",
    layout: str | None = None,
    columns: ColumnChoice | None = None,
) -> list[tuple[str, Lexicon]]:
    """Each source's lexicon, under the name that reports use for it.

    `load_lexicon` explains `name`, `synonyms`, `antonyms`, `relations`, `language`, `encoding`,
    `layout` and `columns`.
    """
    files = [
        (path, relation)
        for relation, paths in (("synonym", synonyms), ("antonym", antonyms), (None, relations))
        for path in ([paths] if isinstance(paths, str | Path) else paths)
    ]
    lexicons = read_lexicons(files, encoding, layout=layout, columns=columns)
    parts = [(str(path), lexicon) for (path, _), lexicon in zip(files, lexicons, strict=True)]
    if name in (None, "none"):
        return parts
    return [(f"lexicon {name}", named_lexicon(str(name), language)), *parts]


def merged(parts: Sequence[tuple[str, Lexicon]]) -> Lexicon:
    return reduce(Lexicon.merge, (part for _, part in parts)) if parts else named_lexicon("none")


def load_lexicon(
    name: str | None = None,
    *,
    synonyms: Paths = (),
    antonyms: Paths = (),
    relations: Paths = (),
    language: str = "eng",
    encoding: str = "utf-8",
    layout: str | None = None,
    columns: ColumnChoice | None = None,
) -> Lexicon:
    """The lexicon called `name`, the given files, or both together; with neither, `wordnet`.

    `synonyms` and `antonyms` are files of such pairs, and `relations` are files that name their
    own: tables with a relation column, thesauri, or WN-LMF. `language` is `wordnet`'s, as an ISO
    639-3 code, and `encoding` is the files'. `layout` (`lists`, `groups` or a format's name) and
    `columns` (`word=A,synonym=B,antonym=C`, or a mapping) override how the files are read, which
    the result's `reading` tells. In `columns`, `split=no` or `split=;` says how cells list terms,
    `group=A,word=B` groups rows by an id, and `relation=hypernym` says what a plain file holds.
    """
    name = name or (None if synonyms or antonyms or relations else "wordnet")
    files = {"synonyms": synonyms, "antonyms": antonyms, "relations": relations}
    return merged(
        lexicon_parts(
            name, **files, language=language, encoding=encoding, layout=layout, columns=columns
        )
    )
