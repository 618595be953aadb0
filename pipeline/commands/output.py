"""Writing a command's vectors, with their record beside them."""

from argparse import Namespace
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lexspec.data import InputError, Vectors
from lexspec.data.base.files import atomic_folder
from lexspec.data.formats import write_vectors
from lexspec.data.formats.reading import is_static_model
from lexspec.data.formats.static_model import StaticModel
from lexspec.data.formats.writing import output_format
from lexspec.pipeline.runs.provenance import write_record
from lexspec.pipeline.terminal import print_json


@dataclass(frozen=True)
class Output:
    """Made before the work starts, so that a path that cannot be written is reported at once."""

    path: Path
    format: str
    source: str | None

    @classmethod
    def of(cls, options: Namespace, source: str | None = None) -> "Output":
        path, static = (
            Path(options.output),
            source not in (None, "starter", "google_news") and is_static_model(str(source)),
        )
        chosen = options.format or (
            "static" if static and (path.is_dir() or not path.suffix) else None
        )
        if chosen == "static" and (not static or options.limit):
            raise InputError("--format static needs a whole static model as the input")
        return cls(path, output_format(path, chosen), source)

    def write(self, vectors: Vectors, checksums: Mapping[str, str], **facts: Any) -> dict[str, Any]:
        """Returns a summary."""
        if self.format == "static":
            with atomic_folder(self.path) as folder:
                StaticModel.load(str(self.source)).save(vectors, folder)
        else:
            write_vectors(vectors, self.path, self.format)
        summary = {"format": self.format, "words": len(vectors), "dimensions": vectors.dim}
        write_record(self.path.absolute(), checksums, **summary, **facts)
        return {"output": str(self.path), **summary, **facts}


def announce(summary: Mapping[str, Any], as_json: bool) -> None:
    if as_json:
        print_json(summary)
    else:
        print("wrote {output}: {words:,} words, {dimensions} dimensions".format(**summary))
