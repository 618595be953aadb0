"""`lexspec changed`: the documents that must be encoded again."""

from argparse import Namespace

from lexspec.data.base.errors import UsageError
from lexspec.data.base.messages import printable, say
from lexspec.data.encoders import load_encoder
from lexspec.data.formats.texts.reading import read_documents
from lexspec.evaluation.texts.reindexing import changed_documents
from lexspec.pipeline.commands.arguments import plain_arguments
from lexspec.pipeline.commands.terminal import print_json


def main(options: Namespace) -> None:
    before, after, location = plain_arguments(options, 3, 3, "BEFORE AFTER DOCUMENTS")
    if options.below is not None and not -1 <= options.below <= 1:
        raise UsageError(f"--below takes a cosine, between -1 and 1, not {options.below}")
    documents = read_documents(
        location, options.encoding, id_field=options.id_field, text_field=options.text_field
    )
    encoders = (load_encoder(before), load_encoder(after))
    measured = options.json or options.below is not None
    positions, cosines = changed_documents(*encoders, documents.texts, cosines=measured)
    if options.below is not None and cosines is not None:
        positions, cosines = (values[cosines < options.below] for values in (positions, cosines))
    ids = [documents.ids[position] for position in positions]
    if options.json and cosines is not None:
        pairs = zip(ids, cosines.tolist(), strict=True)
        listed = [{"id": name, "cosine": cosine} for name, cosine in pairs]
        print_json({"documents": len(documents.ids), "changed": listed})
        return
    for name in ids:
        print(printable(name))
    say(f"{len(ids):,} of {len(documents.ids):,} documents changed")
