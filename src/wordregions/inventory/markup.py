"""What the readers of XML dictionaries share."""

from collections.abc import Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from wordregions.corpus import limits
from wordregions.corpus.formats.source import Source
from wordregions.errors import InputError
from wordregions.inventory.listed import Example


def parse(source: Source) -> Element:
    """The root. Tags lose their namespaces, and no other file is opened."""
    try:
        root = ElementTree.fromstring(source.text().lstrip())
    except ElementTree.ParseError as error:
        raise InputError(f"{source.path} is not well-formed XML: {error}") from error
    level = [root]
    for _ in range(limits.DEEPEST):
        for element in level:
            element.tag = element.tag.rpartition("}")[2]
        level = [child for element in level for child in element]
    if level:
        raise limits.too_deep(source.path)
    return root


def text_of(element: Element | None) -> str:
    return "" if element is None else " ".join("".join(element.itertext()).split())


def _text_before(element: Element, marker: Element) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        if marker in child.iter():
            yield from () if child is marker else _text_before(child, marker)
            return
        yield from (*child.itertext(), child.tail or "")


def marked_example(element: Element, marker: Element | None) -> Example:
    """The `marker`, if there is one, holds the headword."""
    text, form = text_of(element), text_of(marker)
    if marker is None or not form:
        return Example(text)
    before = " ".join("".join(_text_before(element, marker)).split())
    start = text.index(form, len(before))
    return Example(text, start, start + len(form))
