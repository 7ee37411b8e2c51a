"""A user's file, as bytes or as text."""

import bz2
import codecs
import gzip
import io
import lzma
import re
import sys
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import IO, Any

from wordregions.corpus import limits
from wordregions.corpus.tally import Tally
from wordregions.errors import InputError

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

CHUNK = 65_536  # what is read at a time, and what a file's format is told from
_LONG_WINDOW: dict[int, int] = {zstd.DecompressionParameter.window_log_max: 31}  # as Reddit's dumps need
_UNPACKERS: dict[str, Callable[[IO[bytes]], Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
    ".zst": partial(zstd.open, options=_LONG_WINDOW),
}
# Pages that declare one of these are written in its extension, and browsers read them so.
_AS_DECLARED = {"iso-8859-1": "cp1252", "shift_jis": "cp932", "gb2312": "gb18030", "utf-16": "utf-8"}
_STARTS_AS_MARKUP = re.compile(rb"\s*<(\?xml|!|html|head|meta)", re.I)
_CUT_SHORT = ("unexpected end of data", "truncated data", "incomplete multibyte sequence")


@dataclass
class Source:
    path: Path
    text_field: str = "text"
    encoding: str = "utf-8"  # for a file that does not tell its own
    tally: Tally = field(default_factory=Tally)
    encoding_key: str = "corpus.encoding"  # the setting that gives `encoding`
    raw: IO[bytes] = field(init=False)  # the latest opening, whose position tells how much has been read

    @property
    def suffixes(self) -> list[str]:
        """In lower case, and without that of the compression."""
        return [suffix for suffix in map(str.lower, self.path.suffixes) if suffix not in _UNPACKERS]

    @contextmanager
    def open_bytes(self) -> Iterator[Any]:
        unpack = _UNPACKERS.get(self.path.suffix.lower(), lambda raw: raw)
        try:
            with self.path.open("rb") as self.raw:
                yield unpack(self.raw)
        except (EOFError, OSError, zlib.error, lzma.LZMAError, zstd.ZstdError) as error:
            cause = getattr(error, "strerror", None) or error
            raise InputError(f"{self.path} cannot be read: {cause}") from error

    @contextmanager
    def open_archive(self) -> Iterator[IO[bytes]]:
        """An office file, which is a ZIP archive and may be far larger than it looks."""
        with self.open_bytes() as stream:
            if sum(each.file_size for each in zipfile.ZipFile(stream).infolist()) > limits.LARGEST_UNPACKED:
                most = f"{limits.LARGEST_UNPACKED // 10**6} MB"
                raise InputError(f"{self.path} unpacks to over the limit of {most}; save it as text or CSV")
            yield stream

    @cached_property
    def start(self) -> bytes:
        with self.open_bytes() as stream:
            return stream.read(CHUNK)

    def _is_utf8(self) -> bool:
        """Whether its first letters beyond ASCII are UTF-8, which text in another encoding hardly ever is."""
        with self.open_bytes() as stream:
            while (chunk := stream.read(CHUNK)).isascii() and chunk:
                pass
            text = codecs.getincrementaldecoder("utf-8")("replace").decode(chunk + stream.read(CHUNK))
        return bool(text) and "\ufffd" not in text

    @cached_property
    def codec(self) -> str:
        """A byte-order mark or a declaration wins. `encoding` serves the other files that are not UTF-8."""
        from bs4.dammit import EncodingDetector

        own = EncodingDetector(self.start).sniffed_encoding
        if not own and (_STARTS_AS_MARKUP.match(self.start) or {".html", ".htm"} & set(self.suffixes[-1:])):
            declared = EncodingDetector.find_declared_encoding(self.start, is_html=True) or ""
            own = _AS_DECLARED.get(declared, declared)
        try:
            "".encode(own or "utf-8")
        except LookupError:
            raise InputError(f"{self.path} declares the unknown encoding {own!r}") from None
        given = (
            "cp932" if codecs.lookup(self.encoding).name == "shift_jis" else self.encoding
        )  # its extension
        return own or ("utf-8" if given == "utf-8" or self._is_utf8() else given)

    @cached_property
    def head(self) -> str:
        """The first characters, whatever may be wrong with them."""
        return self.start.decode(self.codec, errors="replace").removeprefix("\ufeff")

    def undecodable(self, reason: str) -> InputError:
        cut = "it may be cut short; if not, " * (reason in _CUT_SHORT)
        return InputError(
            f"{self.path} is not {self.codec.upper()} text ({reason}); {cut}save it as UTF-8, or set "
            f"{self.encoding_key} to its encoding, such as cp1252, cp932 or utf-16-le"
        )

    @contextmanager
    def open(self) -> Iterator[IO[str]]:
        codec, marks = self.codec, self.start.decode(self.codec, errors="ignore").startswith("\ufeff")
        try:
            with self.open_bytes() as stream, io.TextIOWrapper(stream, codec) as text:
                text.read(int(marks))
                yield text
        except UnicodeError as error:
            raise self.undecodable(getattr(error, "reason", str(error))) from error

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line with its number, and without its line break."""
        longest = limits.LONGEST_TEXT
        with self.open() as stream:
            for number, line in enumerate(iter(partial(stream.readline, longest + 1), ""), 1):
                if len(line := line.removesuffix("\n")) > longest:
                    raise limits.too_long(self.place(number), "the line")
                yield number, line

    def text(self) -> str:
        """For a small file, or a parser that needs all of it."""
        with self.open() as stream:
            if len(text := stream.read(limits.LONGEST_TEXT + 1)) > limits.LONGEST_TEXT:
                raise limits.too_long(self.path, "the file")
        return text

    def skip(self, reason: str, number: int | None = None) -> None:
        self.tally.skip(reason, self.path.name if number is None else f"{self.path.name}:{number}")

    def place(self, line: int) -> str:
        return f"{self.path}, line {line}"

    def error(self, line: int, cause: str) -> InputError:
        return InputError(f"{self.place(line)}: {cause}")


class Metered:
    """A file for a streaming parser, which may be all one line. The limit holds for each `unit` instead."""

    def __init__(self, stream: IO[str], path: Path, unit: str) -> None:
        self._stream, self._path, self._unit, self._held = stream, path, unit, 0

    def read(self, size: int = CHUNK) -> str:
        self._held += len(text := self._stream.read(size))
        if self._held > limits.LONGEST_TEXT + size:
            raise limits.too_long(self._path, self._unit)
        return text

    def end_unit(self) -> None:
        self._held = 0
