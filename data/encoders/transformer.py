"""A sentence-transformers model as an encoder, with its own pooling and prompts."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from lexspec.data.base.arrays import Floats, row_blocks
from lexspec.data.base.errors import InputError, import_extra
from lexspec.data.base.progress import progress_bar
from lexspec.data.encoders.roles import Role, prompt_for
from lexspec.data.storage.folders import write_into

_TEXTS_PER_UPDATE = 256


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


@dataclass(frozen=True, eq=False, repr=False)
class TransformerEncoder:
    """`model` is a `SentenceTransformer`, and `folder` is where it, or its teacher, came from."""

    model: Any
    folder: Path | None = None

    @classmethod
    def load(cls, folder: Path, device: str = "cpu") -> "TransformerEncoder":
        """The model in `folder`, on `device`. Code that comes with a model is never run."""
        library = import_extra("sentence_transformers", "encoders")
        try:
            with _no_library_bars():
                model = library.SentenceTransformer(
                    str(folder), device=device, local_files_only=True
                )
        except Exception as error:  # the library's errors share no base class
            raise InputError(f"sentence-transformers cannot load {folder}: {error}") from error
        return cls(model.eval(), folder)

    def __repr__(self) -> str:
        return f"TransformerEncoder({self.dim} dimensions)"

    @property
    def dim(self) -> int:
        return int(self.model.get_embedding_dimension())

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
                    task=role,
                    batch_size=4 if small else 32,
                    show_progress_bar=False,
                )
                advance(len(rows))
        return matrix

    def save(self, folder: str | Path) -> None:
        """Write the model into `folder`. Others' files there stay."""
        with write_into(Path(folder), self.folder) as staged, _no_library_bars():
            self.model.save(str(staged), create_model_card=False)
