"""Sense vectors in a .npz file, which any reader of word vectors takes as `WORD#SYNSET` rows."""

from pathlib import Path

import numpy as np

from lexspec.data.base.arrays import pair_matrix
from lexspec.data.base.errors import InputError
from lexspec.data.senses.network import SenseGraph
from lexspec.data.senses.vectors import SenseVectors
from lexspec.data.storage.archives import (
    DAMAGE,
    load_archive,
    pack_words,
    save_archive,
    unpack_words,
)
from lexspec.data.storage.files import check_writable

FORMAT_VERSION = 1
_KIND = "senses"
_TEXTS = ("lemmas", "synsets", "glosses")


def holds_senses(path: str | Path) -> bool:
    if Path(path).suffix != ".npz" or not Path(path).is_file():
        return False
    try:
        with Path(path).open("rb") as file, np.lib.npyio.NpzFile(file) as archive:
            return str(archive["kind"]) == _KIND
    except DAMAGE:  # which the reader of word vectors will explain
        return False


def check_sense_path(path: Path) -> None:
    if path.suffix != ".npz":
        raise InputError(f"cannot write {path}: sense vectors go into a .npz file")
    check_writable(path)


def save_senses(senses: SenseVectors, path: str | Path) -> None:
    """Write `senses` to the .npz file at `path`. For another format, save their `keyed`."""
    check_sense_path(Path(path))
    graph, links = senses.graph, senses.graph.links.tocoo()
    texts = (senses.words, graph.synsets, graph.glosses)
    arrays = {
        **dict(zip(_TEXTS, map(pack_words, texts), strict=True)),
        "packed_words": pack_words(senses.keyed.words),
        "matrix": senses.matrix,
        "shares": senses.shares,
        "starts": graph.starts,
        "link_ends": np.array([links.row, links.col]),
        "link_weights": links.data,
        "link_factor": senses.link_factor,
    }
    save_archive(Path(path), _KIND, FORMAT_VERSION, arrays)


def load_senses(path: str | Path) -> SenseVectors:
    """The sense vectors that `save_senses` or `lexspec senses` wrote at `path`."""
    arrays = load_archive(Path(path), _KIND, FORMAT_VERSION)
    try:
        matrix, shares, starts = arrays["matrix"], arrays["shares"], arrays["starts"]
        words, synsets, glosses = (unpack_words(arrays[name]) for name in _TEXTS)
        left, right = arrays["link_ends"]
        links = pair_matrix(left, right, (len(matrix), len(matrix)), arrays["link_weights"])
        counts = {len(matrix), len(shares), len(synsets), len(glosses), int(starts[-1])}
        if len(counts) > 1 or len(starts) != len(words) + 1 or (np.diff(starts) < 1).any():
            raise ValueError("its arrays differ in length")
        graph = SenseGraph(starts, synsets, glosses, links)
        return SenseVectors(words, graph, matrix, shares, float(arrays["link_factor"]))
    except (KeyError, IndexError, TypeError, ValueError) as error:
        raise InputError(f"{path} is damaged: {error}") from error
