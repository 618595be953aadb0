"""`lexspec inspect`: how a file is read, with counts and its first pairs or words."""

import re
import warnings
from argparse import Namespace
from pathlib import Path
from typing import Any

from lexspec.data import InputError, Lexicon
from lexspec.data.base.errors import UsageError
from lexspec.data.base.messages import printable
from lexspec.data.formats.rated_pairs import read_rated_file
from lexspec.data.formats.sheets.names import role_of
from lexspec.data.formats.vectors.text import HEADER, NUMBER
from lexspec.data.loading import VECTOR_NAMES, lexicon_parts, load_vectors
from lexspec.data.storage.source import open_source
from lexspec.data.words.relations import RELATIONS, SYNONYM_LIKE
from lexspec.pipeline.commands.terminal import print_json

_SHOWN = 5
_VECTOR_SUFFIXES = (".bin", ".vec", ".npz", ".npy", ".safetensors", ".kv", ".model")


def main(options: Namespace) -> None:
    """Describe each file in `options`. A lexicon without a flag is read as `--synonyms` would."""
    plain: dict[str, list[str]] = {"lexicon": [], "rated": [], "vectors": []}
    for source in options.arguments:
        plain[_kind(source, options)].append(source)
    lexicons = {
        "synonyms": [*plain["lexicon"], *options.synonyms],
        "antonyms": options.antonyms,
        "relations": options.relations,
    }
    if not options.arguments and not any(lexicons.values()):
        raise UsageError("expected a file: a lexicon, rated pairs or vectors")
    if options.limit is not None and not plain["vectors"]:
        raise UsageError("--limit is for vectors; if the file holds them, say --layout vectors")
    if options.columns and not plain["rated"] and not any(lexicons.values()):
        raise UsageError("--columns is for tables, not for vectors")
    found = [_vectors(source, options) for source in plain["vectors"]]
    found += [_rated(source, options) for source in plain["rated"]]
    if any(lexicons.values()):
        parts = lexicon_parts(
            **lexicons, encoding=options.encoding, layout=options.layout, columns=options.columns
        )
        found += [_lexicon(source, lexicon) for source, lexicon in parts]
    if options.json:
        print_json(found[0] if len(found) == 1 else found)
    else:
        print(printable("\n\n".join(map(_text, found))))


def _kind(source: str, options: Namespace) -> str:
    """The user's word, or else what the file reads as; `--layout` settles a wrong guess."""
    if options.layout:
        return str(options.layout) if options.layout in ("rated", "vectors") else "lexicon"
    if _holds_vectors(source):
        return "vectors"
    if re.search(r"\bscore\s*=", options.columns or ""):
        return "rated"
    try:
        with warnings.catch_warnings(action="ignore"):
            rated = read_rated_file(Path(source), options.encoding, columns=options.columns)
    except InputError:
        return "lexicon"
    # `Word,Synonym,Score` is a lexicon with weights, and `Word 1,Word 2,Score` a benchmark.
    roles = set(map(role_of, rated.heading))
    return "lexicon" if roles & {*RELATIONS, "short", "expansion"} else "rated"


def _holds_vectors(location: str) -> bool:
    if location in VECTOR_NAMES or location.startswith("hf:") or Path(location).is_dir():
        return True
    with open_source(location) as source:
        head = source.peek(1 << 16)
    last_fields = head.lstrip().partition(b"\n")[0].split()[1:][-2:]
    numbers = len(last_fields) == 2 and all(map(NUMBER.fullmatch, last_fields))
    return source.suffix in _VECTOR_SUFFIXES or bool(HEADER.match(head)) or numbers


def _vectors(source: str, options: Namespace) -> dict[str, Any]:
    vectors = load_vectors(
        source, limit=options.limit, encoding=options.encoding, trust_pickle=options.trust_pickle
    )
    return {
        "file": source,
        "kind": "vectors",
        "reading": f"{source}: vectors of {len(vectors):,} words in {vectors.dim} dimensions",
        "words": len(vectors),
        "dimensions": vectors.dim,
        "zero_vectors": int((~vectors.matrix.any(axis=1)).sum()),
        "first": vectors.words[: 2 * _SHOWN],
    }


def _rated(source: str, options: Namespace) -> dict[str, Any]:
    rated = read_rated_file(Path(source), options.encoding, columns=options.columns)
    first = zip(rated.pairs[:_SHOWN], rated.ratings[:_SHOWN].tolist(), strict=True)
    return {
        "file": source,
        "kind": "rated pairs",
        "reading": rated.reading,
        "pairs": len(rated.pairs),
        "lowest": float(rated.ratings.min()),
        "highest": float(rated.ratings.max()),
        "first": [[*pair, rating] for pair, rating in first],
    }


def _lexicon(source: str, lexicon: Lexicon) -> dict[str, Any]:
    pairs = {relation: lexicon.index_pairs(relation) for relation in lexicon.relations}
    pairs = {relation: found for relation, found in pairs.items() if len(found)}
    return {
        "file": source,
        "kind": "lexicon",
        "reading": lexicon.reading,
        "words": len(lexicon.words),
        "pairs": {relation: len(found) for relation, found in pairs.items()},
        "one_way": int(lexicon.one_way.nnz),
        "both_signs": int((lexicon.union(SYNONYM_LIKE) * lexicon.antonyms).nnz) // 2,
        "first": {
            relation: [[lexicon.words[a], lexicon.words[b]] for a, b in found[:_SHOWN].tolist()]
            for relation, found in pairs.items()
        },
    }


def _text(found: dict[str, Any]) -> str:
    lines = []
    if found["kind"] == "vectors":
        lines.append(f"first words: {', '.join(map(repr, found['first']))}")
        lines.append(f"zero vectors: {found['zero_vectors']:,}")
    elif found["kind"] == "rated pairs":
        lines.append(f"ratings from {found['lowest']:g} to {found['highest']:g}")
        lines += [f"  {left} | {right} | {rating:g}" for left, right, rating in found["first"]]
    else:
        lines.append(f"words: {found['words']:,}")
        for relation, count in found["pairs"].items():
            lines.append(f"{relation} pairs: {count:,}")
            lines += [f"  {left} | {right}" for left, right in found["first"][relation]]
        if found["one_way"]:
            lines.append(f"given only by a one-way rule: {found['one_way']:,}")
        if found["both_signs"]:
            lines.append(f"listed with both signs, so antonyms: {found['both_signs']:,}")
    return "\n".join([found["reading"], *lines])
