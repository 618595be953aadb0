"""Writing a command's vectors or model, with the record beside them."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lexspec.data import InputError, Vectors
from lexspec.data.base.errors import warn
from lexspec.data.downloads.hub import is_on_hub, locate_model
from lexspec.data.formats.models.spacy_pipeline import (
    SpacyPipeline,
    is_spacy_pipeline,
    pipeline_folder,
)
from lexspec.data.formats.models.static_model import StaticModel
from lexspec.data.formats.vectors.reading import is_static_model
from lexspec.data.formats.vectors.writing import (
    FORMAT_BY_SUFFIX,
    STREAMED_FORMATS,
    output_format,
    write_vectors,
)
from lexspec.data.loading import VECTOR_NAMES
from lexspec.data.storage.files import named
from lexspec.data.storage.folders import check_folder, is_same, write_into
from lexspec.data.storage.source import COMPRESSED_SUFFIXES
from lexspec.pipeline.jobs.saved.record import write_record

_NO_FORMAT = re.compile(r"(\.v?\d.*)?")  # no extension, or the end of a version: model-3.8.0


def is_vector_file(path: Path) -> bool:
    """Return whether `path` is named like a file of word vectors, and is no folder."""
    return path.suffix in (*FORMAT_BY_SUFFIX, *COMPRESSED_SUFFIXES) and not path.is_dir()


def _own_folder(source: str | None) -> Path | None:
    if source is None or source in VECTOR_NAMES or not Path(source).is_dir():
        return None
    return pipeline_folder(source) or Path(source)


def _model_kind(source: str | None) -> str | None:
    if source is None or source in VECTOR_NAMES or not is_static_model(source):
        return None
    return "spacy" if is_spacy_pipeline(source) else "static"


@dataclass(frozen=True)
class Output:
    """Where a result goes. It is made before the work starts, so that a bad path fails at once."""

    path: Path
    format: str
    source: str | None

    @classmethod
    def at(
        cls,
        path: str | Path,
        format: str | None = None,
        source: str | None = None,
        limit: int | None = None,
    ) -> "Output":
        """Return the output at `path` for the first `limit` vectors of `source`. Without a
        `format`, the extension chooses one, and a folder gets the same kind of model as
        `source`."""
        path = Path(path)
        kind = _model_kind(source)
        chosen = format or (kind if path.is_dir() or _NO_FORMAT.fullmatch(path.suffix) else None)
        same_kind = chosen is not None and chosen == kind
        if chosen == "static" and (limit or not same_kind):
            raise InputError("--format static needs a whole static model as the input")
        if same_kind and limit:
            raise InputError("a spaCy pipeline needs all of its words; leave --limit out")
        if limit and source and is_same(path, Path(source)):
            warn(f"{path} is the input, and will keep only its first {limit:,} words")
        return cls(
            path, output_format(path, chosen, _own_folder(source) if same_kind else None), source
        )

    @classmethod
    def for_model(cls, path: str | Path, source: str | None, format: str = "encoder") -> "Output":
        """Return the folder `path` as an output for `write_model`. `source` is the input model, and
        `format` is what the record calls the output."""
        check_folder(Path(path), _own_folder(source))
        return cls(Path(path), format, source)

    @property
    def keeps_model(self) -> bool:
        """Whether `write` copies the input's model around the vectors, and so needs all of them."""
        return self.format == _model_kind(self.source)

    @property
    def streams(self) -> bool:
        """Whether `write` takes lazy vectors."""
        return self.format in STREAMED_FORMATS

    def write(self, vectors: Vectors, checksums: Mapping[str, str], **facts: Any) -> dict[str, Any]:
        """Write `vectors`, and a record of the inputs' `checksums` and of `facts`.
        Returns a summary."""
        facts = {"words": len(vectors), "dimensions": vectors.dim, **facts}
        if self.keeps_model:
            kind = StaticModel if self.format == "static" else SpacyPipeline
            model = kind.load(str(self.source))
            return self.write_model(lambda folder: model.fill(vectors, folder), checksums, **facts)
        write_vectors(vectors, self.path, self.format)
        return self.record(checksums, facts)

    def write_model(
        self, save: Callable[[Path], object], checksums: Mapping[str, str], **facts: Any
    ) -> dict[str, Any]:
        """As `write`, for any model: `save` gets an empty folder to fill."""
        own = _own_folder(self.source)
        with write_into(self.path, own) as folder:
            save(folder)
        if is_same(self.path, own):
            facts = {"in_place": True, **facts}
        return self.record(checksums, facts)

    def record(self, checksums: Mapping[str, str], facts: dict[str, Any]) -> dict[str, Any]:
        """Write the inputs' `checksums` and `facts` beside the output, and return a summary."""
        facts = {"format": self.format, **facts}
        if self.source and is_on_hub(self.source):
            facts["hub_commit"] = locate_model(self.source).commit
        write_record(named(self.path), checksums, **facts)
        return {"output": str(self.path), **facts}
