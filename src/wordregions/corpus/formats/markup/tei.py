"""TEI, P5 and P4: the text as an edition would print it, with the header as metadata."""

import re
from collections.abc import Iterator
from typing import Any

from wordregions.corpus.documents import Document
from wordregions.corpus.formats.markup.xml import Element, XmlReader
from wordregions.corpus.formats.source import Source, typed, with_attributes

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
}
_NOT_TEXT = ("teiHeader", "facsimile", "standOff", "linkGrp", "spanGrp", "interpGrp", "fs", "binaryObject")
_ALTERNATIVES = ("choice", "app")
_SUPERSEDED = ("sic", "orig", "abbr", "am")
# Where the header gives each field, best first. publicationStmt dates the edition, and not the text.
_HEADER = {
    "title": ("titleStmt", "sourceDesc"),
    "author": ("titleStmt", "sourceDesc"),
    "date": ("creation", "correspAction", "settingDesc", "sourceDesc", "publicationStmt"),
}
_YEAR = re.compile(r"(?<!\d)\d{4}(?!\d)")


class _Header:
    """Collects the first title, author and date in each section of a teiHeader."""

    def __init__(self) -> None:
        self.found: dict[tuple[str, str], str] = {}
        self.open: list[tuple[str, dict[str, str], list[str]]] = []

    def start(self, name: str, attributes: dict[str, str]) -> None:
        if name in ("forename", "surname"):
            self.text(" ")
        self.open.append((name, attributes, []))

    def text(self, text: str) -> None:
        for name, _, pieces in self.open:
            if name in _HEADER:
                pieces.append(text)

    def end(self) -> None:
        name, attributes, pieces = self.open.pop()
        dates = (attributes.get(key) for key in ("when", "when-iso", "value", "from", "notBefore"))
        value = next(filter(None, dates), "") if name == "date" else ""
        value = value or " ".join("".join(pieces).split())
        section = next((each for each, _, _ in self.open if each in _HEADER.get(name, ())), None)
        if value and section:
            self.found.setdefault((name, section), value)

    def metadata(self) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        for name, sections in _HEADER.items():
            if values := [self.found[name, each] for each in sections if (name, each) in self.found]:
                fields[name] = values[0]
        if year := _YEAR.search(fields.get("date", "")):
            fields |= {"date": typed(fields["date"]), "year": int(year[0])}
        return fields


class _TeiReader(XmlReader):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.hidden = 0  # how many elements deep the parser is in one that is left out
        self.header: _Header | None = None

    def is_block(self, name: str) -> bool:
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

    def is_left_out(self, name: str) -> bool:
        parent, reason = self.open[-1], _LEFT_OUT.get(name)
        if parent.name in _ALTERNATIVES and not reason:
            if parent.has_reading or name in _SUPERSEDED:
                reason = "variant readings"
            parent.has_reading |= not reason
        if reason:
            self.source.skip(reason, self.parser.CurrentLineNumber)
        return bool(reason) or name in _NOT_TEXT

    def start(self, name: str, attributes: dict[str, str]) -> None:
        if name == "teiHeader" and not self.hidden:
            self.header = _Header()
        if self.header:
            self.header.start(name, attributes)
        if self.hidden or self.is_left_out(name):
            self.hidden += 1
        else:
            if name in ("l", "space", "pause"):  # a sentence runs on from one line of verse to the next
                self.paragraph.add(" ")
            super().start(name, attributes)

    def text(self, text: str) -> None:
        if self.header:
            self.header.text(text)
        elif not self.hidden and not (text.isspace() and self.open[-1].name in (*_ALTERNATIVES, "subst")):
            super().text(text)

    def end(self) -> None:
        if not self.hidden:
            return super().end()
        self.hidden -= 1
        if self.header:
            self.header.end()
            if not self.hidden:
                self.open[-1].metadata = self.open[-1].metadata | self.header.metadata()
                self.header = None


def read_tei(source: Source) -> Iterator[Document]:
    return _TeiReader(source).read()
