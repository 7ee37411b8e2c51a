"""The files of English-Corpora.org, such as COCA and COHA: plain text, or a word, lemma and tag a line.

A text starts with its id, as in ##3000001 or @@3000001, or has that id in a first column. For copyright's
sake, ten words in every 200 are written as @.
"""

import re
from collections.abc import Iterator

from wordregions.corpus.documents import Document
from wordregions.corpus.formats.annotated.columns import leading_numbers
from wordregions.corpus.formats.annotated.vertical import read_vertical
from wordregions.corpus.formats.fields import Parts
from wordregions.corpus.formats.source import Source

_TEXT_ID = re.compile(r"(?:##|@@)(\d+)(?!\S)")
_BREAK = re.compile(r"<[ph]>|(?<!\S)@(?: @){2,}(?!\S)|@!\S+")  # a paragraph, a gap, or a speaker's label
_HEADER = re.compile(r"textID\ttext\s*|-+(\t-+)+\s*")
_ID_IN_COLUMNS = re.compile(r"(\d+)\t(?:\d+\t)?(?:##|@@)\1\t")
_GAP = "passages that the publisher replaced by @"


def is_coca(lines: list[str]) -> bool:
    rows = [line.split("\t") for line in lines[1:]]
    first_lines = [line for line in lines[:4] if not _HEADER.fullmatch(line)][:2]
    has_mark = any(_TEXT_ID.match(line) or _ID_IN_COLUMNS.match(line) for line in first_lines)
    has_two_ids = len(rows) > 2 and all(len(row) == 5 for row in rows) and leading_numbers(rows) == 2
    return has_mark or (has_two_ids and rows[0][0] == rows[1][0])


def _as_vertical(source: Source, gaps: set[int]) -> Iterator[tuple[int, str]]:
    text_id = last_word = ""
    for number, line in source.lines():
        cells = line.split("\t")
        if len(cells) == 5 and not cells[0].isdigit():  # the header
            continue
        word = cells[-3] if len(cells) >= 3 else cells[0]
        mark = _TEXT_ID.match(word)
        if (found := cells[0] if len(cells) == 5 else mark[1] if mark else text_id) != text_id:
            yield number, "</text>" * bool(text_id) + f'<text textID="{(text_id := found)}">'
        if word == "@" or _BREAK.fullmatch(word):
            if word == "@" != last_word:
                gaps.add(number)
            yield number, "<p/>"
        elif word.strip() and not mark:
            yield number, "\t".join(cells[-3:])
        last_word = word


def _read_text(source: Source) -> Iterator[Document]:
    parts, metadata = Parts(), dict[str, int]()
    for number, line in source.lines():
        if not metadata and _HEADER.fullmatch(line):
            continue
        if mark := _TEXT_ID.match(line):
            parts.begin(number)
            metadata, line = {"textID": int(mark[1])}, line[mark.end() :]
        if gaps := sum(each.startswith("@ ") for each in _BREAK.findall(line)):
            source.tally.skip(_GAP, f"{source.path.name}:{number}", gaps)
        yield from (parts.add(text, metadata) for text in map(str.strip, _BREAK.split(line)) if text)


def read_coca(source: Source) -> Iterator[Document]:
    if source.head.count("\t") < source.head.count(" "):
        yield from _read_text(source)
        return
    gaps: set[int] = set()  # their lines; the start of the file is read twice
    yield from read_vertical(source, lambda: _as_vertical(source, gaps))
    for number in sorted(gaps):
        source.skip(_GAP, number)
