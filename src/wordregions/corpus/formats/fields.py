"""What readers do alike with values, attributes and the parts of a document."""

import html
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from wordregions.corpus.documents import Document, Token

_WHOLE_NUMBER = re.compile(r"(0|-?[1-9][0-9]{0,14})([.,]0)?")  # 007 stays text
_ENTITY = re.compile(r"&#?\w{1,8};")
_ATTRIBUTE = re.compile(r"""\s([\w:.-]+) *= *(?:"([^"]*)"|'([^']*)'|([^\s"'>]+))""")
_OWN_TO_ELEMENT = ("id", "n", "type")
# In Prague's lemmas, a number tells homonyms apart, and notes may follow: stát-1_^(státní_útvar).
_PRAGUE_LEMMA = re.compile(r"(.+?)(-\d{1,2})?(?:`[^_]+)?(?:_[:;,^].+)?")


@dataclass
class Parts:
    """Lays the sentences or paragraphs of a document end to end, one character apart."""

    number: int = 1
    length: int = 0

    def begin(self, line: int) -> None:
        """Documents that start on one line count as one, so that no two words have the same place."""
        if line != self.number:
            self.number, self.length = line, 0

    def add(self, text: str, metadata: Mapping[str, Any], tokens: Sequence[Token] = ()) -> Document:
        indent, self.length = self.length, self.length + len(text) + 1
        annotated = tokens if any(token.lemma or token.pos for token in tokens) else ()
        return Document(self.number, text, metadata, indent=indent, tokens=annotated, is_paragraph=True)


def typed(value: str) -> str | int:
    return int(number[1]) if (number := _WHOLE_NUMBER.fullmatch(value)) else value


def row_fields(cells: Iterable[tuple[str, str]]) -> dict[str, Any]:
    """From headings and cells. Of the empty cells only the year's stays, for a date to fill it in."""
    return {name: typed(cell) if cell else None for name, cell in cells if cell or name.lower() == "year"}


def annotation(value: str) -> str:
    """A lemma or a tag, or "" for the signs that taggers write when they have none."""
    return "" if value in ("_", "<unknown>", "__UNDEF__") else value


def lemma_of(form: str, value: str) -> str:
    """The `annotation`, without what is no part of the word. COVID-19 keeps its number."""
    if value.isalpha() or not (parts := _PRAGUE_LEMMA.fullmatch(annotation(value))):
        return annotation(value)
    lemma, number = parts[1], parts[2] or ""
    return lemma + number * (number in form)


def unescape(text: str) -> str:
    """html.unescape alone would also read "&copy" in "cut&copy"."""
    return _ENTITY.sub(lambda match: html.unescape(match[0]), text) if "&" in text else text


def attributes_of(tag: str) -> dict[str, str]:
    return {name: unescape("".join(value)) for name, *value in _ATTRIBUTE.findall(tag)}


def with_attributes(outer: Mapping[str, Any], element: str, attributes: Mapping[str, str]) -> dict[str, Any]:
    """The metadata inside an element. Its attributes overrule outer ones, but a second `id` is `s_id`."""
    metadata = dict(outer)
    for full_name, value in attributes.items():
        if value.strip() and not full_name.startswith(("xmlns", "xsi:")):
            name = full_name.rpartition(":")[2]
            is_taken = name in _OWN_TO_ELEMENT and name in outer
            metadata[f"{element}_{name}" if is_taken else name] = typed(value.strip())
    return metadata
