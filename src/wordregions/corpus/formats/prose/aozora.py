"""The text files of Aozora Bunko, the library of Japanese literature."""

import re
from collections.abc import Iterator
from typing import Any

from wordregions.corpus.documents import Document, line_document
from wordregions.corpus.formats.source import Source

_LEGEND = re.compile(r"【テキスト中に現れる記号について】|^《》：ルビ", re.M)
_JAPANESE_NOTE = re.compile(r"［＃[^［］\n]*[ぁ-ヿ][^［］\n]*］")
_RULE = re.compile(r"-{20,}\s*")
_NOTE = re.compile(r"※?［＃[^［］]*］")
_READING = re.compile(r"(?:｜([^｜《》]*))?《[^《》一-鿿]*》")  # with a Chinese character, it is a title
_COLOPHON = re.compile(r"^底本[：:]", re.M)
_FIRST_PRINTED = re.compile(r"初出[：:](?:.*\n)?.*?(\d{4})（")
_UNWRITABLE = "〓"  # printers' sign for a character that they lack


def is_aozora(head: str) -> bool:
    """Readings alone do not tell, as other text sets titles in the same brackets."""
    has_readings_and_colophon = _READING.search(head) and _COLOPHON.search(head)
    return bool(_LEGEND.search(head) or _JAPANESE_NOTE.search(head) or has_readings_and_colophon)


def _without_markup(line: str) -> str:
    """A note may quote another. One after ※ describes a character that the encoding lacks."""
    for _ in range(2):
        line = _NOTE.sub(lambda note: _UNWRITABLE * note[0].startswith("※"), line)
    return _READING.sub(r"\1", line)


def read_aozora(source: Source) -> Iterator[Document]:
    lines = source.text().split("\n")
    rules = [index for index, line in enumerate(lines[:60]) if _RULE.fullmatch(line)]
    has_legend = len(rules) > 1 and _LEGEND.search("\n".join(lines[rules[0] : rules[1]]))
    first = rules[1] + 1 if has_legend else 0
    last = next((index for index, line in enumerate(lines) if _COLOPHON.match(line)), len(lines))
    heading = [_without_markup(line).strip() for line in lines[: rules[0]] if line.strip()] if first else []
    metadata: dict[str, Any] = {"title": heading[0]} if heading else {}
    if names := [line for line in heading[1:] if not line.endswith("訳")]:  # not the translator's
        metadata["author"] = names[-1]
    if printed := _FIRST_PRINTED.search("\n".join(lines[last:])):
        metadata["date"] = int(printed[1])
    source.skip("the readings, notes and colophons of Aozora Bunko's files")
    for number, line in enumerate(lines[first:last], first + 1):
        if (text := _without_markup(line)).strip():
            yield line_document(number, text, metadata)._replace(dated_by="初出 in the colophon")
