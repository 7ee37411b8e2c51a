"""Read an inventory from TEI Lex-0, or from a plainer TEI dictionary."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from wordregions.errors import InputError
from wordregions.inventory.dmlex import EVIDENCE
from wordregions.inventory.listed import Example
from wordregions.inventory.markup import marked_example, text_of
from wordregions.inventory.rows import Row

XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
MADE_UP_ID = "wordregions.{}"  # stands in for a key that cannot be an xml:id, and is then in `n`
_POS = ("gramGrp/gram[@type='pos']", "gramGrp/pos", "form/gramGrp/gram[@type='pos']", "form/gramGrp/pos")


def _first(element: Element, *paths: str) -> Element | None:
    return next((found for path in paths if (found := element.find(path)) is not None), None)


def _pos(element: Element) -> str:
    found = _first(element, *_POS)
    return "" if found is None else text_of(found) or found.get("norm", "")


def _examples(sense: Element, word: str) -> Iterator[Example]:
    for quote in sense.findall("cit[@type='example']/quote") + sense.findall("eg/q"):
        marker = _first(quote, ".//oRef", ".//ref[@type='oRef']", ".//seg[@type='headword']")
        if marker is not None and text_of(marker) in ("", "~"):
            marker.text = word
        if text_of(quote):
            yield marked_example(quote, marker)


def _key(sense: Element, parent: str, rank: int) -> str:
    id, number = sense.get(XML_ID, ""), sense.get("n", "").strip()
    if re.fullmatch(MADE_UP_ID.format(r"\d+"), id) and number:
        return number
    return id or ".".join(filter(None, [parent, number or str(rank)]))


def _senses(element: Element, above: Row) -> Iterator[Row]:
    """With their subsenses. These take the part of speech from `above`."""
    for rank, sense in enumerate(element.findall("sense"), 1):
        labels = [each for each in sense.findall("usg") if each.get("subtype") != EVIDENCE]
        row = above._replace(
            key=_key(sense, above.key, rank),
            definition="; ".join(filter(None, map(text_of, sense.findall("def")))),
            pos=_pos(sense) or above.pos,
            label=", ".join(filter(None, map(text_of, labels))),
            parent=above.key,
            examples=tuple(_examples(sense, above.word)),
        )
        yield row
        yield from _senses(sense, row)


def read_tei(root: Element, path: object) -> Iterator[Row]:
    """A sense's key is its xml:id, or else its number."""
    holders = {child: entry for entry in root.iter("entry") for child in entry.findall("entry")}
    words: dict[Element | None, str] = {}
    for number, entry in enumerate(root.iter("entry"), 1):
        own = text_of(_first(entry, "form[@type='lemma']/orth", "form//orth"))
        place, words[entry] = f"{path}, entry {number}", own or words.get(holders.get(entry), "")
        if not words[entry] and entry.find("sense") is not None:
            raise InputError(f"{place} has no headword in <form><orth>")
        for part in [entry, *entry.findall("hom")]:
            yield from _senses(
                part, Row(place, words[entry], "", pos=_pos(part), homograph=f"entry {number}")
            )
