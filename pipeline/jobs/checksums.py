"""Digests of a job's data."""

import hashlib
from pathlib import Path

from lexspec.data.downloads.catalog import sources
from lexspec.data.downloads.hub import is_on_hub, pinned_name
from lexspec.data.formats.texts.listing import visible_files
from lexspec.data.lexicons.named import LEXICON_FILES
from lexspec.data.loading import corpus_path
from lexspec.data.starter import VECTORS_PATH, WORDNET_PATH
from lexspec.data.storage.files import remembered_digest
from lexspec.data.storage.source import split_member
from lexspec.pipeline.jobs.groups import Files

_DOWNLOADS = {"google_news": "google_news/word2vec-google-news-300.gz", "text8": "text8/text8.gz"}
_MOST_LISTED_FILES = 50


def checksum(location: str | Path) -> str:
    """Return the checksum of the file, folder or catalog entry at `location`. If there is no such
    file, return its name."""
    if location == "starter":
        return checksum(VECTORS_PATH)
    if location == "google_news":
        return sources()[_DOWNLOADS["google_news"]].checksum
    if is_on_hub(location):
        return pinned_name(str(location))
    path, member = split_member(location)
    if path.is_dir():
        digests = [checksum(file) for file in visible_files(path)]
        listed = " ".join(digests)
        if len(digests) > _MOST_LISTED_FILES:
            return f"sha256:{hashlib.sha256(listed.encode()).hexdigest()}"
        return listed
    if not path.is_file():
        return str(location)
    digest = f"sha256:{remembered_digest(path)}"
    return f"{digest}:{member}" if member else digest


def data_checksums(
    files: Files, *, vectors: str, corpus: str | None, lexicon: str, benchmarks: list[str]
) -> dict[str, str]:
    """Return a checksum for each input of a job, without downloading any. `corpus` is None for a
    job that starts from `vectors`."""
    found: dict[str, str] = {}
    if corpus is None:
        found["vectors"] = checksum(files.vectors or vectors)
    elif corpus == "text8" and not files.corpus:
        found["corpus"] = sources()[_DOWNLOADS[corpus]].checksum
    elif not files.corpus:
        found["corpus"] = checksum(corpus_path(corpus))
    if lexicon in ("wordnet", "extended", "omega_partial"):
        found["wordnet"] = checksum(WORDNET_PATH)
    found |= {file: sources()[file].checksum for file in LEXICON_FILES[lexicon].values()}
    given = {kind: getattr(files, kind) for kind in ("synonyms", "antonyms", "relations", "keep")}
    given |= {"corpus": files.corpus if corpus else (), "benchmark": benchmarks}
    for kind, paths in given.items():
        found |= {f"{kind}{number or ''}": checksum(path) for number, path in enumerate(paths)}
    return found
