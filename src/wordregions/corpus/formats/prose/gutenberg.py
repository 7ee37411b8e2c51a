"""Project Gutenberg's header and licence, which stand around a book and are no part of it."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import TypeVar

from wordregions.corpus.documents import Document
from wordregions.corpus.formats.source import Source

T = TypeVar("T")

_START = re.compile(
    r"^\W{0,20}START OF (THE|THIS) .{0,12}PROJECT GUTENBERG.*|^\*END\W{1,3}THE SMALL PRINT.*", re.I | re.M
)
_END = re.compile(r"^\W{0,20}END OF (THE |THIS )?.{0,12}PROJECT GUTENBERG", re.I | re.M)
_HEADER = re.compile(r"Project Gutenberg(['’]s|.{0,3} e-?(book|text))", re.I)
_LONGEST_HEADER = 40_000  # characters
_REASON = "Project Gutenberg's headers and licences"


def _has_start(text: str) -> bool:
    return "*" in text and bool(_START.search(text))


def _head(items: Iterator[T], text_of: Callable[[T], str]) -> list[T]:
    head, length = [], 0
    for item in items:
        head.append(item)
        if (length := length + len(text_of(item)) + 1) > _LONGEST_HEADER:
            break
    return head


def _header_start(before: list[str]) -> int:
    """Among the lines or paragraphs `before` a book's mark. What precedes the header is the user's own text.

    The header starts by naming the project. Where none does, a single line is taken for the book's title.
    """
    named = (place for place, text in enumerate(before) if _HEADER.search(text))
    is_title = sum(bool(text.strip()) for text in before) == 1
    return next(named, 0 if is_title else len(before))


def marked_as_book(
    items: Iterable[T], text_of: Callable[[T], str], source: Source
) -> Iterator[tuple[T, bool]]:
    """Each line or paragraph of a file, with whether it is text. A file may hold several books."""
    rest = iter(items)
    head = _head(rest, text_of)
    mark = next((place for place, item in enumerate(head) if _has_start(text_of(item))), None)
    if mark is None:
        yield from ((item, True) for item in chain(head, rest))
        return
    source.skip(_REASON)
    own = _header_start([text_of(item) for item in head[:mark]])
    yield from ((item, True) for item in head[:own])
    is_inside = is_in_mark = False
    for item in chain(head[own:], rest):
        text = text_of(item)
        if _has_start(text):  # a long title carries the mark on to a second line
            is_inside, is_in_mark = True, not text.rstrip().endswith("*")
            yield item, False
        else:
            is_inside &= not _END.search(text)
            yield item, is_inside and not (is_in_mark and text.rstrip().endswith("***"))
            is_in_mark = False


def book_in(document: Document, source: Source) -> Document:
    """The same for a cell or a field that holds a whole file."""
    if "*** START OF" not in document.text or not (start := _START.search(document.text)):
        return document
    source.skip(_REASON, document.number)
    end = _END.search(document.text, start.end())
    book = document.text[start.end() : end.start() if end else None]
    before = document.text[: start.start()].splitlines(keepends=True)
    if (own := "".join(before[: _header_start(before)])).strip():
        return document._replace(text=own.ljust(start.end(), "\n") + book)  # so that offsets stay true
    return document._replace(text=book, indent=document.indent + start.end())
