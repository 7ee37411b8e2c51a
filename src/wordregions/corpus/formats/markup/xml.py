"""XML of any schema: its text, with the attributes around it as metadata."""

from collections.abc import Iterator
from dataclasses import dataclass
from html.entities import html5
from typing import Any
from xml.parsers import expat

from wordregions.corpus import limits
from wordregions.corpus.documents import Document, Token
from wordregions.corpus.formats.fields import Parts, annotation, lemma_of, with_attributes
from wordregions.corpus.formats.markup.paragraph import Paragraph
from wordregions.corpus.formats.source import Metered, Source
from wordregions.corpus.text.wrapping import UNSPACED

WORDS = {"w", "pc", "c", "tok", "token", "word", "wf", "punc"}
LINE_BREAKS = {"lb", "pb", "cb", "br"}
_SENTENCES = {"s", "sentence"}
_RUNNING_TEXT = {"p", "para", "paragraph", "title", "head", "headline", *_SENTENCES}
_BLOCKS = {"div", "item", "li", *_RUNNING_TEXT}
_SPEECHES = {"sp", "speech", "u", "turn", "utterance"}  # in which a <speaker> is a label
_CONCORDANCE = {"left", "kwic", "right", "left_context", "right_context"}  # the parts of one line
_INLINE = {"a", "b", "i", "em", "strong", "span", "hi", "sub", "sup", "name", *WORDS, *LINE_BREAKS}


@dataclass
class Element:
    name: str
    attributes: dict[str, str]
    metadata: dict[str, Any]
    is_block: bool = False
    has_text: bool = False  # of its own, between its children
    start: int = 0  # in the paragraph
    tokens_before: int = 0


