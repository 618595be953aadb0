"""Sentence encoders: static models and sentence-transformers models, found by their files."""

from pathlib import Path
from typing import Literal, TypeAlias

from lexspec.data.base.errors import InputError
from lexspec.data.downloads.hub import is_on_hub, locate_model
from lexspec.data.encoder import Encoder
from lexspec.data.encoders.static import StaticEncoder, is_plain_table
from lexspec.data.encoders.transformer import TransformerEncoder
from lexspec.data.formats.models.static_model import static_weights
from lexspec.data.loading import VECTOR_NAMES, load_vectors
from lexspec.data.vectors import Vectors

__all__ = [
    "Kind",
    "StaticEncoder",
    "TransformerEncoder",
    "encoder_kind",
    "kind_of",
    "load_encoder",
]

Kind: TypeAlias = Literal["words", "static", "transformer"]


def encoder_kind(location: str | Path, *, whole: bool = False) -> Kind:
    """What `location` holds, judged without loading it. A model on the hub is downloaded.

    A static model with further modules counts as words, since only its token table can be trained.
    Taken `whole`, to encode texts or to get a glossary's rules, it counts as a transformer.
    """
    if location in VECTOR_NAMES or not (is_on_hub(location) or Path(location).is_dir()):
        return "words"
    folder = locate_model(location).path
    if static_weights(folder):
        if is_plain_table(folder):
            return "static"
        return "transformer" if whole else "words"
    if (folder / "modules.json").is_file() or (folder / "config.json").is_file():
        return "transformer"
    return "words"


def kind_of(encoder: Encoder) -> Kind:
    """The kind of a loaded `encoder`."""
    kinds: dict[type, Kind] = {
        Vectors: "words",
        StaticEncoder: "static",
        TransformerEncoder: "transformer",
    }
    for loaded, kind in kinds.items():
        if isinstance(encoder, loaded):
            return kind
    raise InputError(f"expected what load_encoder returns, not {type(encoder).__name__}")


def load_encoder(location: str | Path, *, device: str = "cpu") -> Encoder:
    """Word vectors, a static model or a sentence-transformers model.

    `location` is a file, a catalog name, a folder or `hf:OWNER/NAME[@REVISION]`. A transformer
    runs on `device`, which is `cpu` or `cuda`; the other kinds always use the CPU.
    """
    kind = encoder_kind(location, whole=True)
    if kind == "words":
        return load_vectors(location)
    folder = locate_model(location).path
    if kind == "static":
        return StaticEncoder.load(folder)
    return TransformerEncoder.load(folder, device)
