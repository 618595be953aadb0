"""Keeping a spaCy pipeline's predictions when its vectors change.

A trained component reads a word's vector v only as W v, through a layer named `static_vectors`.
So each row of the table gets those products as extra columns, scaled down until no cosine notices
them, and each layer gets weights that pick its own columns and scale them back. The scale is a
power of two, which loses no bits.
"""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from lexspec.data.base.arrays import Floats, row_lengths
from lexspec.data.base.errors import InputError, import_extra

_LAYER = "static_vectors"
# The extra columns' length over the row's. Cosines change by about its square.
_RELATIVE_LENGTH = 2.0**-10


@dataclass(frozen=True, eq=False)
class VectorReaders:
    """The components of the pipeline in `folder` that read its vector table.

    `files` has each one's model as thinc stores it, `weights` stacks the W of every layer that
    reads the table, and `sample` has some of the table's rows.
    """

    folder: Path
    files: dict[Path, dict[str, Any]]
    weights: Floats
    sample: Floats

    @classmethod
    def find(cls, folder: Path, sample: Floats) -> "VectorReaders":
        """Find them in the pipeline's `folder`, given a `sample` of its table."""
        srsly = import_extra("srsly", "spacy")

        width = sample.shape[1]
        files = {}
        weights = [np.zeros((0, width), np.float32)]
        for path in sorted(folder.glob("[!.]*/model")):
            content = path.read_bytes() if path.is_file() else b""
            if _LAYER.encode() not in content:
                continue
            model = srsly.msgpack_loads(content)
            for _, parameters in _layers(model):
                if parameters["W"].shape[1] != width:
                    raise InputError(f"{path} was trained on vectors of another width than {width}")
                files[path] = model
                weights.append(parameters["W"])
        return cls(folder, files, np.vstack(weights), sample)

    @property
    def names(self) -> list[str]:
        return [path.parent.name for path in self.files]

    @property
    def width(self) -> int:
        """The number of extra columns: the layers' products, or the old vector if that is
        shorter."""
        return int(min(self.weights.shape))

    @cached_property
    def _basis(self) -> Floats:
        products, inputs = self.weights.shape
        return self.weights if products <= inputs else np.eye(inputs, dtype=np.float32)

    @cached_property
    def _scale(self) -> np.float32:
        lengths = row_lengths(self.sample)
        stretches = row_lengths(self.sample @ self._basis.T) / np.where(lengths > 0, lengths, 1)
        return np.float32(_RELATIVE_LENGTH / 2 ** np.ceil(np.log2(stretches.max() or 1)))

    def columns(self, old: Floats) -> Floats:
        """The extra columns for rows that were `old`."""
        return np.asarray(old @ self._basis.T * self._scale)

    def write(self, folder: Path, dim: int) -> None:
        """Write the components into `folder`, for extra columns that follow `dim` others."""
        srsly = import_extra("srsly", "spacy")

        picks = (
            np.eye(self.width, dtype=np.float32) if self._basis is self.weights else self.weights
        )
        remaining = np.pad(picks / self._scale, ((0, 0), (dim, 0)))
        for path, model in self.files.items():
            for node, parameters in _layers(model):
                parameters["W"], remaining = np.split(remaining, [len(parameters["W"])])
                node["dims"]["nM"] = dim + self.width
            (folder / path.relative_to(self.folder)).write_bytes(srsly.msgpack_dumps(model))


def _layers(model: dict[str, Any]) -> list[tuple[dict[str, Any], dict[str, Any]]]:
    """Each trained layer that reads the table, as its description and its parameters."""
    layers = zip(model["nodes"], model["params"], strict=True)
    return [(node, p) for node, p in layers if node["name"] == _LAYER and p.get("W") is not None]
