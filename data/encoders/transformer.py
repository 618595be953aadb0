"""A sentence-transformers model as an encoder, with its own pooling and prompts."""

import contextlib
import copy
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from lexspec.data.base.arrays import Floats, row_blocks
from lexspec.data.base.errors import InputError, import_extra
from lexspec.data.base.progress import progress_bar
from lexspec.data.downloads.hub import add_onnx_export
from lexspec.data.encoders.roles import Role, prompt_for
from lexspec.data.formats.models.teaching import Teaching
from lexspec.data.formats.models.transformer_folder import (
    backend_of,
    copy_transformer,
    modules_in,
    write_tokenizer,
)
from lexspec.data.formats.models.unsupported import REWRITE_INSTEAD, check_dense_encoder
from lexspec.data.storage.folders import write_into

_TEXTS_PER_UPDATE = 256
_WEIGHT_FILES = ("*.safetensors", "*.bin")
_TOKENIZER_FILES = ("tokenizer*.json",)


@contextlib.contextmanager
def _no_library_bars() -> Iterator[None]:
    """transformers draws a bar for each load and save, even into a log."""
    from transformers.utils import logging

    shown = logging.is_progress_bar_enabled()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        if shown:
            logging.enable_progress_bar()


def _stamps(folder: Path, patterns: Sequence[str]) -> dict[Path, tuple[int, int]]:
    """The size and time of the files below `folder` that match one of the `patterns`."""
    found = {path: path.stat() for name in patterns for path in folder.rglob(name)}
    return {path: (status.st_size, status.st_mtime_ns) for path, status in found.items()}


