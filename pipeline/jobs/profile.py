"""Which shipped hyperparameters suit a lexicon. Its content decides, never its name."""

from collections.abc import Collection
from functools import lru_cache

from lexspec.data import InputError, Lexicon
from lexspec.data.lexicons.named import LEXICON_FILES
from lexspec.data.loading import lexicon_parts
from lexspec.pipeline.jobs.checksums import checksum
from lexspec.pipeline.jobs.groups import Files, LexiconConfig

# Ω is two plain lists, like a user's own, and is known by the size of its antonym matrix.
_OMEGA_ANTONYMS = 408_326
_ONLY_IN_WORDNETS = {"transitive_hypernym", "derivation"}


def _by_relations(relations: Collection[str]) -> str:
    if not _ONLY_IN_WORDNETS.issubset(relations):
        return "custom" if relations else "none"
    if "indirect_antonym" not in relations:
        return "omega_partial"
    return "extended" if set(LEXICON_FILES["extended"]).issubset(relations) else "wordnet"


def profile_of(lexicon: Lexicon) -> str:
    """Return the kind of `lexicon`, as the key under `tuned` in a model's file."""
    found = _by_relations(lexicon.relations)
    is_omega = found == "custom" and lexicon.strengths("antonym").nnz == _OMEGA_ANTONYMS
    return "omega" if is_omega else found


def profile_of_sources(named: LexiconConfig, files: Files) -> str:
    """As `profile_of`, from a lexicon's name and `files`, without downloading it."""
    if named.flat:
        return "custom"
    if named.name == "omega" and not files.lexicons:
        return "omega"
    relations = {*LEXICON_FILES[named.name]}
    if named.name in ("wordnet", "wordnet_parts", "extended", "omega_partial"):
        relations |= _ONLY_IN_WORDNETS
    if named.name in ("wordnet", "wordnet_parts", "extended"):
        relations.add("indirect_antonym")
    return _by_relations(relations.union(*(part.relations for _, part in own_lexicons(files))))


def own_lexicons(files: Files) -> list[tuple[str, Lexicon]]:
    """Read the user's lexicon `files`. The jobs of a sweep share one reading."""
    if not files.lexicons and (files.layout or files.columns):
        raise InputError("--layout and --columns describe a lexicon file, and none is given")
    return _read(files, tuple(map(checksum, files.lexicons)))


@lru_cache(maxsize=1)
def _read(files: Files, checksums: tuple[str, ...]) -> list[tuple[str, Lexicon]]:
    return lexicon_parts(
        synonyms=files.synonyms,
        antonyms=files.antonyms,
        relations=files.relations,
        encoding=files.encoding,
        layout=files.layout,
        columns=files.columns,
    )
