"""Vectors, lexicons and corpora, by name or from a user's files."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from pathlib import Path
from typing import TypeAlias

import numpy as np

from lexspec.data.base.errors import InputError, unknown_name
from lexspec.data.catalog import fetch
from lexspec.data.formats import read_vectors
from lexspec.data.formats.lmf import is_lmf, read_lmf
from lexspec.data.formats.word_lists import read_word_list
from lexspec.data.lexicon import Lexicon
from lexspec.data.lexicons.named import named_lexicon
from lexspec.data.starter import VECTORS_PATH, gensim_file, starter_vectors
from lexspec.data.vectors import Vectors

Paths: TypeAlias = str | Path | Sequence[str | Path]

VECTOR_NAMES = ("starter", "google_news")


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
    """`starter`, `google_news`, a file, a static model's folder, or `hf:owner/name`.

    Only the first `limit` vectors are read, and of those only the words in `keep` are stored.
    """
    if limit is not None and limit < 1:
        raise InputError(f"the limit must be at least 1, not {limit}")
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


def corpus_path(name: str) -> Path:
    if name not in ("sample", "text8"):
        raise unknown_name("corpus", name, ("sample", "text8"))
    return gensim_file("lee_background.cor") if name == "sample" else fetch("text8/text8.gz")


def lexicon_parts(
    name: str | None = None,
    *,
    synonyms: Paths = (),
    antonyms: Paths = (),
    relations: Paths = (),
    language: str = "eng",
    encoding: str = "utf-8",
    layout: str | None = None,
    columns: str | Mapping[str, str] | None = None,
) -> list[tuple[str, Lexicon]]:
    """Each source's lexicon, under the name that reports use for it."""
    parts = (
        [] if name in (None, "none") else [(f"lexicon {name}", named_lexicon(str(name), language))]
    )
    for relation, paths in (("synonym", synonyms), ("antonym", antonyms), (None, relations)):
        for path in [paths] if isinstance(paths, str | Path) else paths:
            parts.append((str(path), _read_lexicon(path, relation, encoding)))
    return parts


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
    columns: str | Mapping[str, str] | None = None,
) -> Lexicon:
    """A named lexicon, the given files, or both together; with neither, `wordnet`.

    `relations` are files that name their own relations: tables with a relation column, or WN-LMF.
    """
    name = name or (None if synonyms or antonyms or relations else "wordnet")
    files = {"synonyms": synonyms, "antonyms": antonyms, "relations": relations}
    return merged(
        lexicon_parts(
            name, **files, language=language, encoding=encoding, layout=layout, columns=columns
        )
    )


def _read_lexicon(path: str | Path, relation: str | None, encoding: str) -> Lexicon:
    if is_lmf(path):
        return read_lmf(path).lexicon()
    triples = read_word_list(path, relation, encoding)
    pairs: dict[str, list[tuple[str, str]]] = {}
    for name, left, right in triples:
        pairs.setdefault(name, []).append((left, right))
    return replace(Lexicon.from_pairs(**pairs), pairs_read=len(triples))
