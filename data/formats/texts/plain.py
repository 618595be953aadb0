"""Plain text. A file in a folder is one document; any other has a document on each line."""

from collections.abc import Iterator

from lexspec.data.formats.texts.file import TextFile

MARKUP_SUFFIXES = (".md", ".mdx", ".markdown", ".rst", ".adoc", ".tex")
SUFFIXES = (".txt", ".text", *MARKUP_SUFFIXES)


def documents(file: TextFile) -> Iterator[tuple[str, str]]:
    text = "".join(file.blocks())
    if file.inner_path:
        yield file.inner_path, text
    else:
        lines = enumerate(text.split("\n"), 1)
        yield from ((str(number), line) for number, line in lines if line.strip())
