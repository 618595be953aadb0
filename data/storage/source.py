"""Opening what users point at: plain files, compressed ones, and members of a zip."""

import codecs
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from lexspec.data.base.errors import InputError

COMPRESSED_SUFFIXES = (".gz", ".bz2", ".xz")
# Real vectors and word lists shrink 2 to 10 times. An archive that unpacks to more than this many
# times its size, and to more than the floor, is refused.
MOST_EXPANSION = 100
EXPANSION_FLOOR = 256_000_000
MOST_WHOLE_BYTES = 500_000_000
LONGEST_LINE = 1 << 24

_DAMAGE = (
    OSError,
    EOFError,
    zlib.error,
    lzma.LZMAError,
    zipfile.BadZipFile,
    NotImplementedError,
    UnicodeError,
)


@dataclass
class Source:
    """An open file. `name` is for messages, and `suffix` is its extension once unpacked."""

    stream: IO[bytes]
    name: str
    suffix: str
    size: int | None  # of the content, where it is known beforehand
    limit: float = float("inf")
    _taken: int = 0
    _ahead: bytes = b""

    def peek(self, count: int) -> bytes:
        self._ahead = self.read(count) + self._ahead
        return self._ahead[:count]

    def read(self, count: int) -> bytes:
        found, self._ahead = self._ahead[:count], self._ahead[count:]
        if len(found) < count:
            more = self.stream.read(count - len(found))
            self._taken += len(more)
            if self._taken > self.limit:
                raise _too_large(self.name, self.limit)
            found = found + more if found else more
        return found

    def blocks(self, size: int = 1 << 22) -> Iterator[bytes]:
        return iter(lambda: self.read(size), b"")


def _too_large(name: str, limit: float) -> InputError:
    return InputError(
        f"{name} unpacks to more than {limit / 1e6:,.0f} MB, over {MOST_EXPANSION} times its size; "
        "if you trust it, unpack it yourself"
    )


def split_member(path: str | Path) -> tuple[Path, str | None]:
    """Split `file.zip:member` into the archive and the member."""
    named = re.fullmatch(r"(.*\.zip):(.+)", str(path), re.IGNORECASE)
    return (Path(named[1]), named[2]) if named and not Path(path).exists() else (Path(path), None)


def _zip_member(archive: zipfile.ZipFile, path: Path, wanted: str | None) -> zipfile.ZipInfo:
    members = {
        info.filename: info
        for info in archive.infolist()
        if not re.search(r"(^|/)(__MACOSX/|\.DS_Store$|$)", info.filename)  # nor a folder
    }
    chosen = next(iter(members)) if wanted is None and len(members) == 1 else wanted
    if chosen not in members:
        listing = ", ".join(members) or "nothing"
        raise InputError(f"{path} holds {listing}; name one of its files as {path}:MEMBER")
    if members[chosen].flag_bits & 1:
        raise InputError(f"{path} is encrypted; unpack it first")
    return members[chosen]


@contextmanager
def open_source(
    location: str | Path, *, limited: bool = True, pages: tuple[str, ...] = ()
) -> Iterator[Source]:
    """Open the file at `location`. Damage found while the block reads raises an `InputError`.

    An HTML page is taken for a failed download, unless its suffix is in `pages`.
    """
    path, member = split_member(location)
    try:
        with ExitStack() as stack:
            stream: Any = stack.enter_context(path.open("rb"))
            size, suffix = path.stat().st_size, path.suffix.lower()
            limit = max(EXPANSION_FLOOR, MOST_EXPANSION * size) if limited else float("inf")
            if suffix == ".zip":
                archive = stack.enter_context(zipfile.ZipFile(stream))
                info = _zip_member(archive, path, member)
                if info.file_size > limit:
                    raise _too_large(str(location), limit)
                stream, inner = stack.enter_context(archive.open(info)), Path(info.filename)
                source = Source(stream, f"{path}:{inner}", inner.suffix.lower(), info.file_size)
            elif suffix in COMPRESSED_SUFFIXES:
                stream = stack.enter_context(compressed(stream, "rb", suffix))
                source = Source(stream, str(path), Path(path.stem).suffix.lower(), None, limit)
            else:
                source = Source(stream, str(path), suffix, size if path.is_file() else None)
            _refuse_stand_ins(source, pages)
            yield source
    except FileNotFoundError:
        raise InputError(f"{path}: no such file") from None
    except _DAMAGE as error:
        cause = getattr(error, "strerror", None) or f"it is cut off or damaged ({error})"
        with ExitStack() as stack:  # a page saved as .gz or .zip fails before it can be seen
            if path.is_file() and not isinstance(error, PermissionError):
                _refuse_stand_ins(Source(stack.enter_context(path.open("rb")), str(path), "", None))
        raise InputError(f"cannot read {path}: {cause}") from error


