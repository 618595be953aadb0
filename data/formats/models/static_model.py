"""Static embedding models, as model2vec and sentence-transformers store them."""

import shutil
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from lexspec.data.base.arrays import Floats, row_lengths, unit_rows, with_lengths
from lexspec.data.base.errors import InputError, import_extra, warn
from lexspec.data.downloads.hub import locate_model
from lexspec.data.formats.models.shared_rows import share_rows
from lexspec.data.formats.models.teaching import Teaching
from lexspec.data.storage.folders import copy_model, write_into
from lexspec.data.storage.settings import read_settings, update_settings
from lexspec.data.storage.tensors import read_tensors, tensor_names
from lexspec.data.vectors import Vectors

_TABLE_NAMES = ("embeddings", "embedding.weight")
_WEIGHTS = "model.safetensors"


@dataclass(frozen=True, eq=False)
class StaticModel:
    """`vectors` has a row per token. A token that is a whole word goes by that word, without the
    tokenizer's marks, so that lexicons match it.

    `weights_file` lies in the model's `folder`, and holds `tensors`; `table_name` is the table's.
    """

    folder: Path
    weights_file: Path
    tensors: dict[str, Any]
    metadata: dict[str, str]
    table_name: str
    tokenizer: Any

    @classmethod
    def load(cls, location: str | Path) -> "StaticModel":
        """From `location`, a folder or `hf:OWNER/NAME[@REVISION]`."""
        folder = locate_model(location).path
        found = static_weights(folder)
        if found:
            return cls._read(folder, found[0])
        if _with_tokenizers(folder):
            raise InputError(
                f"{location} is not a static model; distill one from it with model2vec"
            )
        raise InputError(f"{location} is a folder, but has no {_WEIGHTS} with a tokenizer.json")

    @classmethod
    def _read(cls, folder: Path, weights_file: Path) -> "StaticModel":
        tensors, metadata = read_tensors(weights_file)
        if "embeddings.indices" in tensors:
            raise InputError(f"{folder} is a sparse model, and lexspec takes only dense ones")
        table_name = next(name for name in _TABLE_NAMES if name in tensors)
        tokenizer = _read_tokenizer(weights_file.with_name("tokenizer.json"))
        count, needed = len(tensors.get("mapping", tensors[table_name])), tokenizer.get_vocab_size()
        if count < needed:
            raise InputError(f"{weights_file} has {count:,} rows for {needed:,} tokens")
        return cls(folder, weights_file, tensors, metadata, table_name, tokenizer)

    @property
    def rows(self) -> Floats:
        """Each token's row, as stored. Tokens that share one get their own, since they may part."""
        return np.asarray(self.tensors[self.table_name][self.tensors.get("mapping", slice(None))])

    @cached_property
    def vectors(self) -> Vectors:
        rows = self.rows
        return Vectors(_token_words(self.tokenizer, len(rows)), rows)

    def save(self, vectors: Vectors, folder: str | Path) -> None:
        """Write into `folder` a copy that has the directions of `vectors`. Lengths stay: they weigh
        the tokens in a sentence. So do the table's number type and every other module.

        The folder is new, empty, an earlier output, or the model's own.
        """
        Path(folder).parent.mkdir(parents=True, exist_ok=True)
        with write_into(Path(folder), self.folder) as staged:
            self.fill(vectors, staged)

    def fill(self, vectors: Vectors, folder: Path) -> None:
        """What `save` writes for `vectors`, into an empty `folder`."""
        if vectors.words != self.vectors.words or vectors.dim != self.vectors.dim:
            raise InputError("a static model must keep all of its tokens and dimensions")
        tables = static_weights(self.folder)
        copy_model(self.folder, folder, tables)
        self._write_directions(vectors.matrix, folder)
        for path in tables:
            if path != self.weights_file:
                route = self._read(self.folder, path)
                route._write_directions(self._same_moves(vectors, route), folder)
        for path in set(_with_tokenizers(self.folder)) - set(tables):
            warn(f"{path.parent} is not a static table, and stays as it was")
        if (earlier := Teaching.read(self.folder)) != Teaching():
            replace(earlier, trained=True).write(folder)

    def _same_moves(self, after: Vectors, route: "StaticModel") -> Floats:
        """A router's tables share one space, so a token moves alike for queries and documents."""
        if route.vectors.dim != after.dim:
            raise InputError(f"{route.weights_file} and {self.weights_file} differ in dimensions")
        rows = np.array([after.index.get(word, -1) for word in route.vectors.words])
        moves = unit_rows(after.matrix) - unit_rows(self.vectors.matrix)
        return np.asarray(unit_rows(route.vectors.matrix) + moves[rows] * (rows >= 0)[:, None])

    def _write_directions(self, directions: Floats, folder: Path) -> None:
        table = with_lengths(directions, row_lengths(self.vectors.matrix))
        rows = _as_type(table, self.tensors[self.table_name].dtype)
        self.write(folder, rows, self.tensors.get("weights"), self.tokenizer)

    def write(self, folder: Path, rows: Floats, weights: Floats | None, tokenizer: Any) -> None:
        """Give the copy of this model in `folder` other `rows` and `weights`, one for each token of
        `tokenizer`. Tokens that shared a row go on sharing it if they still agree."""
        from safetensors.numpy import save_file

        target = folder / self.weights_file.relative_to(self.folder)
        tensors = {**self.tensors, self.table_name: rows}
        if weights is not None:
            tensors["weights"] = weights
        if "mapping" in tensors:
            kept = tensors["mapping"][: len(rows)]
            old_rows = np.append(kept, kept.max() + 1 + np.arange(len(rows) - len(kept)))
            mapping, leaders = share_rows(rows.astype(np.float32), old_rows, old_rows.max() + 1)
            tensors |= {
                "mapping": mapping,
                self.table_name: rows[leaders] * (leaders >= 0)[:, None],
            }
        save_file(tensors, target, metadata=self.metadata or None)
        tokenizer_file, config = target.with_name("tokenizer.json"), target.with_name("config.json")
        shutil.copymode(tokenizer_file, target)  # safetensors makes it private
        if tokenizer.to_str() != _read_tokenizer(tokenizer_file).to_str():
            tokenizer.save(str(tokenizer_file), pretty=False)
        stated = read_settings(config, {})
        facts = {
            "embedding_dtype": rows.dtype.name,
            "vocabulary_quantization": len(tensors[self.table_name]),
        }
        update_settings(config, {key: value for key, value in facts.items() if stated.get(key)})


