"""A corpus: text files, how to read them, and what has been computed from them."""

import hashlib
import shutil
import weakref
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from pathlib import Path
from tempfile import mkdtemp
from types import ModuleType
from typing import Annotated

from filelock import FileLock
from pydantic import Field

from lexspec.data.base.errors import InputError
from lexspec.data.base.settings import Count
from lexspec.data.base.threads import thread_count
from lexspec.data.corpus.counting import count_span, merge_counts
from lexspec.data.corpus.counts import Cooccurrence, StoredCounts
from lexspec.data.corpus.text import byte_blocks, has_joiners, prose_words
from lexspec.data.corpus.tokens import Tokens, write_tokens
from lexspec.data.formats.texts import plain
from lexspec.data.formats.texts.file import TextFile, TextOptions
from lexspec.data.formats.texts.listing import text_files
from lexspec.data.storage.files import atomic_folder, remembered_digest, write_errors
from lexspec.data.storage.source import split_member


def _digest(content: object) -> str:
    return hashlib.sha256(repr(content).encode()).hexdigest()[:20]


@dataclass(frozen=True, eq=False)
class Corpus:
    """Text to train on, with its tokens and counts.

    - `paths`: files or folders of plain text, JSON, CSV, HTML, CoNLL-U or the vertical format.
    - `min_count`: words that occur fewer times are left out.
    - `prose`: lowercase the text and drop its punctuation.
    - `share`: keep this random share of the lines.
    - `encoding`: the encoding of the files.
    - `memory_mb`: the size of the buffers for counting. The table of distinct tokens is extra.
    - `cache`: the folder for tokens and counts. By default they last as long as this object.
    - `text_field`: the field of JSON objects, or the column of a table, that holds the text.
    - `lemmas`: read a tagged corpus's lemmas instead of its tokens.
    """

    paths: Sequence[str | Path]
    min_count: Count = 20
    prose: bool = True
    share: Annotated[float, Field(gt=0, le=1)] = 1.0
    encoding: str = "utf-8"
    memory_mb: Count = 1024
    cache: str | Path | None = None
    _: KW_ONLY
    text_field: str | None = None
    lemmas: bool = False
    _counted: dict[int, Cooccurrence] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def _sources(self) -> list[tuple[TextFile, ModuleType]]:
        options = TextOptions(
            encoding=self.encoding, text_field=self.text_field, lemmas=self.lemmas, as_corpus=True
        )
        return text_files(
            [self.paths] if isinstance(self.paths, str | Path) else self.paths, options
        )

    @property
    def files(self) -> list[Path]:
        """The files that are read."""
        return [file.path for file, _ in self._sources]

    @cached_property
    def fingerprint(self) -> str:
        """A digest of the content, and of each setting that changes the tokens."""
        try:
            parts = [
                (remembered_digest(path), member) for path, member in map(split_member, self.files)
            ]
        except OSError as error:
            raise InputError(f"cannot read {error.filename}: {error.strerror}") from error
        settings = (self.min_count, self.prose, float(self.share), self.encoding)
        if any(format_ is not plain for _, format_ in self._sources):
            # Releases before 0.3 read every file as plain text. Their counts must not be found.
            formats = [format_.__name__.rpartition(".")[2] for _, format_ in self._sources]
            return _digest((parts, settings, formats, self.text_field, self.lemmas))
        digest = _digest((parts, settings))
        # lexspec 0.1 split words at joiners, so only what it stored for other corpora still holds.
        return f"{digest}j" if self.prose and self._has_joiners(digest) else digest

    def _has_joiners(self, digest: str) -> bool:
        """Finding out takes a pass over the text, so the cache remembers the answer."""
        if self.cache is None:
            return has_joiners(file for file, _ in self._sources)
        if Path(self.cache, f"{digest}j").exists():
            return True
        marker = Path(self.cache, digest, ".no-joiners")
        if not marker.exists():
            if has_joiners(file for file, _ in self._sources):
                return True
            with suppress(OSError):
                marker.parent.mkdir(parents=True, exist_ok=True)
                marker.touch()
        return False

    @cached_property
    def folder(self) -> Path:
        if self.cache is None:
            folder = Path(mkdtemp(prefix="lexspec-"))
            weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
            return folder
        folder = Path(self.cache, self.fingerprint)
        with write_errors(folder, Path(self.cache)):
            folder.mkdir(parents=True, exist_ok=True)
        return folder

    @cached_property
    def tokens(self) -> Tokens:
        def write(folder: Path) -> None:
            size = min(1 << 21, self._budget // 32 // thread_count())
            with atomic_folder(folder) as temporary:
                write_tokens(
                    byte_blocks(self._sources, size),
                    temporary,
                    words_of=prose_words if self.prose else str.split,
                    min_count=self.min_count,
                    share=self.share,
                    name=str(self.files[0]) if len(self.files) == 1 else "the corpus",
                )

        return Tokens.load(self._once("tokens", write))

    def count(self, window: int = 10, shards: int = 1) -> StoredCounts:
        """Count the pairs within `window` words of each other, or open the saved counts.

        With several `shards`, the results of `count_shard` are merged.
        """

        def write(folder: Path) -> None:
            if shards == 1:
                count_span(self.tokens, range(self.tokens.length), window, self._budget, folder)
                return
            runs = [self.count_shard(window, shard, shards) for shard in range(shards)]
            merge_counts(runs, self._budget, folder)
            for run in runs:
                shutil.rmtree(run.folder)

        return StoredCounts.open(self._once(f"window{window}", write))

    def is_counted(self, window: int) -> bool:
        """Whether the counts for `window` are saved."""
        return (self.folder / f"window{window}").exists()

    def count_shard(self, window: int, shard: int, shards: int) -> StoredCounts:
        """The counts within `window` words, for part number `shard` of `shards`, from 0."""
        tokens = self.tokens
        span = range(tokens.length * shard // shards, tokens.length * (shard + 1) // shards)
        name = f"window{window}-shard{shard}of{shards}"
        return StoredCounts.open(
            self._once(name, lambda folder: count_span(tokens, span, window, self._budget, folder))
        )

    def cooccurrence(self, window: int = 10) -> Cooccurrence:
        """The counts within `window` words, in memory."""
        if window not in self._counted:
            self._counted[window] = self.count(window).load(self.tokens.words)
        return self._counted[window]

    def unload(self) -> None:
        """Free the counts in memory. They are read from disk again if they are needed."""
        self._counted.clear()

    @property
    def _budget(self) -> int:
        return self.memory_mb * 1_000_000

    def _once(self, name: str, write: Callable[[Path], None]) -> Path:
        """Of several jobs that need the same result, one writes it and the others wait."""
        result = self.folder / name
        if not result.exists():
            with write_errors(result, self.folder), FileLock(self.folder / f".{name}.lock"):
                if not result.exists():
                    write(result)
        return result
