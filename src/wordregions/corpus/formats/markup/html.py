"""HTML: the text that a browser shows."""

from collections.abc import Iterator
from html.parser import HTMLParser
from typing import Any

from wordregions.corpus import limits
from wordregions.corpus.documents import Document
from wordregions.corpus.formats.fields import Parts, typed
from wordregions.corpus.formats.markup.paragraph import Paragraph
from wordregions.corpus.formats.prose.gutenberg import marked_as_book
from wordregions.corpus.formats.source import Metered, Source

_BLOCKS = {
    *("address", "article", "aside", "blockquote", "body", "button", "caption", "center", "dd", "details"),
    *("div", "dl", "dt", "figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6"),
    *("header", "hr", "li", "main", "nav", "ol", "option", "p", "pre", "section", "summary", "table"),
    *("td", "th", "tr", "ul"),
}
_NOT_SHOWN = ("script", "style", "template", "noscript", "svg", "title")
_META = ("author", "date")


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts, self.paragraph = Parts(), Paragraph()
        self.metadata: dict[str, Any] = {}
        self.hidden: list[str] = []  # the open elements whose content is not shown
        self.ruby_note = False
        self.ready: list[Document] = []
        self.preformatted: list[str] | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        self.ruby_note = tag in ("rt", "rp")
        if tag in _NOT_SHOWN:
            self.hidden.append(tag)
        elif tag == "meta":
            name = attributes.get("name", "").lower().removeprefix("dc.")
            if name in _META and attributes.get("content"):
                self.metadata = self.metadata | {name: typed(attributes["content"])}
        elif tag == "br":
            self.line_break()
        elif tag in _BLOCKS and not self.hidden:
            self.end_paragraph()
            self.preformatted = [] if tag == "pre" else None

    def handle_endtag(self, tag: str) -> None:
        self.ruby_note &= tag not in ("rt", "rp", "ruby")
        if tag in self.hidden:
            del self.hidden[self.hidden.index(tag) :]
        elif tag in _BLOCKS and not self.hidden:
            self.end_paragraph()

    def handle_data(self, data: str) -> None:
        if self.hidden == ["title"]:
            title = self.metadata.get("title", "") + data
            self.metadata = self.metadata | {"title": " ".join(title.split())}
        elif self.hidden or self.ruby_note:
            return
        elif self.preformatted is not None:
            self.preformatted.append(data)
        else:
            self.paragraph.add(data.replace("\n", " "))

    def line_break(self) -> None:
        if self.preformatted is not None:
            self.preformatted.append("\n")
        elif self.paragraph.gap == "\n":
            self.end_paragraph()
        else:
            self.paragraph.add("\n")

    def end_paragraph(self) -> None:
        """The line breaks of <br> and <pre> are judged as those of plain text are."""
        texts = ["".join(self.preformatted or []).strip(), *(text for text, _ in self.paragraph.parts())]
        for text in filter(None, texts):
            self.ready.append(self.parts.add(text, self.metadata)._replace(is_paragraph=False))
        self.paragraph, self.preformatted = Paragraph(), None


def _paragraphs(source: Source) -> Iterator[Document]:
    page = _Page()
    with source.open() as text:
        stream = Metered(text, source.path, "a paragraph")
        while chunk := stream.read():
            try:
                page.feed(chunk)
            except AssertionError as error:  # how html.parser reports a broken <![...]>
                raise source.error(page.getpos()[0], f"not HTML ({error})") from error
            if len(page.hidden) > limits.DEEPEST:
                raise limits.too_deep(source.place(page.getpos()[0]))
            if page.ready:
                stream.end_unit()
            yield from page.ready
            page.ready = []
    page.close()
    page.end_paragraph()
    yield from page.ready


def read_html(source: Source) -> Iterator[Document]:
    marked = marked_as_book(_paragraphs(source), lambda document: document.text, source)
    return (document for document, is_text in marked if is_text)
