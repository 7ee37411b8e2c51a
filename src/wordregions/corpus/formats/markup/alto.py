"""ALTO, in which libraries keep the OCR of a page. Its words are attributes."""

from collections.abc import Iterator

from wordregions.corpus.documents import Document
from wordregions.corpus.formats.markup.xml import XmlReader
from wordregions.corpus.formats.source import Source
from wordregions.corpus.text.wrapping import HYPHENS

_MARGINS = ("TopMargin", "BottomMargin")


class _AltoReader(XmlReader):
    """A TextBlock is a paragraph."""

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.names: list[str] = []  # of the open elements
        self.is_word_whole = False  # whether the last word, which a line's end breaks, was given in full

    def start(self, name: str, attributes: dict[str, str]) -> None:
        self.names.append(name)
        if name == "Page":
            self.parts.begin(self.parser.CurrentLineNumber)
        elif name == "TextLine":
            self.paragraph.add("\n")
        elif name == "HYP" and not self.is_word_whole:
            has_hyphen = "".join(self.paragraph.pieces[-1:]).endswith(tuple(HYPHENS))
            self.paragraph.add("" if has_hyphen else "-")
        elif name == "String" and not any(map(self.names.count, _MARGINS)):
            self.word(attributes)
        elif name == "String":
            self.source.skip("running heads and page numbers", self.parser.CurrentLineNumber)

    def word(self, attributes: dict[str, str]) -> None:
        part, whole = attributes.get("SUBS_TYPE"), attributes.get("SUBS_CONTENT")
        is_given = part == "HypPart2" and self.is_word_whole
        self.is_word_whole = part == "HypPart1" and bool(whole)
        if not is_given:
            self.paragraph.add(f" {whole if self.is_word_whole else attributes.get('CONTENT', '')}")

    def text(self, text: str) -> None:
        """Only the description of the scan has any."""

    def end(self) -> None:
        if self.names.pop() == "TextBlock":
            self.end_paragraph()


def read_alto(source: Source) -> Iterator[Document]:
    return _AltoReader(source).read()
