"""The text files of Aozora Bunko, the library of Japanese literature."""

import re
from collections.abc import Iterator
from typing import Any

from wordregions.corpus.documents import Document, line_document
from wordregions.corpus.formats.source import Source

SIGNS = re.compile(r"【テキスト中に現れる記号について】|［＃|[一-鿿々]《[ぁ-ゖー]+》")
_RULE = re.compile(r"-{20,}\s*")
_NOTE = re.compile(r"※?［＃[^［］]*］")
_READING = re.compile(r"《[^《》]*》|｜")
_COLOPHON = re.compile(r"底本[：:]")
_FIRST_PRINTED = re.compile(r"初出[：:](?:.*\n)?.*?(\d{4})（")
_UNWRITABLE = "〓"  # printers' sign for a character that they lack


def _without_markup(line: str) -> str:
    """A note may quote another. One after ※ describes a character that the encoding lacks."""
    for _ in range(2):
        line = _NOTE.sub(lambda note: _UNWRITABLE * note[0].startswith("※"), line)
    return _READING.sub("", line)


def read_aozora(source: Source) -> Iterator[Document]:
    lines = source.text().split("\n")
    rules = [index for index, line in enumerate(lines[:60]) if _RULE.fullmatch(line)]
    first = rules[1] + 1 if len(rules) > 1 else 0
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