def _with_tokenizers(folder: Path) -> list[Path]:
    """The weights of each module that reads text. A whole model inside `folder` is no module."""
    found = [folder / _WEIGHTS]
    if not (folder / "tokenizer.json").is_file():
        inner = [*folder.glob(f"[!.]*/{_WEIGHTS}"), *folder.glob(f"[!.]*/*/{_WEIGHTS}")]
        found = sorted(path for path in inner if not path.with_name("modules.json").exists())
    return [path for path in found if path.is_file() and path.with_name("tokenizer.json").is_file()]


def static_weights(folder: Path) -> list[Path]:
    """The files in a model's `folder` that hold a table of tokens: one, or one for each route."""
    found = _with_tokenizers(folder)
    return [path for path in found if not set(_TABLE_NAMES).isdisjoint(tensor_names(path))]


def _as_type(table: Floats, kind: np.dtype[Any]) -> Any:
    if kind.kind == "i":
        # There is no scale to adjust, so a row that no longer fits shrinks until it does.
        most = np.iinfo(kind).max
        table = np.rint(table * (most / np.maximum(np.abs(table).max(axis=1, keepdims=True), most)))
    return table.astype(kind, copy=False)


def _read_tokenizer(path: Path) -> Any:
    tokenizers = import_extra("tokenizers", "static")
    try:
        tokenizer = tokenizers.Tokenizer.from_file(str(path))
    except Exception as error:  # the library raises the base class
        raise InputError(f"cannot read {path}: {error}") from error
    tokenizer.no_padding()
    return tokenizer


def _token_words(tokenizer: Any, count: int) -> list[str]:
    tokens = [tokenizer.id_to_token(row) or f"[unused row {row}]" for row in range(count)]
    texts = [token.lstrip("▁Ġ") if token.isascii() or token[0] != "Ġ" else "" for token in tokens]
    texts = [text or tokenizer.decode([row]).strip() for row, text in enumerate(texts)]
    # Encoded after another word, since many tokenizers mark the space before a word.
    before = len(tokenizer.encode("a", add_special_tokens=False).ids)
    encoded = tokenizer.encode_batch([f"a {text}" for text in texts], add_special_tokens=False)
    return [
        text if encoding.ids[before:] == [row] else f"<piece {row}: {token}>"
        for row, (token, text, encoding) in enumerate(zip(tokens, texts, encoded, strict=True))
    ]
