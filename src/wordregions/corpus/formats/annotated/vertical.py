"""Vertical files, as CWB, Sketch Engine and TreeTagger have them: a word or a tag on each line."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from wordregions.corpus import limits
from wordregions.corpus.documents import Document, Token
from wordregions.corpus.formats.annotated.columns import DECLARED, Columns, columns_of
from wordregions.corpus.formats.fields import Parts, attributes_of, with_attributes
from wordregions.corpus.formats.source import Source
from wordregions.corpus.text.wrapping import ends_sentence

_TAG = re.compile(r"<(/?)([^\W\d][\w:.-]*)(\s.*?)??(/?)>(?=\s*(?:<|$))")
TAG_LINE = re.compile(r"\s*<(?:[?!]|/?[^\W\d])[^\t]*>\s*")
_SAMPLE = 2000  # lines from which the columns are told apart
_LONGEST = 5000  # words, after which a sentence is cut
_DOCUMENTS = ("text", "doc", "document", "article", "speech")
SENTENCES = ("s", "sentence")
_BLOCKS = (*_DOCUMENTS, *SENTENCES, "p", "paragraph", "seg", "u", "sp", "div", "head", "item", "file")
_PAGES = ("page", "pb")
_CLOSERS = (*")]”’»", "''")


Lines = Callable[[], Iterator[tuple[int, str]]]


def _columns(lines: Lines) -> Columns:
    sample = [line for _, line in islice(lines(), _SAMPLE)]
    rows = [line.strip().split("\t") for line in sample if line.strip() and not TAG_LINE.fullmatch(line)]
    declared = next(filter(None, map(DECLARED.search, sample)), None)
    return columns_of(rows, declared[1] if declared else None)


def _tags(line: str) -> list[tuple[str, str, str, str]]:
    return [] if line.lstrip().startswith("<!") else _TAG.findall(line)


class _Structure(NamedTuple):
    name: str
    attributes: dict[str, str]
    metadata: dict[str, Any]  # inside it


class SentenceMaker:
    """Takes tags and words in turn, and gives each sentence as it ends."""

    def __init__(self, source: Source, lines: Lines) -> None:
        self.source, self.lines, self.parts = source, lines, Parts()
        self.open: list[_Structure] = []
        self.metadata: dict[str, Any] = {}  # of the sentence at hand
        self.text, self.is_glued = "", False
        self.tokens: list[Token] = []
        self.words_in_sentence = 0  # in the open <s>, which may have been cut

    @cached_property
    def _unclosed(self) -> Counter[str]:
        """How often each structure is left open in the whole file. One that never is may lie in another."""
        counts = Counter[str]()
        for _, line in self.lines():
            for closes, name, _, is_empty in _tags(line) if TAG_LINE.fullmatch(line) else ():
                counts[name] += 0 if is_empty else -1 if closes else 1
        return counts

    def _push(self, name: str, attributes: dict[str, str]) -> None:
        outer = self.open[-1].metadata if self.open else {}
        self.open.append(_Structure(name, attributes, with_attributes(outer, name, attributes)))

    def _close(self, name: str) -> None:
        """Structures may overlap, as pages and paragraphs do. Only one that is always left open ends too."""
        place = max(place for place, each in enumerate(self.open) if each.name == name)
        inner, self.open = self.open[place + 1 :], self.open[:place]
        for each in inner:
            if name not in _DOCUMENTS and self._unclosed[each.name] <= 0:
                self._push(each.name, each.attributes)

    def is_inside(self, names: tuple[str, ...]) -> bool:
        return any(each.name in names for each in self.open)

    def end_sentence(self) -> Iterator[Document]:
        if self.tokens:
            yield self.parts.add(self.text, self.metadata, self.tokens)
        self.text, self.tokens = "", []

    def tag(self, line: int, closes: str, name: str, attributes: str, is_empty: str) -> Iterator[Document]:
        if name in _BLOCKS:
            self.words_in_sentence = 0
            yield from self.end_sentence()
        if name == "g":
            self.is_glued = True
        elif not is_empty:
            if self.is_inside((name,)) and (closes or self._unclosed[name] > 0):
                self._close(name)
            if not closes:
                self._start(line, name, attributes)

    def _start(self, line: int, name: str, attributes: str) -> None:
        """The attributes of a name or a phrase inside a sentence are not the sentence's."""
        if len(self.open) >= limits.DEEPEST:
            raise limits.too_deep(self.source.place(line))
        if name in _DOCUMENTS:
            self.parts.begin(line)
        is_inline = name not in _BLOCKS and name not in _PAGES and self.is_inside(SENTENCES)
        self._push(name, {} if is_inline else attributes_of(attributes))

    def word(self, line: int, form: str, lemma: str, pos: str) -> Iterator[Document]:
        if len(self.tokens) >= _LONGEST or len(self.text) >= 100 * _LONGEST:
            self.words_in_sentence += len(self.tokens)
            if self.words_in_sentence >= limits.LONGEST_SENTENCE and self.is_inside(SENTENCES):
                most = f"{limits.LONGEST_SENTENCE:,} words"
                raise self.source.error(line, f"the sentence has over the limit of {most}")
            yield from self.end_sentence()
        if self.tokens and not self.is_inside(SENTENCES):
            last = self.text[self.tokens[-1].start :]
            has_ended = not any(map(str.isalnum, last)) and ends_sentence(self.text[-8:].replace(" ", ""))
            if has_ended and not self.is_glued and form not in _CLOSERS:
                yield from self.end_sentence()
        if not self.tokens:
            self.metadata = self.open[-1].metadata if self.open else {}
            if not self.is_inside(_DOCUMENTS):
                self.parts.begin(line)
        elif not self.is_glued:
            self.text += " "
        self.tokens.append(Token(len(self.text), len(self.text) + len(form), lemma, pos))
        self.text, self.is_glued = self.text + form, False


def read_vertical(source: Source, lines: Lines | None = None) -> Iterator[Document]:
    """`lines` gives the file's lines afresh at each call, if they need rewriting."""
    lines = lines or source.lines
    columns, reader = _columns(lines), SentenceMaker(source, lines)
    for number, line in lines():
        if TAG_LINE.fullmatch(line):
            for tag in _tags(line):
                yield from reader.tag(number, *tag)
        elif line.strip():
            yield from reader.word(number, *columns.read(line.strip().split("\t")))
        elif not reader.is_inside(SENTENCES):
            yield from reader.end_sentence()
    if reader.is_inside(SENTENCES):
        raise source.error(number, "the last sentence is not closed; the file is cut short")
    yield from reader.end_sentence()
