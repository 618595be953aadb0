"""A corpus as word numbers on disk, so that it is parsed once and never held in memory."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import IO

import numpy as np

from lexspec.data.base.arrays import Ints, row_blocks
from lexspec.data.base.errors import InputError
from lexspec.data.base.threads import in_parallel, thread_count
from lexspec.data.storage.archives import load_archive, pack_words, save_archive, unpack_words
from lexspec.data.storage.files import file_crc

FORMAT_VERSION = 1


@dataclass(frozen=True, eq=False)
class Tokens:
    """`words` are the vocabulary, most frequent first. The stream has -1 for each line end, and
    no word under the minimum count. `total` counts those words too."""

    folder: Path
    words: list[str]
    counts: Ints
    length: int
    total: int

    @classmethod
    def load(cls, folder: Path) -> "Tokens":
        """Open the tokens in `folder`. Check them first, because the kernels check no bounds."""
        advice = f"delete {folder} and it will be made again"
        try:
            arrays = load_archive(folder / "vocabulary.npz", "vocabulary", FORMAT_VERSION)
        except InputError as error:
            raise InputError(f"{error}; {advice}") from error
        words = unpack_words(arrays["words"])
        tokens = cls(folder, words, arrays["counts"], int(arrays["length"]), int(arrays["total"]))
        stream = folder / "tokens.i32"
        whole = stream.is_file() and stream.stat().st_size == 4 * tokens.length
        if whole:
            whole = file_crc(stream) == arrays["crc32"] if "crc32" in arrays else tokens._adds_up()
        if not whole:
            raise InputError(f"{stream} is damaged; {advice}")
        return tokens

    def _adds_up(self) -> bool:
        """A stream from lexspec 0.1 has no checksum, but must hold each word as often as stated."""
        found = np.zeros(len(self.words) + 1, np.int64)
        for block in row_blocks(self.length, 1 << 22):
            stream = self.read(block.start, block.stop)
            if stream.min() < -1 or stream.max() >= len(self.words):
                return False
            found += np.bincount(stream + 1, minlength=len(found))
        return np.array_equal(found[1:], self.counts)

    def read(self, first: int, stop: int) -> Ints:
        """Return the tokens from `first` up to `stop`. Those outside the stream are line ends."""
        out = np.full(stop - first, -1, "<i4")
        with (self.folder / "tokens.i32").open("rb") as file:
            file.seek(4 * max(first, 0))
            file.readinto(out[max(-first, 0) :].data)
        return out


def write_tokens(
    blocks: Iterator[bytes],
    folder: Path,
    *,
    words_of: Callable[[str], list[str]],
    min_count: int,
    share: float,
    name: str,
) -> None:
    """`words_of` runs once per distinct raw token, so Python's speed hardly matters."""
    from lexspec.data.corpus.kernels import expand

    folder.mkdir()
    with (folder / "raw").open("w+b") as raw:
        raw_tokens, raw_counts = _number_raw_tokens(blocks, raw, share)
        parts = [words_of(token.decode()) for token in raw_tokens]
        counts: Counter[str] = Counter()
        for words, count in zip(parts, raw_counts, strict=True):
            for word in words:
                counts[word] += count
        vocabulary = sorted((-count, word) for word, count in counts.items() if count >= min_count)
        if not counts.total():
            raise InputError(f"{name} holds no words")
        if not vocabulary:
            word, count = counts.most_common(1)[0]
            raise InputError(
                f"no word of {name} reaches the minimum count of {min_count}: the most frequent, "
                f"{word[:40]!r}, occurs {count} times. Lower corpus.min_count, or give more text"
            )
        index = {word: row for row, (_, word) in enumerate(vocabulary)}
        kept = [[index[word] for word in words if word in index] for words in parts]
        starts = np.cumsum([0, *map(len, kept)])
        numbers = np.array([number for numbers in kept for number in numbers], np.int32)
        raw.seek(0)
        with (folder / "tokens.i32").open("wb") as out:
            for block in iter(lambda: raw.read(1 << 22), b""):
                out.write(expand(np.frombuffer(block, np.int32), starts, numbers).data)
            length = out.tell() // 4
    (folder / "raw").unlink()
    arrays = {
        "words": pack_words(list(index)),
        "counts": np.array([-count for count, _ in vocabulary]),
        "length": length,
        "total": counts.total(),
        "crc32": file_crc(folder / "tokens.i32"),
    }
    save_archive(folder / "vocabulary.npz", "vocabulary", FORMAT_VERSION, arrays)


def _number_raw_tokens(
    blocks: Iterator[bytes], out: IO[bytes], share: float
) -> tuple[Iterable[bytes], list[int]]:
    from lexspec.data.corpus.kernels import split_block

    index: dict[bytes, int] = {}
    counts, lines = np.zeros(0, np.int64), 0
    while batch := [np.frombuffer(block, np.uint8) for block in islice(blocks, thread_count())]:
        for tokens, spelled in in_parallel(split_block, batch):
            distinct = spelled.tobytes().split(b" ")[:-1]
            numbers = np.array([*(index.setdefault(t, len(index)) for t in distinct), -1], np.int32)
            if share < 1:
                ends = tokens < 0
                tokens = tokens[ends | (_line_draws(lines + np.cumsum(ends)) < share)]
                lines += int(ends.sum())
            if len(index) > len(counts):
                counts = np.pad(counts, (0, len(index)))
            counts[numbers[:-1]] += np.bincount(tokens + 1, minlength=len(numbers))[1:]
            out.write(numbers[tokens].data)
    return index, counts[: len(index)].tolist()


def _line_draws(lines: Ints) -> np.ndarray:
    """A fixed number in [0, 1) for each line number, by SplitMix64's mixing steps."""
    mixed = (lines.astype(np.uint64) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        mixed = (mixed ^ (mixed >> np.uint64(shift))) * np.uint64(factor)
    return np.asarray(mixed / 2.0**64)