@dataclass(frozen=True, eq=False, repr=False)
class TransformerEncoder:
    """`model` is a `SentenceTransformer`, and `folder` is where it, or its teacher, came from.

    `weight_files` and `tokenizer_files` are the files there that hold those parts of this very
    model, as they were when it was loaded. They are None once that part has changed.
    """

    model: Any
    folder: Path | None = None
    teaching: Teaching = field(default_factory=Teaching)
    weight_files: Mapping[Path, tuple[int, int]] | None = None
    tokenizer_files: Mapping[Path, tuple[int, int]] | None = None

    @classmethod
    def load(cls, folder: Path, device: str = "cpu") -> "TransformerEncoder":
        """The model in `folder`, on `device`. Code that comes with a model is never run."""
        check_dense_encoder(folder)
        library = import_extra("sentence_transformers", "encoders")
        try:
            with _no_library_bars():
                model = library.SentenceTransformer(
                    str(folder), device=device, local_files_only=True
                )
        except Exception as error:  # the library's errors share no base class
            raise InputError(f"sentence-transformers cannot load {folder}: {error}") from error
        files = (_stamps(folder, patterns) for patterns in (_WEIGHT_FILES, _TOKENIZER_FILES))
        return cls(model.eval(), folder, Teaching.read(folder), *files)

    def __repr__(self) -> str:
        return f"TransformerEncoder({self.dim} dimensions)"

    @property
    def dim(self) -> int:
        return int(self.model.get_embedding_dimension())

    @property
    def similarity(self) -> str:
        """The name of the function by which the model ranks documents."""
        return str(self.model.similarity_fn_name)

    @property
    def has_router(self) -> bool:
        """Whether queries and documents may pass through different modules."""
        return any(hasattr(module, "sub_modules") for module in self.model)

    @property
    def tokenizer(self) -> Any:
        """The model's `tokenizers.Tokenizer`, or a router's first. Treat it as read-only."""
        return backend_of(_text_modules(self.model)[0])

    def with_tokenizer(self, change: Callable[[Any], Any]) -> "TransformerEncoder":
        """A copy that shares this model's weights, and reads text with what `change` makes of a
        copy of its `tokenizers.Tokenizer`. A router has one for each route."""
        weights = {
            id(tensor): tensor for tensor in (*self.model.parameters(), *self.model.buffers())
        }
        model = copy.deepcopy(self.model, weights)
        for module in _text_modules(model):
            changed = change(backend_of(module))
            if hasattr(module.tokenizer, "backend_tokenizer"):
                module.tokenizer._tokenizer = changed  # transformers has no public setter
            else:
                module.tokenizer = changed
        return replace(self, model=model, tokenizer_files=None)

    def with_weights(self, model: Any) -> "TransformerEncoder":
        """This encoder around `model`, a trained copy of its own."""
        teaching = replace(self.teaching, trained=True)
        return replace(self, model=model, teaching=teaching, weight_files=None)

    def with_record(self, record: Mapping[str, Any], summary: str) -> "TransformerEncoder":
        """A copy that is saved with `record`, as JSON, and with `summary` on its card."""
        return replace(self, teaching=replace(self.teaching, record=record, summary=summary))

    def prompt(self, role: Role | None) -> str:
        """What the model puts before a text in that `role`."""
        return prompt_for(role, self.model.prompts, self.model.default_prompt_name)

    def encode(self, texts: Sequence[str]) -> Floats:
        """A float32 row for each of the `texts`, under the model's default prompt."""
        return self.encode_as(texts, None)

    def encode_as(self, texts: Sequence[str], role: Role | None) -> Floats:
        """As `encode`, for `texts` that have the `role` of queries or of documents."""
        matrix = np.empty((len(texts), self.dim), np.float32)
        longest_first = np.argsort([-len(text) for text in texts], kind="stable")
        with progress_bar("encoding", len(texts)) as advance:
            for block in row_blocks(len(texts), _TEXTS_PER_UPDATE):
                rows = longest_first[block]
                # Smaller batches of long texts stay in a CPU's cache.
                small = self.model.device.type == "cpu" and len(texts[rows[0]]) > 400
                matrix[rows] = self.model.encode(
                    [texts[row] for row in rows],
                    prompt=self.prompt(role),
                    task=self._task(role),
                    batch_size=4 if small else 32,
                    show_progress_bar=False,
                )
                advance(len(rows))
        return matrix

    def _task(self, role: Role | None) -> Role | None:
        """A router without a default route takes a text without a role as a document."""
        unrouted = any(getattr(module, "default_route", "") is None for module in self.model)
        return role or ("document" if unrouted else None)

    def token_ids(self, texts: Sequence[str], role: Role) -> Iterator[list[int]]:
        """The tokens that the model reads of each of the `texts` in that `role`."""
        for block in row_blocks(len(texts), _TEXTS_PER_UPDATE):
            read = self.model.preprocess(list(texts[block]), prompt=self.prompt(role), task=role)
            if "offsets" in read:  # a static table takes all texts in one row
                rows = read["input_ids"].tensor_split(read["offsets"][1:])
            else:
                masks = read["attention_mask"].bool()
                rows = [ids[mask] for ids, mask in zip(read["input_ids"], masks, strict=True)]
            yield from (row.tolist() for row in rows)

    def has_network_of(self, other: "TransformerEncoder") -> bool:
        """Whether this model and `other` give the same tokens the same vector."""
        mine, theirs = (encoder.model.state_dict() for encoder in (self, other))
        return (
            _settings(self.model) == _settings(other.model)
            and mine.keys() == theirs.keys()
            and all(mine[name].cpu().equal(theirs[name].cpu()) for name in mine)
        )

    def save(self, folder: str | Path) -> None:
        """Write the model into `folder`, as a copy of its source in which only what was taught
        differs. Others' files there stay."""
        with write_into(Path(folder), self.folder) as staged, _no_library_bars():
            if self.folder is not None and self.folder.is_dir():
                weights, tokenizers = (
                    not _are_intact(files) for files in (self.weight_files, self.tokenizer_files)
                )
                if not weights:
                    add_onnx_export(self.folder)
                copy_transformer(
                    self.model, self.folder, staged, weights=weights, tokenizers=tokenizers
                )
            else:
                self.model.save(str(staged), create_model_card=False)
                for module, path in modules_in(self.model, staged):
                    if backend_of(module) is not None:
                        write_tokenizer(module, staged / path)
            self.teaching.write(staged)


def _are_intact(files: Mapping[Path, tuple[int, int]] | None) -> bool:
    return files is not None and all(
        _stamps(path.parent, [path.name]).get(path) == stamp for path, stamp in files.items()
    )


def _settings(model: Any) -> list[Any]:
    """All that shapes the vectors of `model`, but for its weights and tokenizers."""
    found = [model.truncate_dim, model.prompts]
    for module in model.modules():
        if hasattr(module, "get_config_dict"):
            found.append({**module.get_config_dict(), "do_lower_case": None})
        if hasattr(module, "auto_model"):
            found.append({**module.auto_model.config.to_dict(), "_name_or_path": None})
    return found


def _text_modules(model: Any) -> list[Any]:
    modules = [m for m in model.modules() if m is not model and not hasattr(m, "sub_modules")]
    found = [module for module in modules if backend_of(module) is not None]
    if not found:
        raise InputError(f"this model has no tokenizer.json for a glossary. {REWRITE_INSTEAD}")
    return found
