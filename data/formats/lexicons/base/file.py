"""An open lexicon file, with what the user said about it."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import Any

from lexspec.data.base.errors import InputError
from lexspec.data.formats.lexicons.base.tree import parse_tree, syntax_of
from lexspec.data.formats.sheets.columns import Columns
from lexspec.data.formats.tables import first_lines, without_comments
from lexspec.data.storage.source import Source, codec_name, line_blocks, text_blocks, whole_text

_HEAD_BYTES = 1 << 20


@dataclass(frozen=True, kw_only=True)
class LexiconFile:
    source: Source
    name: str
    relation: str | None  # the flag's, which applies wherever the file names none
    encoding: str = "utf-8"
    layout: str | None = None
    columns: Columns = field(default_factory=Columns)

    @cached_property
    def opening(self) -> str:
        """The start, for signatures only: some formats name their own encoding."""
        text = self.source.peek(1 << 14).decode(codec_name(self.encoding), "replace")
        return re.sub(r"\r\n?", "\n", text)

    @cached_property
    def head(self) -> str:
        """The first megabyte's whole lines."""
        start = self.source.peek(_HEAD_BYTES)
        blocks = text_blocks(Source(io.BytesIO(start), self.name, "", None), self.encoding)
        return "".join(blocks) if len(start) < _HEAD_BYTES else next(blocks).rpartition("\n")[0]

    @cached_property
    def syntax(self) -> str | None:
        """`json` or `yaml`, if the file is written in either."""
        chosen = self.layout if self.layout in ("json", "yaml") else None
        return syntax_of(self.source.suffix, self.opening) or chosen

    @cached_property
    def tree(self) -> Any:
        """The content of a JSON or YAML file, and None for any other."""
        return parse_tree(self.name, self.text(), self.syntax) if self.syntax else None

    @cached_property
    def first_lines(self) -> list[str]:
        """The lines from which the layout is judged, without comments."""
        return [line for line in first_lines(without_comments(self.head)) if line.strip()]

    def blocks(self) -> Iterator[str]:
        """Runs of whole lines."""
        return line_blocks(self.source, self.encoding)

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line's number and text."""
        lines = chain.from_iterable(map(io.StringIO, self.blocks()))
        return enumerate((line.removesuffix("\n") for line in lines), 1)

    def text(self) -> str:
        """All of it, for a parser that cannot stream."""
        return whole_text(self.source, self.encoding)

    def flag_relation(self) -> str:
        """The relation of pairs for which the file names none."""
        if self.relation is None:
            raise InputError(
                f"{self.name} names no relation: give it with --synonyms or --antonyms, or say "
                "which it holds, as in --columns relation=hypernym"
            )
        return self.relation
