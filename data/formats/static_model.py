"""Static embedding models, as model2vec and sentence-transformers store them."""

import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from lexspec.data.base.arrays import unit_rows
from lexspec.data.base.errors import InputError, import_extra
from lexspec.data.base.hub import HUB_PREFIX as HUB_PREFIX
from lexspec.data.base.hub import locate_model
from lexspec.data.formats.array_vectors import read_tensors
from lexspec.data.vectors import Vectors

_TABLE_NAMES = ("embeddings", "embedding.weight")
_WEIGHTS = "model.safetensors"


@dataclass(frozen=True, eq=False)
class StaticModel:
    """`vectors` has a row per token. A token that is a whole word goes by that word, without the
    tokenizer's marks, so that lexicons match it."""

    folder: Path
    weights_file: Path
    vectors: Vectors
    tensors: dict[str, Any]
    table_name: str

    @classmethod
    def load(cls, location: str | Path) -> "StaticModel":
        name = str(location)
        folder = locate_model(location).path
        found = [*folder.glob(_WEIGHTS), *folder.glob(f"*/{_WEIGHTS}")]
        if not found or not found[0].with_name("tokenizer.json").is_file():
            raise InputError(f"{name} is a folder, but has no {_WEIGHTS} with a tokenizer.json")
        tensors, _ = read_tensors(found[0])
        table_name = next((table for table in _TABLE_NAMES if table in tensors), None)
        if table_name is None:
            raise InputError(f"{name} is not a static model; distill one from it with model2vec")
        table = tensors[table_name]
        if "mapping" in tensors:  # tokens that share a row get their own, since they will part
            table = table[tensors.pop("mapping")]
        words = _token_words(found[0].with_name("tokenizer.json"), len(table))
        return cls(folder, found[0], Vectors(words, table), tensors, table_name)

    def save(self, vectors: Vectors, folder: Path) -> None:
        """Write a copy with new directions. Lengths stay: they weigh the tokens in a sentence."""
        from safetensors.numpy import save_file

        if vectors.words != self.vectors.words or vectors.dim != self.vectors.dim:
            raise InputError("a static model must keep all of its tokens and dimensions")
        lengths = np.linalg.norm(self.vectors.matrix, axis=1, keepdims=True)
        table = unit_rows(vectors.matrix) * lengths
        if self.tensors[self.table_name].dtype == np.float16:
            table = table.astype(np.float16)
        # Exports for other runtimes would still hold the old table.
        skipped = shutil.ignore_patterns(".*", "onnx", "*.onnx", "*.bin", _WEIGHTS)
        shutil.copytree(
            self.folder, folder, ignore=skipped, copy_function=shutil.copyfile, dirs_exist_ok=True
        )
        target = folder / self.weights_file.relative_to(self.folder)
        save_file({**self.tensors, self.table_name: table}, target)


def _token_words(path: Path, count: int) -> list[str]:
    tokenizers = import_extra("tokenizers", "static")
    try:
        tokenizer = tokenizers.Tokenizer.from_file(str(path))
    except Exception as error:  # the library raises the base class
        raise InputError(f"cannot read {path}: {error}") from error
    tokenizer.no_padding()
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
