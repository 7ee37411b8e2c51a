"""Vertical files, as CWB, Sketch Engine and TreeTagger have them: a word or a tag on each line."""

import re
from collections.abc import Iterator
from itertools import islice
from statistics import mean
from typing import Any, NamedTuple

from wordregions.corpus.documents import Document, Token
from wordregions.corpus.formats.source import (
    Parts,
    Source,
    annotation,
    attributes_of,
    unescape,
    with_attributes,
)
from wordregions.corpus.text.wrapping import ends_sentence

_TAG = re.compile(r"<(/?)([^\W\d][\w:.-]*)(\s.*?)??(/?)>(?=\s*(?:<|$))")
TAG_LINE = re.compile(r"\s*<(?:[?!]|/?[^\W\d])[^\t]*>\s*")
_DECLARED = re.compile(r"<!--.*positional.attributes:(.*?)-->", re.I)
_LEMPOS = re.compile(r"(.+)-([a-z])")
_SAMPLE = 2000  # lines from which the columns are told apart
_LONGEST = 5000  # words in a sentence without tags or punctuation
_DOCUMENTS = ("text", "doc", "document", "article")
_SENTENCES = ("s", "sentence")
_BLOCKS = (*_DOCUMENTS, *_SENTENCES, "p", "paragraph", "u", "sp", "div", "head", "item", "file")
_CLOSERS = (*")]”’»", "''")


class _Columns(NamedTuple):
    word: int
    lemma: int | None
    pos: int | None
    is_lempos: bool  # lemmas end in their part of speech: run-v

    def read(self, cells: list[str]) -> tuple[str, str, str]:
        word, lemma, pos = (
            "" if column is None or column >= len(cells) else unescape(cells[column].strip())
            for column in (self.word, self.lemma, self.pos)
        )
        if self.is_lempos and (both := _LEMPOS.fullmatch(lemma)):
            lemma, pos = both[1], pos or both[2]
        return word, annotation(lemma), annotation(pos)


def _guess_names(rows: list[list[str]]) -> list[str]:
    """A lemma starts as its word does. The tags are the first other column that is not numbers."""
    rows = [row for row in rows if row[0][:1].isalpha()]
    names = ["word"]
    for column in range(1, max(map(len, rows), default=0)):
        pairs = [(row[0].lower(), row[column]) for row in rows if column < len(row)]
        pairs = [(word, cell) for word, cell in pairs if annotation(cell)]
        if not pairs or all(cell.isdigit() for _, cell in pairs):
            names.append("")
        elif mean(word[0] == cell[0].lower() for word, cell in pairs) <= 0.5:
            names.append("pos")
        else:
            names.append("lc" if all(word == cell for word, cell in pairs) else "lemma")
    return names


def _columns(source: Source) -> _Columns:
    lines = [line for _, line in islice(source.lines(), _SAMPLE)]
    rows = [line.strip().split("\t") for line in lines if line.strip() and not TAG_LINE.fullmatch(line)]
    declared = next(filter(None, map(_DECLARED.search, lines)), None)
    names = declared[1].lower().replace("/", "").split() if declared else _guess_names(rows)

    def first_of(*wanted: str) -> int | None:
        return next((names.index(name) for name in wanted if name in names), None)

    lemma = first_of("lemma", "lempos", "lc")
    lemmas = [row[lemma] for row in rows if lemma is not None and lemma < len(row) and row[0][:1].isalpha()]
    lemmas = list(filter(annotation, lemmas))
    is_lempos = bool(lemmas) and mean(bool(_LEMPOS.fullmatch(each)) for each in lemmas) > 0.8
    return _Columns(first_of("word") or 0, lemma, first_of("upos", "pos", "tag", "xpos"), is_lempos)


class _Reader:
    def __init__(self) -> None:
        self.parts = Parts()
        self.open: list[tuple[str, dict[str, Any]]] = []  # elements, each with the metadata inside it
        self.metadata: dict[str, Any] = {}  # of the sentence at hand
        self.text, self.is_glued = "", False
        self.tokens: list[Token] = []

    def is_inside(self, names: tuple[str, ...]) -> bool:
        return any(name in names for name, _ in self.open)

    def end_sentence(self) -> Iterator[Document]:
        if self.tokens:
            yield self.parts.add(self.text, self.metadata, self.tokens)
        self.text, self.tokens = "", []

    def tag(self, line: int, closes: str, name: str, attributes: str, is_empty: str) -> Iterator[Document]:
        if name in _BLOCKS:
            yield from self.end_sentence()
        names = [each for each, _ in self.open]
        if name == "g":
            self.is_glued = True
        elif not is_empty:
            if name in names:  # these structures do not nest, so an opening tag also ends the one before
                del self.open[names.index(name) :]
            if not closes and (name in _BLOCKS or not self.is_inside(_SENTENCES)):
                if name in _DOCUMENTS:
                    self.parts.begin(line)
                outer = self.open[-1][1] if self.open else {}
                self.open.append((name, with_attributes(outer, name, attributes_of(attributes))))

    def word(self, line: int, form: str, lemma: str, pos: str) -> Iterator[Document]:
        if self.tokens and not self.is_inside(_SENTENCES):
            last = self.text[self.tokens[-1].start :]
            has_ended = not any(map(str.isalnum, last)) and ends_sentence(self.text[-8:].replace(" ", ""))
            if (has_ended and not self.is_glued and form not in _CLOSERS) or len(self.tokens) >= _LONGEST:
                yield from self.end_sentence()
        if not self.tokens:
            self.metadata = self.open[-1][1] if self.open else {}
            if not self.is_inside(_DOCUMENTS):
                self.parts.begin(line)
        elif not self.is_glued:
            self.text += " "
        self.tokens.append(Token(len(self.text), len(self.text) + len(form), lemma, pos))
        self.text, self.is_glued = self.text + form, False


def read_vertical(source: Source) -> Iterator[Document]:
    columns, reader = _columns(source), _Reader()
    for number, line in source.lines():
        if TAG_LINE.fullmatch(line):
            for tag in [] if line.lstrip().startswith("<!") else _TAG.findall(line):
                yield from reader.tag(number, *tag)
        elif line.strip():
            yield from reader.word(number, *columns.read(line.strip().split("\t")))
        elif not reader.is_inside(_SENTENCES):
            yield from reader.end_sentence()
    if reader.is_inside(_SENTENCES):
        raise source.error(number, "the last sentence is not closed; the file is cut short")
    yield from reader.end_sentence()
