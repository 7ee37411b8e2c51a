"""Read word lists as people type them, or save them from a spreadsheet."""

import csv
import logging
import re
from pathlib import Path

from wordregions.corpus.rows import read_lines, to_number
from wordregions.errors import InputError
from wordregions.files import StrPath
from wordregions.spelling import headword

_HEADING = re.compile(
    r"(target |head|key)?words?( ?list)?:?|lemmas?|lemmata|terms?|mots?|wort|wörter|palabras?|単語"
)
_TITLE_LINES = 2  # at most, above a heading

log = logging.getLogger(__name__)


def _cells(line: str, separator: str) -> list[str]:
    return [headword(cell) for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True))]


def _under_heading(path: StrPath, lines: list[str]) -> list[str] | None:
    """The column that is headed `word` or the like, if there is one."""
    for index, line in enumerate(lines[:-1][: _TITLE_LINES + 1]):
        separator = max("\t;,", key=line.count)
        headings = _cells(line, separator)
        columns = [column for column, cell in enumerate(headings) if _HEADING.fullmatch(cell)]
        below = _cells(lines[index + 1], separator)
        if columns and not (index < _TITLE_LINES and any(map(_HEADING.fullmatch, below[1:]))):
            log.warning(
                "%s: read as a heading, not as words: %s", Path(path).name, " / ".join(lines[: index + 1])
            )
            if len(headings) == 1:
                return [word for row in _rows(lines[index + 1 :]) for word in row]
            rows = (_cells(line, separator) for line in lines[index + 1 :])
            return [row[columns[0]] for row in rows if any(row[columns[0] : columns[0] + 1])]
        if not columns and index == 0 and len(line.split()) == 1 and len(headings) == 1 and len(below) == 1:
            return None  # it starts with a plain word, so a `word` further down is an entry
    return None


def _rows(lines: list[str]) -> list[list[str]]:
    rows = [[headword(cell.strip().strip('"')) for cell in re.split(r"[,;\t、，]", line)] for line in lines]
    return [cells for row in rows if (cells := list(filter(None, row)))]


def read_word_list(path: StrPath, encoding: str = "utf-8") -> list[str]:
    """Words and phrases, separated by line breaks, commas, semicolons or tabs.

    A table gives the column that is headed `word` or the like. A frequency list gives its first column.
    """
    if not Path(path).is_file():
        raise InputError(f"no word list at {path}; it is a file with a word on each line")
    lines = [line for _, line in read_lines(path, encoding) if not line.startswith("#") and _rows([line])]
    words = _under_heading(path, lines)
    if words is None:
        rows = _rows(lines)
        counted = [row[0] for row in rows if len(row) > 1 and to_number(row[-1]) is not None]
        is_frequency_list = counted and counted == [row[0] for row in rows[-len(counted) :]]
        if is_frequency_list and len(rows) - len(counted) <= _TITLE_LINES:
            return counted
        words = [word for row in rows for word in row]
    if not words:
        raise InputError(f"{path}: the word list is empty")
    return words
