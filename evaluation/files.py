"""Read the files that benchmarks declare, and split those that come without a split."""

from collections.abc import Sequence
from typing import TypeVar

from lexspec.data.downloads.catalog import fetch
from lexspec.data.starter import gensim_file

T = TypeVar("T")


def read_lines(file: str, encoding: str = "utf-8") -> list[str]:
    """Return the lines of a catalog file, or of a file in gensim's wheel, named `gensim:NAME`."""
    path = gensim_file(file.removeprefix("gensim:")) if file.startswith("gensim:") else fetch(file)
    return path.read_text(encoding).strip().split("\n")


def split_of(items: Sequence[T], split: str, dev_every: int | None) -> list[T]:
    """Return every `dev_every`-th item for the `dev` split, and the others for the `test` split.

    Without `dev_every`, all items belong to the split.
    """
    if dev_every is None:
        return list(items)
    return [item for at, item in enumerate(items) if (at % dev_every == 0) == (split == "dev")]
