"""Read benchmarks. Words come back folded, with `_` read as a space."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from math import isnan

import pandas as pd

from wordregions.corpus.formats.tables.rows import Row
from wordregions.corpus.numbers import as_number
from wordregions.errors import InputError
from wordregions.experiment.data.rows import read_lines, read_rows
from wordregions.experiment.data.sense_sets import BOTH_SIDES, COLUMNS, read_wic
from wordregions.experiment.data.sources import xml_files
from wordregions.files import StrPath
from wordregions.spelling import fold, headword

_MARKED = re.compile(r"(.*?)<b>\s*(\S.*?)\s*</b>(.*)", re.I | re.S)
_SCWS_START = re.compile(r"\W*\w*\d\w*\W*?([\t,;|])(?:[^<]*?\1){4}")  # an id, and four cells before a mark
_SCORE_HEADING = re.compile(r"score|sim|rating|relatedness|mean|average|human|gold|value", re.I)
_LABEL_HEADING = re.compile(r"label|rel(ation)?([ _]type)?|type|class|category|gold|pos", re.I)
_WORD_HEADING = re.compile(r"(word|term|w)[ _]?[12ab]", re.I)


def _scored_rows(path: StrPath, column: int, encoding: str) -> Iterator[tuple[Row, float]]:
    """Each row, with the number in its `column`."""
    rows = read_rows(path, column + 1, lambda cells: bool(_SCORE_HEADING.search(cells[column])), encoding)
    for row in rows:
        if isnan(score := as_number(row.cells[column].replace(",", "."))):
            raise InputError(f"{path}, line {row.line}: the score {row.cells[column]!r} is not a number")
        yield row, score


def read_similarity(path: StrPath, score_column: int = 2, encoding: str = "utf-8") -> pd.DataFrame:
    """Columns word1, word2, score."""
    rows = _scored_rows(path, score_column, encoding)
    records = [(*map(headword, row.cells[:2]), score) for row, score in rows]
    return pd.DataFrame(records, columns=["word1", "word2", "score"])


def read_relations(path: StrPath, encoding: str = "utf-8") -> pd.DataFrame:
    """Columns word1, word2, label. Repeated pairs are kept."""

    def is_header(cells: list[str]) -> bool:
        if _WORD_HEADING.fullmatch(cells[2]):
            raise InputError(f"{path}: the columns must be word, word, label; the header has {cells[:3]}")
        return bool(_LABEL_HEADING.fullmatch(cells[2]) or _WORD_HEADING.fullmatch(cells[0]))

    rows = read_rows(path, 3, is_header, encoding)
    records = [(*map(headword, row.cells[:2]), fold(row.cells[2])) for row in rows]
    return pd.DataFrame(records, columns=["word1", "word2", "label"])


def _marked_span(path: StrPath, row: Row, column: int) -> tuple[str, int, int]:
    match = _MARKED.fullmatch(unicodedata.normalize("NFC", row.cells[column]))
    if not match or "<b>" in match[3].lower():
        raise InputError(f"{path}, line {row.line}: column {column + 1} must mark one word as <b>word</b>")
    before, target, after = match.groups()
    return before + target + after, len(before), len(before) + len(target)


def read_contexts(path: StrPath, encoding: str = "utf-8") -> pd.DataFrame:
    """Columns word, text, start and end for sides 1 and 2, and score.

    The file has SCWS's eight columns, or only the last three of them: text, text, score.
    """
    marked = next((line for line in read_lines(path, encoding) if "<b>" in line.lower()), "")
    first = 5 if _SCWS_START.match(marked) else 0
    records = []
    for row, score in _scored_rows(path, first + 2, encoding):
        sides = [_marked_span(path, row, column) for column in (first, first + 1)]
        words = row.cells[1:4:2] if first else [text[start:end] for text, start, end in sides]
        records.append((headword(words[0]), *sides[0], headword(words[1]), *sides[1], score))
    return pd.DataFrame(records, columns=[*BOTH_SIDES, "score"])


def occurrences_of(pairs: pd.DataFrame) -> pd.DataFrame:
    """Rows (word, text, start, end): all the first sides, then all the second sides."""
    sides = [pairs[[name + side for name in COLUMNS]].set_axis(COLUMNS, axis=1) for side in "12"]
    return pd.concat(sides, ignore_index=True)


def pair_words(*tables: pd.DataFrame) -> set[str]:
    return {word for table in tables for column in ("word1", "word2") for word in table[column].tolist()}


_WORDS: dict[str, Callable[[StrPath], set[str]]] = {
    "similarity": lambda path: pair_words(read_similarity(path)),
    "simverb": lambda path: pair_words(read_similarity(path, score_column=3)),
    "relations": lambda path: pair_words(read_relations(path)),
    "context": lambda path: pair_words(read_contexts(path)),
    "wic": lambda path: pair_words(read_wic(path)),
    "semeval": lambda path: {headword(file.name.split(".")[0]) for file, _ in xml_files(path)},
}


def collect_words(files_by_layout: Mapping[str, Sequence[StrPath]]) -> list[str]:
    """The sorted, distinct words of benchmark files."""
    found = [_WORDS[layout](path) for layout, paths in files_by_layout.items() for path in paths]
    return sorted(set[str]().union(*found) - {""})
