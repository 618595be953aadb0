"""Reading a tagged corpus, beside the same bytes read as plain text."""

import shutil
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from lexspec.data.corpus import Corpus
from lexspec.pipeline.bench.inputs import plain_corpus
from lexspec.pipeline.bench.measure import BenchOptions, Measurement, best_seconds

_TAGS = ("NN", "DT", "VVD", "IN", "JJ", "NNS", "RB")
_SENTENCES_PER_TEXT = 20


def _vertical(number: int, words: list[str]) -> Iterator[str]:
    if number % _SENTENCES_PER_TEXT == 0:
        yield "</text>\n" * bool(number) + f'<text id="{number}">\n'
    yield "<s>\n"
    yield from (f"{word}\t{_TAGS[len(word) % 7]}\t{word.rstrip('s')}\n" for word in words)
    yield "</s>\n"


def _conllu(number: int, words: list[str]) -> Iterator[str]:
    yield f"# sent_id = {number}\n# text = {' '.join(words)}\n"
    for at, word in enumerate(words, 1):
        tag = _TAGS[len(word) % 7]
        yield f"{at}\t{word}\t{word.rstrip('s')}\t{tag}\t_\t_\t{at - 1}\tdep\t_\t_\n"
    yield "\n"


def _tokens(path: Path, lemmas: bool = False) -> int:
    return Corpus([path], min_count=1, lemmas=lemmas).tokens.total


def run(options: BenchOptions) -> list[Measurement]:
    """The words are the corpus's, and the tags are made up."""
    source = plain_corpus(options)
    copies = 1 if options.corpus or options.quick else 30
    found = []
    for name, lines_of in (("vertical", _vertical), ("conllu", _conllu)):
        tagged = options.scratch / f"corpus.{name}"
        with source.open(encoding="utf-8") as lines, tagged.open("w", encoding="utf-8") as out:
            for number, line in enumerate(islice(lines, 20 if options.quick else None)):
                out.write("".join(lines_of(number, line.split())) * copies)
        # Markdown is always read as plain text.
        plain = Path(shutil.copy(tagged, options.scratch / "same-bytes.md"))
        plain_seconds = best_seconds(partial(_tokens, plain))
        found += [
            Measurement(
                what=f"reading {'lemmas' if lemmas else 'tokens'} from {tagged.name}",
                unit="s",
                ours=best_seconds(partial(_tokens, tagged, lemmas)),
                peer="the same bytes as plain text",
                theirs=plain_seconds,
                note=f"{tagged.stat().st_size / 1e6:,.0f} MB",
            )
            for lemmas in (False, True)
        ]
    return found
