"""TEI, P5 and P4: the text as an edition would print it, with the header as metadata."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from xml.etree import ElementTree

from wordregions.corpus.documents import Document
from wordregions.corpus.formats.fields import with_attributes
from wordregions.corpus.formats.markup.paragraph import Paragraph
from wordregions.corpus.formats.markup.tei_header import dating_of, header_fields
from wordregions.corpus.formats.markup.xml import Element, XmlReader
from wordregions.corpus.formats.source import Source

ROOTS = ("TEI", "TEI.2", "teiCorpus", "teiCorpus.2", "bncDoc")
_DESCRIBED = re.compile(r"[ws]?text|div\d?|sp|u|p|s|ab|lg")  # their attributes are metadata
_BLOCKS = re.compile(
    r"front|body|back|group|floatingText|head|speaker|stage|item|label|cell|opener|closer|salute|signed|"
    r"dateline|byline|trailer|argument|epigraph|titlePage|titlePart|docAuthor|docImprint|castItem|entry"
)
_LEFT_OUT = {
    "note": "notes",
    "fw": "running heads and page numbers",
    "del": "deleted passages",
    "desc": "editors' descriptions",
    "figDesc": "editors' descriptions",
    "index": "index entries",
    **dict.fromkeys(["listWit", "wit", "witDetail"], "lists of witnesses"),
    "gap": "gaps in the source",
}
_NOT_TEXT = ("teiHeader", "facsimile", "standOff", "linkGrp", "spanGrp", "interpGrp", "fs", "binaryObject")
_ALTERNATIVES = ("choice", "app", "rdgGrp")
_SUPERSEDED = ("sic", "orig", "abbr", "am")
_OF_LETTERS = re.compile(r"letter|char", re.I)


@dataclass
class _Choice:
    """An open <choice> or <app>, of whose readings one is the text."""

    paragraph: Paragraph
    mark: tuple[int, int, int, str]  # where it starts
    taken: str = ""  # the element of that reading


class _TeiReader(XmlReader):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.hidden = 0  # how many elements deep the parser is in one that is left out
        self.choices: list[_Choice] = []
        self.front = ElementTree.Element("")  # the document's header and standOff, as far as they are read
        self.tree: ElementTree.TreeBuilder | None = None  # of the one of them that is being read
        self.names: list[str] = []  # of the open elements in that tree

    def is_block(self, name: str) -> bool:
        parent = self.open[-1]
        if name == "seg":  # in ParlaMint, a paragraph of an utterance
            return parent.name == "u" and not parent.has_text and not self.paragraph.length
        return name in ROOTS or bool(_DESCRIBED.fullmatch(name) or _BLOCKS.fullmatch(name))

    def starts_document(self, name: str) -> bool:
        return name in ROOTS

    def ends_paragraph(self, element: Element) -> bool:
        return element.is_block or len(self.open) == 1

    def metadata_inside(self, name: str, attributes: dict[str, str]) -> dict[str, Any]:
        is_described = name in ROOTS or _DESCRIBED.fullmatch(name)
        kept = {
            key: " ".join(each.removeprefix("#") for each in value.split())
            for key, value in attributes.items()
            if is_described and key not in ("rend", "rendition", "style", "version", "facs", "xml:space")
        }
        return with_attributes(self.open[-1].metadata, name, kept)

    def is_the_reading(self, name: str) -> bool:
        """The first one is, unless it is superseded or a <lem> comes later."""
        choice = self.choices[-1]
        if name == "lem" and choice.taken == "rdg" and choice.paragraph is self.paragraph:
            self.paragraph.go_back(choice.mark)
            self.source.skip("variant readings", self.parser.CurrentLineNumber)
        elif choice.taken or name in _SUPERSEDED:
            return False
        choice.taken = name
        return True

    def is_left_out(self, name: str) -> bool:
        reason = _LEFT_OUT.get(name)
        is_reading = bool(self.choices) and self.open[-1].name in _ALTERNATIVES and name != "rdgGrp"
        if is_reading and not reason and not self.is_the_reading(name):
            reason = "variant readings"
        if reason:
            self.source.skip(reason, self.parser.CurrentLineNumber)
        return bool(reason) or name in _NOT_TEXT

    def start(self, name: str, attributes: dict[str, str]) -> None:
        if not self.hidden:
            if name in ROOTS:
                self.front = ElementTree.Element("")
            elif name in ("teiHeader", "standOff"):
                self.tree = ElementTree.TreeBuilder()
            elif name == "gap":
                self.paragraph.lose(bool(_OF_LETTERS.search(" ".join(attributes.values()))))
        if self.tree and self.is_kept(name):
            self.names.append(name)
            self.tree.start(name, attributes)
        if self.hidden or self.is_left_out(name):
            self.hidden += 1
            return
        if name in ("l", "space", "pause"):  # a sentence runs on from one line of verse to the next
            self.paragraph.add(" ")
        elif name in ("choice", "app"):
            self.choices.append(_Choice(self.paragraph, self.paragraph.mark()))
        super().start(name, attributes)

    def text(self, text: str) -> None:
        if self.tree and len(self.names) == self.hidden:
            self.tree.data(text)
        elif not self.hidden and not (text.isspace() and self.open[-1].name in (*_ALTERNATIVES, "subst")):
            super().text(text)

    def end(self) -> None:
        if not self.hidden:
            if self.open[-1].name in ("choice", "app"):
                self.choices.pop()
            return super().end()
        self.hidden -= 1
        if self.tree and len(self.names) > self.hidden:
            self.tree.end(self.names.pop())
            if not self.hidden:
                self.describe(self.tree.close())

    def is_kept(self, name: str) -> bool:
        """A standOff may annotate every word, and only its events are wanted."""
        is_wanted = self.names[:1] != ["standOff"] or name in ("listEvent", "event")
        return len(self.names) == self.hidden and is_wanted

    def describe(self, part: ElementTree.Element) -> None:
        """Give the document the metadata of its header, or of its header and its standOff."""
        self.front.append(part)
        self.tree, dating = None, dating_of(self.front)
        self.open[-1].metadata = self.open[-1].metadata | header_fields(self.front, dating)
        self.dated_by = dating.element if dating else "<teiHeader>"


def read_tei(source: Source) -> Iterator[Document]:
    return _TeiReader(source).read()
