"""What a taught encoder means for an existing index."""

from collections.abc import Sequence
from pathlib import Path

from lexspec.data import Encoder, InputError
from lexspec.data.formats.texts.reading import read_documents
from lexspec.evaluation.texts.reindexing import changed_documents
from lexspec.pipeline.library.arguments import checked


@checked
def changed(
    before: Encoder,
    after: Encoder,
    documents: str | Path | Sequence[str],
    *,
    below: float | None = None,
    encoding: str = "utf-8",
    id_field: str | None = None,
    text_field: str | None = None,
) -> list[int] | list[str]:
    """The documents to encode again: their positions in a list of texts, or their ids in a file.

    - `before` and `after`: the encoder that made the index, and the taught one. If two transformers
      have the same weights, their tokenizers answer, and nothing is encoded.
    - `documents`: a list of texts, or a path.
    - `below`: list only those whose old and new vectors have a smaller cosine than this.
    - `encoding`, `id_field` and `text_field`: how to read the file.
    """
    if below is not None and not -1 <= below <= 1:
        raise InputError(f"changed: `below` takes a cosine, between -1 and 1, not {below}")
    if isinstance(documents, str | Path):
        read = read_documents(documents, encoding, id_field=id_field, text_field=text_field)
        return [read.ids[int(at)] for at in changed(before, after, read.texts, below=below)]
    if id_field or text_field:
        raise InputError("changed: `id_field` and `text_field` need a path as `documents`")
    positions, cosines = changed_documents(before, after, documents, cosines=below is not None)
    if below is not None and cosines is not None:
        positions = positions[cosines < below]
    return list(map(int, positions))
