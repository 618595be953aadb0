"""spaCy pipelines, in and out. Only their files are edited, so none of their code is run."""

import json
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from lexspec.data.base.arrays import Floats, Ints, row_blocks, row_lengths, with_lengths
from lexspec.data.base.errors import InputError, import_extra, warn
from lexspec.data.derived.lengths import usual_length
from lexspec.data.downloads.hub import is_on_hub, locate_model
from lexspec.data.formats.models.shared_rows import share_rows
from lexspec.data.formats.models.spacy_components import VectorReaders
from lexspec.data.formats.vector_rows import Rows
from lexspec.data.storage.archives import check_version
from lexspec.data.storage.folders import copy_model, is_same, write_into
from lexspec.data.vectors import Vectors

FORMAT_VERSION = 1

_BLOCK_WORDS = 1 << 15


def pipeline_folder(location: str | Path) -> Path | None:
    """Return the folder of the pipeline at `location`, or None. In an installed package it is one
    level down."""
    folder = locate_model(location).path if is_on_hub(location) else Path(location)
    inner = sorted(folder.glob("*/config.cfg")) if (folder / "__init__.py").is_file() else []
    candidates = [folder, *(config.parent for config in inner)]
    return next(
        (f for f in candidates if (f / "config.cfg").is_file() and (f / "vocab").is_dir()), None
    )


def is_spacy_pipeline(location: str | Path) -> bool:
    """Whether `location`, a path or `hf:OWNER/NAME`, is a spaCy pipeline."""
    return pipeline_folder(location) is not None


def pipeline_language(location: str | Path) -> str | None:
    """spaCy's code, such as `de`, for the language of the pipeline at `location`. None if that is
    no pipeline, or one for any language."""
    folder = pipeline_folder(location)
    if folder is None:
        return None
    with _damage_named(folder):
        language = str(json.loads((folder / "meta.json").read_bytes())["lang"])
    return None if language == "xx" else language


