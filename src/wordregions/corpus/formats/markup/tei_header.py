"""What a TEI document says of itself: its title, its author, and when its text was made."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from wordregions.corpus.dates import read_date
from wordregions.corpus.formats.fields import typed

_WHEN = ("when", "when-iso", "value", "from", "notBefore", "notAfter", "date")
_OF_OTHER_THINGS = {  # the dates inside these are not the text's
    *("author", "editor", "person", "persName", "particDesc", "respStmt", "note", "availability", "title"),
    *("acquisition", "provenance", "bindingDesc", "additional"),
}
_MAKING = {"creation", "origin", "origDate", "correspAction", "recording"}
_FIRST_EDITION = re.compile(r"first|erst", re.I)
_SETTING = "<settingDesc>"
_FIRST = re.compile(r"first|original|erst|written|premiere|creation", re.I)
_LATER = re.compile(r"digital|electronic|reprint|scan|access|download|retriev|received", re.I)
_LIFE = re.compile(r"(?<!fl\. )\b\d{4}\?? ?[-–] ?(\d{4})\b|\bd\. (\d{4})\b")
_POSTHUMOUS = 5  # years after the author's death within which a print may still be the first
_POSTHUMOUS_IF_STATED = 50  # the same, for a print that the header calls the first
_MODERN = 1800  # an earlier print is a witness of its own time, whoever wrote the book


class Dating(NamedTuple):
    rank: int  # 0 for the making, 1 for a first edition, 2 for another print, 3 for a setting, 4 for the file
    year: int
    written: str
    element: str


def _text(element: Element) -> str:
    for part in element.iter():
        if part.tag in ("forename", "surname") and not (part.text or "").startswith(" "):
            part.text = f" {part.text or ''}"
    return " ".join("".join(element.itertext()).split())


def _rank(path: list[Element], is_born_digital: bool) -> tuple[int, str] | None:
    """Of the date at the end of `path`, with the name of what it dates. None if that is not the text."""
    names = [each.tag for each in path]
    typed_ones = [each for each in path if each.get("type")]
    kind = typed_ones[-1].get("type", "") if typed_ones else ""
    label = f'<{typed_ones[-1].tag} type="{kind}">' if kind else ""
    if path[-1].tag == "event":  # DraCor's
        return (1, label) if "standOff" in names and (_FIRST.search(kind) or kind == "print") else None
    if _LATER.search(kind):
        return None
    if making := next((name for name in names if name in _MAKING), None):
        return 0, f"<{making}>"
    if "sourceDesc" in names:
        first = next((each for each in typed_ones if _FIRST.search(each.get("type", ""))), None)
        if first is not None:
            return 1, f'<{first.tag} type="{first.get("type")}">'
        return 2, label or "<sourceDesc>"
    if "settingDesc" in names:
        return 3, _SETTING
    return (4, "<publicationStmt>") if is_born_digital and "publicationStmt" in names else None


def _datings(path: list[Element], is_born_digital: bool) -> Iterator[Dating]:
    element = path[-1]
    is_date = element.tag in ("date", "origDate")
    if is_date or element.tag in ("event", "creation", "recording"):
        written = next(filter(None, map(element.get, _WHEN)), _text(element) if is_date else "")
        if (date := read_date(written, is_expected=True)) and (ranked := _rank(path, is_born_digital)):
            yield Dating(ranked[0], date.year, written, ranked[1])
    for child in element:
        if child.tag not in _OF_OTHER_THINGS:
            yield from _datings([*path, child], is_born_digital)


def _last_death(authors: list[Element]) -> int | None:
    """From names such as `Otto, Louise (1819-1895)`, if each has one."""
    lives = [_LIFE.search(_text(author)) for author in authors]
    return max(int(life[1] or life[2]) for life in lives if life) if lives and all(lives) else None


def _is_too_late(dating: Dating, death: int) -> bool:
    years = _POSTHUMOUS_IF_STATED if _FIRST_EDITION.search(dating.element) else _POSTHUMOUS
    return dating.year > max(death + years, _MODERN)


def _is_of_speech(front: Element, setting: Dating) -> bool:
    """The setting of a recording or a sitting is its making, as is one in the years that the source covers.
    That of a novel is only when its story plays."""
    if any(each.tag in ("recordingStmt", "meeting") for each in front.iter()):
        return True
    spans = front.iterfind(".//sourceDesc//date[@from][@to]")
    return any(span.attrib["from"][:4] <= str(setting.year) <= span.attrib["to"][:4] for span in spans)


def dating_of(front: Element) -> Dating | None:
    """`front` holds the teiHeader and the standOff. The earliest date of the best rank counts."""
    sources = " ".join(map(_text, front.iter("sourceDesc")))
    datings = list(_datings([front], bool(re.search(r"born.digital", sources, re.I))))
    datings = [
        each._replace(rank=0) if each.element == _SETTING and _is_of_speech(front, each) else each
        for each in datings
    ]
    if death := _last_death(front.findall("teiHeader/fileDesc/titleStmt/author")):
        datings = [each for each in datings if not _is_too_late(each, death)]
    return min(datings, default=None)


def header_fields(front: Element, dating: Dating | None) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name in ("title", "author"):
        found = (
            each
            for section in ("titleStmt", "sourceDesc")
            for each in front.iterfind(f".//{section}//{name}")
        )
        if value := next(filter(None, map(_text, found)), None):
            fields[name] = value
    if dating:
        fields["date"] = typed(dating.written)
    return fields
