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


def marked_as_book(
    items: Iterable[T], text_of: Callable[[T], str], source: Source
) -> Iterator[tuple[T, bool]]:
    """Each line or paragraph of a file, with whether it is text. A file may hold several books."""
    rest = iter(items)
    head = _head(rest, text_of)
    if not any(_has_start(text_of(item)) for item in head):
        yield from ((item, True) for item in chain(head, rest))
        return
    source.skip(_REASON)
    is_inside = is_in_mark = False
    for item in chain(head, rest):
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
    return document._replace(text=book, indent=document.indent + start.end())
