"""A static model as an encoder: the mean of a text's token vectors, as its own library takes it."""

import copy
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from lexspec.data.base.arrays import (
    Floats,
    Sparse,
    pair_matrix,
    row_blocks,
    row_lengths,
    unit_rows,
    with_lengths,
)
from lexspec.data.base.errors import InputError
from lexspec.data.encoders.roles import Role, prompt_for
from lexspec.data.formats.models.static_model import StaticModel
from lexspec.data.formats.models.teaching import Teaching
from lexspec.data.storage.folders import copy_model, write_into
from lexspec.data.storage.settings import read_settings
from lexspec.data.vectors import Vectors

_MODEL2VEC_TABLE = "embeddings"
_MODEL2VEC_MAX_LENGTH = 512
_PLAIN_MODULES = {"StaticEmbedding", "Normalize"}


def _modules(folder: Path) -> set[str]:
    return {
        module["type"].rpartition(".")[2] for module in read_settings(folder / "modules.json", [])
    }


def is_plain_table(folder: Path) -> bool:
    """Whether the static model in `folder` has no further module, such as a router."""
    return _modules(folder) <= _PLAIN_MODULES


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class StaticEncoder:
    """`rows` and `weights` are as the file stores them, so a token that is left alone keeps its
    vector to the last bit."""

    source: StaticModel
    tokenizer: Any
    rows: Floats
    weights: Floats | None
    normalize: bool
    max_length: int | None  # in tokens
    prompts: dict[str, str]
    default_prompt_name: str | None
    truncate_dim: int | None
    similarity: str
    teaching: Teaching

    @classmethod
    def load(cls, folder: Path) -> "StaticEncoder":
        """The model2vec or sentence-transformers model in `folder`."""
        source = StaticModel.load(folder)
        modules = _modules(folder)
        if others := modules - _PLAIN_MODULES:
            raise InputError(
                f"{folder} is more than a token table: it has a {min(others)} module. Only a word "
                "method, such as model=hrswe3, can specialize it"
            )
        rows = source.rows
        if source.table_name == _MODEL2VEC_TABLE:
            config = read_settings(folder / "config.json", {})
        else:
            config = {"max_length": (source.tokenizer.truncation or {}).get("max_length")}
        settings = read_settings(folder / "config_sentence_transformers.json", {})
        return cls(
            source=source,
            tokenizer=source.tokenizer,
            rows=rows if rows.dtype == np.float16 else rows.astype(np.float32, copy=False),
            weights=source.tensors.get("weights"),
            normalize=bool(config.get("normalize", "Normalize" in modules)),
            max_length=config.get("max_length", _MODEL2VEC_MAX_LENGTH),
            prompts=settings.get("prompts") or {},
            default_prompt_name=settings.get("default_prompt_name"),
            truncate_dim=settings.get("truncate_dim"),
            similarity=settings.get("similarity_fn_name") or "cosine",
            teaching=Teaching.read(folder),
        )

    def __repr__(self) -> str:
        return f"StaticEncoder({len(self.rows):,} tokens, {self.dim} dimensions)"

    @property
    def folder(self) -> Path:
        return self.source.folder

    @property
    def dim(self) -> int:
        """The table's width. A model with `truncate_dim` gives shorter vectors."""
        return int(self.rows.shape[1])

    @cached_property
    def matrix(self) -> Floats:
        """Each token's weighted vector. Treat it as read-only."""
        rows = self.rows.astype(np.float32)
        return rows if self.weights is None else rows * self.weights.astype(np.float32)[:, None]

    @cached_property
    def max_characters(self) -> int | None:
        """model2vec cuts a text here before it tokenizes: `max_length` tokens of median length."""
        if self.source.table_name != _MODEL2VEC_TABLE or self.max_length is None:
            return None
        return self.max_length * int(np.median(list(map(len, self.tokenizer.get_vocab()))))

    @cached_property
    def _skipped_token(self) -> int | None:
        """model2vec leaves the unknown token out of the mean, and sentence-transformers doesn't."""
        if self.source.table_name != _MODEL2VEC_TABLE:
            return None
        model = json.loads(self.tokenizer.to_str())["model"]
        name = model.get("unk_token")
        return self.tokenizer.token_to_id(name) if name else model.get("unk_id")  # type: ignore[no-any-return]

    def bags(self, texts: Sequence[str]) -> Sparse:
        """How often each of the `texts` holds each token."""
        found: list[list[int]] = []
        for block in row_blocks(len(texts), 4096):
            cut = [text[: self.max_characters] for text in texts[block]]
            encoded = self.tokenizer.encode_batch_fast(cut, add_special_tokens=False)
            found += [encoding.ids[: self.max_length] for encoding in encoded]
        tokens = np.fromiter(chain.from_iterable(found), np.int32)
        owners = np.repeat(np.arange(len(texts)), [len(ids) for ids in found])
        known = tokens != self._skipped_token
        return pair_matrix(owners[known], tokens[known], (len(texts), len(self.rows)))

    def encode(self, texts: Sequence[str]) -> Floats:
        """A float32 row for each of the `texts`."""
        return self.encode_as(texts, None)

    def encode_as(self, texts: Sequence[str], role: Role | None) -> Floats:
        """As `encode`, for `texts` that have the `role` of queries or of documents."""
        prompt = prompt_for(role, self.prompts, self.default_prompt_name)
        bags = self.bags([prompt + text for text in texts])
        sums = np.asarray(bags @ self.matrix)
        counts = np.maximum(bags.sum(axis=1), 1)[:, None]
        return (unit_rows(sums) if self.normalize else sums / counts)[:, : self.truncate_dim]

    @cached_property
    def table(self) -> Vectors:
        """The rows as a word method sees them: a token that is a whole word goes by that word."""
        words = self.source.vectors.words
        added = [f"<added {row}>" for row in range(len(words), len(self.rows))]
        return Vectors(words + added, self.rows)

    def with_table(self, vectors: Vectors) -> "StaticEncoder":
        """A copy with the directions of `vectors`. Lengths stay: they weigh a text's tokens."""
        if vectors.words != self.table.words or vectors.dim != self.dim:
            raise InputError("a static model must keep all of its tokens and dimensions")
        rows = with_lengths(vectors.matrix, row_lengths(self.table.matrix))
        teaching = replace(self.teaching, trained=True)
        return replace(self, rows=rows.astype(self.rows.dtype), teaching=teaching)

    def with_tokenizer(self, change: Callable[[Any], Any]) -> "StaticEncoder":
        """A copy that reads text with what `change` makes of a copy of its tokenizer."""
        return replace(self, tokenizer=change(copy.deepcopy(self.tokenizer)))

    def with_record(self, record: Mapping[str, Any], summary: str) -> "StaticEncoder":
        """A copy that is saved with `record`, as JSON, and with `summary` on its card."""
        return replace(self, teaching=replace(self.teaching, record=record, summary=summary))

    def with_matrix(self, table: Floats, tokenizer: Any = None) -> "StaticEncoder":
        """A copy with another `table` of weighted vectors, which is longer or shorter if
        `tokenizer` adds or drops tokens at the end."""
        kept = min(len(table), len(self.rows))
        added = len(table) - kept
        changed = np.ones(len(table), bool)
        changed[:kept] = (table[:kept] != self.matrix[:kept]).any(axis=1)
        rows = np.pad(self.rows[:kept], ((0, added), (0, 0)))
        rows[changed] = table[changed]
        weights = None if self.weights is None else np.pad(self.weights[:kept], (0, added))
        if weights is not None:
            weights[changed] = 1
        own = self.tokenizer.get_vocab_size(with_added_tokens=False)
        trained = self.teaching.trained or bool(changed[:own].any())
        return replace(
            self,
            rows=rows,
            weights=weights,
            tokenizer=tokenizer or self.tokenizer,
            teaching=replace(self.teaching, trained=trained),
        )

    def save(self, folder: str | Path) -> None:
        """Write the model, laid out as its source was, into `folder`. Others' files there stay."""
        with write_into(Path(folder), self.folder) as staged:
            copy_model(self.folder, staged, [self.source.weights_file])
            # Whole numbers stay so, unless a new row doesn't fit them.
            stored = self.rows.astype(self.source.tensors[self.source.table_name].dtype)
            rows = stored if np.array_equal(stored, self.rows) else self.rows
            self.source.write(staged, rows, self.weights, self.tokenizer)
            self.teaching.write(staged)