def compressed(stream: IO[bytes], mode: str, suffix: str) -> Any:
    from smart_open.compression import compression_wrapper

    return compression_wrapper(stream, mode, compression=suffix)


def _refuse_stand_ins(source: Source, pages: tuple[str, ...] = ()) -> None:
    head = source.peek(256).removeprefix(codecs.BOM_UTF8).lstrip().lower()
    if head.startswith(b"version https://git-lfs"):
        raise InputError(f"{source.name} is a Git LFS pointer, not the file; run `git lfs pull`")
    if head.startswith((b"<!doctype html", b"<html")) and source.suffix not in pages:
        raise InputError(f"{source.name} is an HTML page, probably from a failed download")


def codec_name(encoding: str) -> str:
    """The codec to decode with; UTF-8 may start with a byte-order mark."""
    try:
        io.TextIOWrapper(io.BytesIO(), encoding)
    except LookupError:
        raise InputError(f"--encoding {encoding}: no such text encoding") from None
    name = codecs.lookup(encoding).name
    return "utf-8-sig" if name == "utf-8" else name


def not_text(name: str, line: int, encoding: str) -> InputError:
    return InputError(
        f"{name}, line {line}: not {encoding} text. If it is text in another encoding, name that "
        "with --encoding (cp1252 and utf-16 are usual on Windows)"
    )


def text_blocks(source: Source, encoding: str, size: int = 1 << 22) -> Iterator[str]:
    """The decoded content, with every kind of line end as a line feed."""
    decoder = codecs.getincrementaldecoder(codec_name(encoding))()
    lines = io.IncrementalNewlineDecoder(decoder, translate=True)
    line = 1
    while True:
        block = source.read(size)
        try:
            text = lines.decode(block, final=not block)
        except UnicodeError as error:
            before = error.object[: error.start] if isinstance(error, UnicodeDecodeError) else b""
            raise not_text(source.name, line + before.count(b"\n"), encoding) from None
        if "\0" in text:
            raise not_text(source.name, line + text.count("\n", 0, text.index("\0")), encoding)
        line += text.count("\n")
        yield text
        if not block:
            return


def line_blocks(source: Source, encoding: str) -> Iterator[str]:
    """The content of `source`, decoded from `encoding`, in runs of whole lines."""
    rest = ""
    for text in text_blocks(source, encoding):
        lines, end, rest = (rest + text).rpartition("\n")
        if len(rest) > LONGEST_LINE:
            raise InputError(f"{source.name} has a line of over 16 MB, which is the limit")
        yield lines + end
    yield rest


def whole(source: Source) -> bytes:
    """All of `source`, for a format whose parser cannot stream."""
    content = bytearray()
    for block in source.blocks():
        content += block
        if len(content) > MOST_WHOLE_BYTES:
            raise InputError(
                f"{source.name} is over {MOST_WHOLE_BYTES / 1e6:,.0f} MB, the limit for a format "
                "that is read whole; save it as CSV, which is streamed"
            )
    return bytes(content)


def whole_text(source: Source, encoding: str) -> str:
    """All of `source`, decoded from `encoding`, within the same limit."""
    return "".join(text_blocks(Source(io.BytesIO(whole(source)), source.name, "", None), encoding))


def read_text(path: str | Path, encoding: str = "utf-8") -> tuple[str, str]:
    """A typed file's text, and its suffix."""
    with open_source(path) as source:
        return "".join(text_blocks(source, encoding)), source.suffix
