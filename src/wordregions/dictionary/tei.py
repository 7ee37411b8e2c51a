"""Write entries as TEI Lex-0."""

import re
from collections.abc import Sequence
from xml.etree.ElementTree import Element

from wordregions.dictionary.entries import Entry, Sense, ids_for
from wordregions.dictionary.xml import add, add_marked, as_text
from wordregions.inventory.dmlex import EVIDENCE, SUGGESTED
from wordregions.inventory.tei import MADE_UP_ID

NAMESPACE = "http://www.tei-c.org/ns/1.0"
_OWN_ID = re.compile(r"(?!wordregions\.)[A-Za-z_À-ÖØ-öø-ÿ][A-Za-z0-9_.À-ÖØ-öø-ÿ-]*")


def _add_header(root: Element, entries: Sequence[Entry]) -> None:
    header, language = add(root, "teiHeader"), entries[0].language
    about = add(header, "fileDesc")
    add(add(about, "titleStmt"), "title", entries[0].headword if len(entries) == 1 else "Entries")
    publication = add(about, "publicationStmt")
    add(publication, "publisher")
    add(add(publication, "availability", status="unknown"), "p")
    add(add(add(header, "profileDesc"), "langUsage"), "language", ident=language, role="objectLanguage")


def _add_evidence(element: Element, sense: Sense) -> None:
    add(element, "usg", sense.frequency, type="frequency", subtype=EVIDENCE)
    if sense.first is not None:
        add(element, "usg", f"first attested in {sense.first}", type="temporal", subtype=EVIDENCE)
    if sense.patterns or sense.collocates:
        company = add(element, "gramGrp")
        for kind, items in (("construction", sense.patterns), ("collocate", sense.collocates)):
            for item in items:
                add(company, "gram", item, type=kind)
    for before, form, after, source, date in sense.examples:
        citation = add(element, "cit", type="example")
        add_marked(add(citation, "quote"), before, form, after, "seg", type="headword")
        if source or date:
            reference = add(citation, "bibl")
            for tag, text in (("title", source), ("date", date)):
                if text:
                    add(reference, tag, text)


def _add_senses(holder: Element, entry: Entry, parent: int | None, ids: dict[int, str]) -> None:
    for sense in entry.below(parent):
        element = add(holder, "sense", **{"xml:id": ids[sense.id], "n": sense.key})
        if sense.pos:
            add(add(element, "gramGrp"), "gram", sense.pos, type="pos")
        if sense.label:
            add(element, "usg", sense.label, type="hint")
        if sense.definition:
            add(element, "def", sense.definition)
        elif sense.name:
            add(element, "note", sense.name, type="name")
        if sense.suggestion:
            add(element, "note", sense.suggestion, type=f"{SUGGESTED}-definition")
        _add_evidence(element, sense)
        _add_senses(element, entry, sense.id, ids)


def as_tei(entries: Sequence[Entry]) -> str:
    root = Element("TEI", xmlns=NAMESPACE, type="lex-0")
    _add_header(root, entries)
    body = add(add(root, "text"), "body")
    ids = ids_for(entries, _OWN_ID.fullmatch, lambda entry, sense, number: MADE_UP_ID.format(number))
    for number, (entry, own) in enumerate(zip(entries, ids, strict=True), 1):
        element = add(
            body, "entry", **{"xml:id": MADE_UP_ID.format(f"entry.{number}"), "xml:lang": entry.language}
        )
        add(add(element, "form", type="lemma"), "orth", entry.headword)
        add(element, "note", entry.basis, type=EVIDENCE)
        _add_senses(element, entry, None, own)
    return as_text(root)