@contextmanager
def _damage_named(folder: Path) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (OSError, EOFError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError(f"cannot read the spaCy pipeline {folder}: {error!r}") from error


def _check_config(path: Path) -> None:
    """Refuse a config.cfg that is cut off, since spaCy could not load a copy of the pipeline."""
    spacy = import_extra("spacy", "spacy")
    try:
        config = spacy.util.load_config(path, interpolate=True)
        # Depending on its version, spaCy ends the file with this section or with the models'.
        if "tokenizer" not in config["initialize"]:
            raise KeyError("initialize.tokenizer")
        for name in config["nlp"]["pipeline"]:
            _check_component(spacy, config["components"][name], path.parent / name)
    except Exception as error:  # the parser raises many kinds
        cause = f"it lacks {error}" if isinstance(error, KeyError) else " ".join(str(error).split())
        raise InputError(f"{path} is cut off or damaged: {cause}") from error


def _check_component(spacy: Any, component: dict[str, Any], folder: Path) -> None:
    """Check a component's settings without building it. Users' own kinds cannot be checked."""
    with suppress(import_extra("catalogue", "spacy").RegistryError):
        spacy.registry.get("factories", component["factory"])
        if (folder / "model").is_file():
            spacy.registry.fill({"model": component["model"]}, validate=True)


@dataclass(frozen=True, eq=False)
class SpacyPipeline:
    """The pipeline in `folder`, with its `meta` data.

    `words` are in the order of their `keys`, which in spaCy's own pipelines is by frequency.
    `rows` gives each a row of `table`, whose first `dim` columns are the vectors.
    """

    folder: Path
    meta: dict[str, Any]
    words: list[str]
    keys: list[int]
    rows: Ints
    dim: int

    @property
    def table(self) -> Floats:
        """Mapped anew for each use, because Windows refuses to replace a file that is mapped."""
        with _damage_named(self.folder):
            table: Floats = np.load(self.folder / "vocab" / "vectors", mmap_mode="r")
        return table

    @classmethod
    def load(cls, location: str | Path) -> "SpacyPipeline":
        """Open the pipeline at `location`, which is a folder or `hf:OWNER/NAME[@REVISION]`."""
        folder = pipeline_folder(location)
        if folder is None:
            raise InputError(f"{location} is not a spaCy pipeline: it has no config.cfg and vocab")
        spacy = import_extra("spacy", "spacy")
        srsly = import_extra("srsly", "spacy")

        _check_config(folder / "config.cfg")
        vocab = folder / "vocab"
        with _damage_named(folder):
            meta = json.loads((folder / "meta.json").read_bytes())
            settings = vocab / "vectors.cfg"
            if settings.is_file() and json.loads(settings.read_bytes()).get("mode") == "floret":
                raise InputError(
                    f"{location} has floret vectors, which belong to character n-grams and not to "
                    "words; give the .vec file that floret wrote instead"
                )
            key_rows = srsly.read_msgpack(vocab / "key2row")
            if not key_rows:
                raise InputError(f"{location} has no word vectors; spaCy's _md and _lg models do")
            strings = spacy.strings.StringStore().from_disk(vocab / "strings.json")
            unnamed = {key for key in key_rows if key not in strings}
            words = [f"<key {key}>" if key in unnamed else strings[key] for key in key_rows]
            rows = np.fromiter(key_rows.values(), np.int64)
            table = np.load(vocab / "vectors", mmap_mode="r")
            if table.ndim != 2 or rows.min() < 0 or rows.max() >= len(table):
                raise InputError(f"{vocab}: key2row does not fit vectors of shape {table.shape}")
            ours = meta.get("lexspec", {})
            check_version(folder, ours.get("version", 0), FORMAT_VERSION)
            # If someone has replaced the vectors since, the recorded dimension no longer applies.
            dim = ours["dimensions"] if ours.get("width") == table.shape[1] else table.shape[1]
        return cls(folder, meta, words, list(key_rows), rows, dim)

    def read(self, limit: int | None = None, keep: Collection[str] | None = None) -> Vectors:
        """The first `limit` vectors, and of those only the words in `keep`. Words that share a row
        each get a copy of it."""
        found = Rows(str(self.folder), limit, keep)
        for block in row_blocks(len(self.words[:limit]), _BLOCK_WORDS):
            found.add(self.words[block], self.table[self.rows[block], : self.dim])
        return found.vectors()

    def save(self, vectors: Vectors, folder: str | Path) -> None:
        """Write into `folder` the same pipeline with the directions of `vectors`, which may have
        new words after the pipeline's. Lengths stay: they weigh the words in `Doc.vector`.

        The folder is new, empty, an earlier output, or the pipeline's own.
        """
        with write_into(Path(folder), self.folder) as staged:
            self.fill(vectors, staged)
        if is_same(Path(folder), self.folder):  # the rows that were loaded no longer fit the table
            vars(self).update(vars(self.load(self.folder)))

    def fill(self, vectors: Vectors, folder: Path) -> None:
        """Write the pipeline with `vectors` into an empty `folder`."""
        srsly = import_extra("srsly", "spacy")

        count = len(self.words)
        if vectors.words[:count] != self.words:
            raise InputError("a spaCy pipeline must keep all of its words, in their order")
        with _damage_named(self.folder):
            readers = VectorReaders.find(self.folder, self._sample)
        vocab = folder / "vocab"
        rewritten = [self.folder / "vocab" / "vectors", *readers.files]
        copy_model(self.folder, folder, rewritten)

        rows, leaders = share_rows(vectors.matrix[:count], self.rows, len(self.table))
        added = np.arange(count, len(vectors))
        rows = np.r_[rows, len(leaders) + np.arange(len(added))]
        leaders = np.r_[leaders, added]
        shape = (len(leaders), vectors.dim + readers.width)
        self._write_table(vectors, leaders, readers, shape, vocab / "vectors")
        readers.write(folder, vectors.dim)
        keys = self.keys + _add_strings(vocab / "strings.json", vectors.words[count:])
        srsly.write_msgpack(vocab / "key2row", dict(zip(keys, rows.tolist(), strict=True)))

        sizes = {"vectors": shape[0], "width": shape[1], "keys": len(keys)}
        meta = self.meta | {
            "vectors": self.meta.get("vectors", {}) | sizes,
            "lexspec": {"version": FORMAT_VERSION, "dimensions": vectors.dim, "width": shape[1]},
        }
        srsly.write_json(folder / "meta.json", meta)
        if readers.width:
            warn(
                f"{', '.join(readers.names)} read the vectors. So that their predictions stay, "
                f"spaCy's table now has {readers.width} faint columns after the {vectors.dim}"
            )

    @property
    def _sample(self) -> Floats:
        return np.array(self.table[:: len(self.table) // 10_000 + 1])

    def _write_table(
        self,
        vectors: Vectors,
        leaders: Ints,
        readers: VectorReaders,
        shape: tuple[int, int],
        path: Path,
    ) -> None:
        """Write each row from its word in `leaders`, a block at a time, since a table can be
        gigabytes."""
        usual = usual_length(row_lengths(self._sample[:, : self.dim]))
        with path.open("wb") as file:
            header = {"descr": "<f4", "fortran_order": False, "shape": shape}
            np.lib.format.write_array_header_1_0(file, header)
            for block in row_blocks(len(leaders), _BLOCK_WORDS):
                words = leaders[block]
                known = (words >= 0) & (words < len(self.words))
                # The components saw zeros for a word that is new, and still do.
                old = np.zeros((len(words), self.table.shape[1]), np.float32)
                old[known] = self.table[self.rows[words[known]]]
                lengths = np.where(known, row_lengths(old[:, : self.dim]), usual)
                new = with_lengths(vectors.matrix[words], lengths * (words >= 0))
                file.write(np.hstack([new, readers.columns(old)], dtype="<f4").data)


def _add_strings(path: Path, words: list[str]) -> list[int]:
    """Add `words` to the strings stored at `path`, and return their keys."""
    if not words:
        return []
    from spacy.strings import StringStore

    strings = StringStore().from_disk(path)
    keys = [strings.add(word) for word in words]
    strings.to_disk(path)
    return keys


def write_blank_pipeline(vectors: Vectors, folder: Path, language: str) -> None:
    """Write into `folder` a pipeline with only `vectors` and the tokenizer for `language`."""
    spacy = import_extra("spacy", "spacy")
    try:
        pipeline = spacy.blank(language)
    except ImportError as error:
        raise InputError(f"spaCy has no language {language!r}") from error
    keys = [pipeline.vocab.strings.add(word) for word in vectors.words]
    pipeline.vocab.vectors = spacy.vectors.Vectors(
        strings=pipeline.vocab.strings, data=vectors.matrix, keys=keys, name="lexspec"
    )
    pipeline.to_disk(folder)
