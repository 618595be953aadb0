"""`lexspec apply`: a saved map, on new vectors from the same space."""

from argparse import Namespace

from lexspec.models.word_map import WordMap
from lexspec.pipeline.commands.arguments import plain_arguments, vectors_of
from lexspec.pipeline.commands.output import Output, announce
from lexspec.pipeline.runs.provenance import checksum


def main(options: Namespace) -> None:
    map_path, source = plain_arguments(options, 2, 2, "a MAP and one VECTORS")
    output, word_map = Output.of(options, source), WordMap.load(map_path)
    mapped = word_map(vectors_of(options, source))
    announce(
        output.write(mapped, {"map": checksum(map_path), "vectors": checksum(source)}), options.json
    )
