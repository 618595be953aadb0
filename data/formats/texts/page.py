"""An HTML page, which is one document: its visible text."""

import re
from collections.abc import Iterator
from html.parser import HTMLParser

from lexspec.data.formats.texts.file import PAGE_SUFFIXES, TextFile

SUFFIXES = PAGE_SUFFIXES

_HIDDEN = {"script", "style", "template", "noscript", "svg", "nav"}
_STARTS_A_LINE = re.compile(
    "title|h[1-6r]|p|br|div|li|d[dt]|t[dhr]|pre|blockquote|(fig)?caption|section|article|aside"
    "|header|footer|main|summary|option|button|label"
)


class _VisibleText(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._hidden_depth = 0

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._hidden_depth += tag in _HIDDEN
        if _STARTS_A_LINE.fullmatch(tag):
            self.parts.append("\n")

    def handle_endtag(self, tag: str) -> None:
        self._hidden_depth -= tag in _HIDDEN and self._hidden_depth > 0
        if _STARTS_A_LINE.fullmatch(tag):
            self.parts.append("\n")

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        """Skip `<![...]>`, as a browser does. The base class fails on a kind that it lacks."""
        return self.parse_bogus_comment(i)

    def handle_data(self, data: str) -> None:
        if not self._hidden_depth:
            self.parts.append(data.replace("\n", " "))


def matches(file: TextFile, head: str) -> bool:
    return file.suffix in SUFFIXES


def documents(file: TextFile) -> Iterator[tuple[str, str]]:
    parser = _VisibleText()
    for block in file.blocks():
        parser.feed(block)
    parser.close()
    lines = (" ".join(line.split()) for line in "".join(parser.parts).split("\n"))
    yield file.inner_path or file.path.name, "\n".join(filter(None, lines))
