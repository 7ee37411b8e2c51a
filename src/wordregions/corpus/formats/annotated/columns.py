"""Which columns of a vertical file hold the word, its lemma and its part of speech."""

import re
from statistics import mean
from typing import NamedTuple

from wordregions.corpus.formats.fields import annotation, lemma_of, unescape
from wordregions.corpus.lemmas.tag_sets import share_known

DECLARED = re.compile(r"<!--.*positional.attributes:(.*?)-->", re.I)
_LEMPOS = re.compile(r"(.+)-([a-z])")

Rows = list[list[str]]


class Columns(NamedTuple):
    word: int
    lemma: int | None
    pos: int | None
    lempos: int | None  # lemmas that end in their part of speech: run-v

    def read(self, cells: list[str]) -> tuple[str, str, str]:
        word, lemma, pos, lempos = (
            "" if column is None or column >= len(cells) else unescape(cells[column].strip())
            for column in self
        )
        if both := _LEMPOS.fullmatch(lempos):
            lemma, pos = both[1] if lemma == lempos else lemma, pos or both[2]
        return word, lemma_of(word, lemma), annotation(pos)


def _cells(rows: Rows, column: int | None) -> list[str]:
    return [
        row[column] for row in rows if column is not None and column < len(row) and annotation(row[column])
    ]


def leading_numbers(rows: Rows) -> int:
    """How many columns of text ids and token numbers stand before the words."""
    count = 0
    while all(count + 1 < len(row) and re.fullmatch(r"\d+([-.]\d+)?", row[count]) for row in rows) and rows:
        count += 1
    return count


def _kind(rows: Rows, word: int, column: int) -> str:
    """A lemma starts as its word does. A `copy` is the word again, normalised or in lower case."""
    pairs = [
        (row[word].lower(), row[column]) for row in rows if column < len(row) and annotation(row[column])
    ]
    if not pairs or all(cell.isdigit() for _, cell in pairs):
        return ""
    if mean(form[0] == cell[0].lower() for form, cell in pairs) <= 0.5:
        return "pos"
    if mean(bool(_LEMPOS.fullmatch(cell)) for _, cell in pairs) > 0.8:
        return "lempos"
    return "copy" if all(form == cell.lower() for form, cell in pairs) else "lemma"


def _guess_names(rows: Rows) -> list[str]:
    """Of two columns like lemmas, side by side, the one that changes fewer words is a normalised form."""
    word = leading_numbers(rows)
    rows = [row for row in rows if row[word][:1].isalpha()]
    others = range(word + 1, min(max(map(len, rows), default=0), word + 20))
    names = [*[""] * word, "word", *(_kind(rows, word, column) for column in others)]

    def changes(column: int) -> int:
        return sum(row[word].lower() != row[column].lower() for row in rows if column < len(row))

    if names[word + 1 : word + 3] == ["lemma", "lemma"] and changes(word + 1) < changes(word + 2):
        names[word + 1] = "copy"
    return names


def columns_of(rows: Rows, declared: str | None) -> Columns:
    """From the file's first `rows`, or from the names that it declares."""
    names = declared.lower().replace("/", "").split() if declared else _guess_names(rows)

    def first_of(*wanted: str) -> int | None:
        return next((names.index(name) for name in wanted if name in names), None)

    word, lemma = first_of("word") or 0, first_of("lemma", "lempos", "copy", "lc")
    lempos, pos = first_of("lempos", "lemma"), first_of("upos", "pos", "tag", "xpos")
    lemmas = _cells([row for row in rows if "".join(row[word : word + 1])[:1].isalpha()], lempos)
    if not lemmas or mean(bool(_LEMPOS.fullmatch(each)) for each in lemmas) <= 0.8:
        lempos = None
    elif share_known(_cells(rows, pos)) < 0.9:
        pos = None
    return Columns(word, lemma, pos, lempos)
