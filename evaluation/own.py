"""A user's own benchmarks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from lexspec.data import Encoder, Vectors
from lexspec.evaluation.protocols import Options
from lexspec.evaluation.score import Score
from lexspec.evaluation.words.rated import RatedPairs


@dataclass(frozen=True, eq=False)
class AnyCasePairs(RatedPairs):
    """Rated pairs whose case cannot be trusted, so that `hund` finds `Hund` as a lexicon's would.

    `reading` says in one line how their file was read.
    """

    reading: str = ""

    def score(self, vectors: Encoder, options: Options) -> Score:
        if not isinstance(vectors, Vectors):
            return RatedPairs.score(self, vectors, options)
        rows = vectors.find(self.words).tolist()
        found = zip(self.words, rows, strict=True)
        words = [word if row < 0 else vectors.words[row] for word, row in found]
        respelled = replace(self, pairs=list(zip(words[::2], words[1::2], strict=True)))
        return RatedPairs.score(respelled, vectors, options)


def distinct_names(paths: Sequence[str | Path], taken: Sequence[str] = ()) -> list[str]:
    """Each file's stem; or its path, where the stem is `taken` or another file's too."""
    stems = [Path(path).stem for path in paths]
    return [
        stem if stems.count(stem) == 1 and stem not in taken else Path(path).as_posix()
        for path, stem in zip(paths, stems, strict=True)
    ]
