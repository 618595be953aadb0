"""`lexspec apply`: a saved map, on new vectors from the same space."""

from argparse import Namespace
from contextlib import AbstractContextManager, nullcontext

from lexspec.data import Vectors
from lexspec.data.loading import streamed_vectors
from lexspec.data.storage.distinct import check_distinct
from lexspec.models.maps.word_map import WordMap
from lexspec.pipeline.commands.arguments import plain_arguments, vectors_of
from lexspec.pipeline.commands.terminal import announce
from lexspec.pipeline.fit.output import Output
from lexspec.pipeline.jobs.checksums import checksum


def main(options: Namespace) -> None:
    map_path, source = plain_arguments(options, 2, 2, "a MAP and one VECTORS")
    inputs = {"MAP": map_path, "VECTORS": source}
    check_distinct({"-o": options.output}, inputs, may_replace={"-o": "VECTORS"})
    output = Output.at(options.output, options.format, source, options.limit)
    word_map = WordMap.load(map_path)
    checksums = {"map": checksum(map_path), "vectors": checksum(source)}
    opened: AbstractContextManager[Vectors]
    if output.streams:
        reading = {key: getattr(options, key) for key in ("limit", "encoding", "trust_pickle")}
        opened = streamed_vectors(source, output.path, **reading)
    else:
        opened = nullcontext(vectors_of(options, source))
    with opened as vectors:
        announce(output.write(word_map(vectors, options.device), checksums), options.json)
