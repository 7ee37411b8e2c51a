"""A concordance that Sketch Engine has exported as XML."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from wordregions.corpus.documents import Document
from wordregions.corpus.formats.fields import with_attributes
from wordregions.corpus.formats.markup.xml import XmlReader
from wordregions.corpus.formats.source import Source
from wordregions.corpus.formats.tables.kwic import HEADER, kwic_document

ROOTS = ("export", "concordance")
_PARTS = ("left", "kwic", "right")


class _ConcordanceReader(XmlReader):
    """Each <line> is a document. Its attributes and its other children, such as <ref>, are metadata."""

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.names: list[str] = []  # of the open elements
        self.children: dict[str, str] = defaultdict(str)  # the text of those of the line at hand
        self.count = 0

    def start(self, name: str, attributes: dict[str, str]) -> None:
        self.names.append(name.removesuffix("_context"))
        if name == "line":
            self.metadata, self.children = with_attributes({}, name, attributes), defaultdict(str)

    def text(self, text: str) -> None:
        if "line" in self.names[:-1]:
            self.children[self.names[self.names.index("line") + 1]] += text
        elif text.strip():
            self.source.skip(HEADER, self.parser.CurrentLineNumber)

    def _closed(self, name: str) -> None:
        self.depth -= 1
        if self.names.pop() == "line":
            self.count += 1
            parts = [self.children.pop(part, "") for part in _PARTS]
            metadata: dict[str, Any] = with_attributes(self.metadata, "line", self.children)
            self.ready.append(kwic_document(self.count, parts, metadata))
            self.stream.end_unit()


def read_concordance(source: Source) -> Iterator[Document]:
    return _ConcordanceReader(source).read()