class XmlReader:
    """expat calls `start`, `text` and `end`, and finished paragraphs wait in `ready`."""

    def __init__(self, source: Source) -> None:
        self.source, self.parts, self.paragraph = source, Parts(), Paragraph()
        self.open = [Element("", {}, {}, is_block=True)]
        self.metadata: dict[str, Any] = {}  # of the paragraph at hand
        self.ready: list[Document] = []
        self.depth, self.dated_by = 0, ""
        self.label: list[str] | None = None  # a speaker's, while it is being read
        self.parser = expat.ParserCreate()  # it opens no other file or address
        self.parser.buffer_text = True
        self.parser.UseForeignDTD(True)  # so that &eacute; is passed to `entity`, and is no error
        self.parser.StartElementHandler = self._opened
        self.parser.EndElementHandler = self._closed
        self.parser.CharacterDataHandler = self.text
        self.parser.SkippedEntityHandler = lambda name, is_parameter: self.entity(name)
        self.parser.ExternalEntityRefHandler = self.external_entity

    def _opened(self, name: str, attributes: dict[str, str]) -> None:
        self.depth += 1
        if self.depth > limits.DEEPEST:
            raise limits.too_deep(self.source.place(self.parser.CurrentLineNumber))
        self.start(name.rpartition(":")[2], attributes)

    def _closed(self, name: str) -> None:
        self.depth -= 1
        self.end()
        if not self.paragraph.length:
            self.stream.end_unit()

    def is_block(self, name: str) -> bool:
        """An element that stands amid text is part of that text."""
        parent = self.open[-1]
        is_amid_text = parent.has_text or parent.name.lower() in _RUNNING_TEXT or not parent.is_block
        return name.lower() in _BLOCKS or not (
            name.lower() in _INLINE or name in _CONCORDANCE or is_amid_text
        )

    def starts_document(self, name: str) -> bool:
        return len(self.open) <= 2

    def metadata_inside(self, name: str, attributes: dict[str, str]) -> dict[str, Any]:
        return with_attributes(self.open[-1].metadata, name, attributes)

    def start(self, name: str, attributes: dict[str, str]) -> None:
        element = Element(name, attributes, self.open[-1].metadata, self.is_block(name))
        if element.is_block:
            self.end_paragraph()
            element.metadata = self.metadata_inside(name, attributes)
            if self.starts_document(name):
                self.parts.begin(self.parser.CurrentLineNumber)
        elif name in LINE_BREAKS and attributes.get("break") == "no":
            self.paragraph.continue_word()
        elif name in LINE_BREAKS:
            self.paragraph.add("\n")
        elif name in WORDS:
            self.start_word(element)
        elif name in _CONCORDANCE:
            self.paragraph.add(" ")
        if name.lower() == "speaker" and self.open[-1].name.lower() in _SPEECHES:
            self.label = []
        self.open.append(element)

    def start_word(self, element: Element) -> None:
        paragraph = self.paragraph
        follows_token = bool(paragraph.tokens) and paragraph.tokens[-1].end == paragraph.length
        if element.attributes.get("join") in ("left", "both"):
            paragraph.is_glued = True
        elif follows_token and element.name not in ("pc", "c", "punc") and self.open[-1].name not in WORDS:
            last = paragraph.pieces[-1][-1:]
            if (last.isalnum() or last in ".,;:!?") and not UNSPACED.match(last):
                paragraph.add(" ")
        element.start, element.tokens_before = paragraph.length, len(paragraph.tokens)

    def end_word(self, element: Element) -> None:
        paragraph, found = self.paragraph, element.attributes
        features = dict(each.partition("=")[::2] for each in found.get("msd", "").split("|"))
        lemma = found.get("lemma") or found.get("hw", "")
        pos = found.get("upos") or features.get("UPosTag") or found.get("c5") or found.get("pos", "")
        parent = self.open[-1]
        # An empty word inside another is one of the words of a contraction, and shares its span.
        start = parent.start if parent.name in WORDS and element.start == paragraph.length else element.start
        if start < paragraph.length and len(paragraph.tokens) == element.tokens_before:
            lemma = lemma_of("".join(paragraph.pieces[-2:]), lemma)
            paragraph.tokens.append(Token(start, paragraph.length, lemma, annotation(pos)))
        if found.get("join") in ("right", "both"):
            paragraph.is_glued = True

    def text(self, text: str) -> None:
        if self.label is not None:
            return self.label.append(text)
        if not self.paragraph.length:
            self.metadata = self.open[-1].metadata
        self.open[-1].has_text |= not text.isspace()
        self.paragraph.add(text)

    def entity(self, name: str) -> None:
        if f"{name};" in html5:
            self.text(html5[f"{name};"])
        else:
            self.source.tally.skip("XML entities that are defined in another file", f"&{name};")

    def external_entity(self, context: str | None, base: object, address: str | None, public: object) -> int:
        self.source.tally.skip("XML entities that are defined in another file", address or "")
        return 1

    def ends_paragraph(self, element: Element) -> bool:
        """An unknown element may turn out to be the first word of a sentence."""
        return element.name.lower() in _BLOCKS or len(self.open) == 1

    def end(self) -> None:
        element = self.open.pop()
        if element.name.lower() == "speaker" and self.label is not None:
            self.end_label(" ".join("".join(self.label).split()).rstrip(".:"))
        elif self.ends_paragraph(element):
            self.end_paragraph(element.name in _SENTENCES)
        elif element.name in WORDS:
            self.end_word(element)

    def end_label(self, speaker: str) -> None:
        """The label is no part of the speech, and becomes its metadata."""
        self.source.skip("speakers' labels", self.parser.CurrentLineNumber)
        self.open[-1].metadata, self.label = self.open[-1].metadata | {"speaker": speaker}, None

    def end_paragraph(self, is_sentence: bool = False) -> None:
        for text, tokens in self.paragraph.parts(is_sentence):
            self.ready.append(self.parts.add(text, self.metadata, tokens)._replace(dated_by=self.dated_by))
        self.paragraph = Paragraph()
        self.stream.end_unit()

    def read(self) -> Iterator[Document]:
        source = self.source
        with source.open() as text:
            self.stream = Metered(text, source.path, "a paragraph")
            while True:
                chunk = self.stream.read()
                try:
                    self.parser.Parse(chunk, not chunk)
                except expat.ExpatError as error:
                    cause = "the file is cut short" if not chunk else expat.ErrorString(error.code)
                    raise source.error(error.lineno, f"not well-formed XML ({cause})") from error
                yield from self.ready
                self.ready = []
                if not chunk:
                    return


def read_xml(source: Source) -> Iterator[Document]:
    return XmlReader(source).read()
