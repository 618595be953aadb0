"""`lexspec changed`: the documents that must be encoded again."""

from argparse import Namespace

from lexspec.data.base.errors import UsageError
from lexspec.data.base.messages import printable, say
from lexspec.data.encoders import load_encoder
from lexspec.data.formats.texts.reading import read_documents
from lexspec.evaluation.texts.drift import changed_documents
from lexspec.pipeline.commands.arguments import plain_arguments
from lexspec.pipeline.commands.terminal import print_json


def main(options: Namespace) -> None:
    before, after, location = plain_arguments(options, 3, 3, "BEFORE AFTER DOCUMENTS")
    if options.below is not None and not -1 <= options.below <= 1:
        raise UsageError(f"--below takes a cosine, between -1 and 1, not {options.below}")
    documents = read_documents(location, options.encoding)
    encoders = (load_encoder(before), load_encoder(after))
    positions, cosines = changed_documents(*encoders, documents.texts)
    changed = [
        (documents.ids[position], cosine)
        for position, cosine in zip(positions.tolist(), cosines.tolist(), strict=True)
        if options.below is None or cosine < options.below
    ]
    if options.json:
        listed = [{"id": name, "cosine": cosine} for name, cosine in changed]
        print_json({"documents": len(documents.ids), "changed": listed})
        return
    for name, _ in changed:
        print(printable(name))
    say(f"{len(changed):,} of {len(documents.ids):,} documents changed")
