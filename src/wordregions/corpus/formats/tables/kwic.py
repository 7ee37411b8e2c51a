"""Concordances from other tools, whose rows have a left context, a keyword and a right context."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from wordregions.corpus.documents import Document, line_document
from wordregions.corpus.formats.source import Source
from wordregions.corpus.text.wrapping import UNSPACED

# The headings of Sketch Engine, AntConc, CQPweb, LancsBox, KonText and quanteda.
_HEADINGS = (
    re.compile(r"(context[ _]?)?(left|before|pre)([ _]?context)?"),
    re.compile(r"kwic|hit|node|key ?word|match|query[ _]item|search[ _]term|cent(re|er)|form"),
    re.compile(r"(context[ _]?)?(right|after|post)([ _]?context)?"),
)
_STRUCTURE = re.compile(r"</?(?:s|p|g|doc|coll)(?: [^<>]*)?/?>")
_MARKED_LINE = re.compile(r"(.*?)<coll>(.*?)</coll>(.*)", re.S)  # as Sketch Engine marks the keyword
_SKETCH_HEADER = re.compile(r"# ?(corpus|subcorpus|concordance size|query):", re.I)
_ANTCONC_ROW = re.compile(r"\d+(\t[^\t]*){3}\t[^\t]+\.\w+(\t\d+){2}\s*")
ANTCONC_HEADINGS = ["hit", "left", "keyword", "right", "file", "file_number", "hit_in_file"]
HEADER = "lines of a concordance's header"


def kwic_columns(headings: Sequence[str]) -> list[int] | None:
    """The places of the left context, the keyword and the right context, if all three come in that order."""
    names = [heading.strip().casefold() for heading in headings]
    places = [next((n for n, name in enumerate(names) if part.fullmatch(name)), -1) for part in _HEADINGS]
    return None if -1 in places or places != sorted(places) else places


def is_antconc(rows: Sequence[Sequence[str]]) -> bool:
    """Whether these are AntConc's rows, which it saves without their headings."""
    return bool(rows) and all(_ANTCONC_ROW.fullmatch("\t".join(cells)) for cells in rows)


def _space_between(before: str, after: str) -> str:
    is_unspaced = UNSPACED.match(before[-1:]) and UNSPACED.match(after)
    return " " * bool(before and after and not is_unspaced)


def kwic_document(number: int, parts: Sequence[str], metadata: Mapping[str, Any]) -> Document:
    left, keyword, right = (" ".join(_STRUCTURE.sub(" ", part).split()) for part in parts)
    left += _space_between(left, keyword or right)
    text = left + keyword + _space_between(keyword, right) + right
    return Document(number, text, metadata, keyword=(len(left), len(left) + len(keyword)))


def marked_document(number: int, line: str, metadata: Mapping[str, Any]) -> Document | None:
    """Of a line whose keyword is marked in it."""
    parts = _MARKED_LINE.match(line) if "</coll>" in line else None
    return kwic_document(number, parts.groups(), metadata) if parts else None


def is_sketch_text(lines: Sequence[str]) -> bool:
    return bool(_SKETCH_HEADER.match(lines[0])) and any("</coll>" in line for line in lines)


def read_sketch_text(source: Source) -> Iterator[Document]:
    """Below a header of comments, each line is `doc#1 | an old <coll> mill </coll> ran`."""
    for number, line in source.lines():
        reference, bar, rest = line.partition(" | ")
        has_reference = bool(bar) and "<coll>" not in reference
        text, metadata = (rest, {"Reference": reference.strip()}) if has_reference else (line, {})
        if _SKETCH_HEADER.match(line) or (line.startswith("# ") and "</coll>" not in line):
            source.skip(HEADER, number)
        elif line.strip():
            yield marked_document(number, text, metadata) or line_document(number, line)
