"""What a reader makes of a file."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple


class Token(NamedTuple):
    """A word of a document's text, with the corpus's own annotation. What it lacks is ""."""

    start: int
    end: int
    lemma: str
    pos: str  # as the corpus has it: a Universal POS tag, or one of its own tag set
    head: int = -1  # the place of the token on which it depends, among the sentence's
    relation: str = ""


class Document(NamedTuple):
    """A document, or a part of one. The parts of a document follow one another, and share its `number`."""

    number: int  # its first line in the file; in Parquet its row, in a dump its page id, in a list its place
    text: str
    metadata: Mapping[str, Any] = {}
    title: str = ""
    is_wikitext: bool = False
    indent: int = 0  # the document's characters that stand before `text`
    tokens: Sequence[Token] = ()  # with these, `text` is one sentence, and is kept as it is
    is_wikipedia: bool = False  # it gets Wikipedia's clean-up, as wikitext does
    is_paragraph: bool = False  # no line break in `text` ends a sentence; otherwise each is judged
    keyword: tuple[int, int] | None = None  # its span in a concordance's line, which is kept as it is
    dated_by: str = ""  # what gave the field `date`, in a format with many dates


def line_document(number: int, line: str, metadata: Mapping[str, Any] | None = None) -> Document:
    return Document(number, line.strip(), metadata or {}, indent=len(line) - len(line.lstrip()))
