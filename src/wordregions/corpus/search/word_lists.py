"""Read word lists as people type them, or save them from a spreadsheet."""

import logging
import re
from collections.abc import Sequence
from pathlib import Path

from wordregions.corpus.formats.source import Source
from wordregions.corpus.formats.tables.rows import typed_lines, typed_rows
from wordregions.corpus.search.word_tables import TITLE_LINES, WORD_HEADING, Table, find_table
from wordregions.errors import InputError
from wordregions.files import StrPath
from wordregions.spelling import headword

# A table's first cell may be the heading `#`, or a spreadsheet's error.
_COMMENT = re.compile(r"#(?!(N/A|[A-Z/0]+[!?])?[,;\t]\w)")
_SHOWN = 5  # of the cells or lines that are left out for one reason

log = logging.getLogger(__name__)


def _cells(line: str) -> list[str]:
    cells = (cell.strip().strip('"').strip() for cell in re.split(r"[,;\t、，；]", line))
    return list(filter(headword, cells))


def _warn(path: StrPath, role: str, left_out: Sequence[str]) -> None:
    if left_out:
        more = f" and {len(left_out) - _SHOWN:,} more" * (len(left_out) > _SHOWN)
        shown = ", ".join(map(repr, left_out[:_SHOWN]))
        log.warning("%s: read as %s, not as words: %s%s", Path(path).name, role, shown, more)


def _from_table(path: StrPath, table: Table) -> list[str]:
    _warn(path, "a heading", [", ".join(filter(None, row)) for row in table.above])
    for number, column in enumerate(zip(*table.rows, strict=True)):
        if number not in (table.words, table.tags):
            _warn(path, f"column {number + 1} of a table", list(filter(None, column)))
    entries = []
    for row in table.rows:
        if headword(word := row[table.words]):
            tag = "" if table.tags is None else row[table.tags].upper()
            entries.append(f"{word}/{tag}" if tag else word)
    return entries


def _heading_lines(lines: list[str]) -> int:
    """How many lines, up to one such as `Words:`, stand above the words."""
    for index, line in enumerate(lines[:-1][: TITLE_LINES + 1]):
        cells = _cells(line)
        if len(cells) == 1 and WORD_HEADING.fullmatch(headword(cells[0])):
            return index + 1
        if index == 0 and all(len(cell.split()) == 1 for cell in cells):
            break  # it starts with plain words, so a `word` further down is an entry
    return 0


def read_entries(path: StrPath, encoding: str = "utf-8") -> list[str]:
    """Words and phrases as they are typed, separated by line breaks, commas, semicolons or tabs.

    A table gives its column of words, as `run/VERB` if it has Universal POS tags. A warning names the rest.
    """
    if not Path(path).is_file():
        raise InputError(f"no word list at {path}; it is a file with a word on each line")
    source = Source(Path(path), encoding=encoding, encoding_key="words.encoding")
    lines = list(filter(_cells, typed_lines(source)))
    _warn(path, "comments", list(filter(_COMMENT.match, lines)))
    lines = [line for line in lines if not _COMMENT.match(line)]
    separator, rows = typed_rows(source, lines)
    if table := find_table(lines, separator, [row.cells for row in rows]):
        entries = _from_table(path, table)
    else:
        above = _heading_lines(lines)
        _warn(path, "a heading", lines[:above])
        entries = [cell for line in lines[above:] for cell in _cells(line)]
    if not entries:
        raise InputError(f"{path}: the word list is empty")
    return entries


def read_word_list(path: StrPath, encoding: str = "utf-8") -> list[str]:
    """The entries in the form under which words are stored."""
    return list(map(headword, read_entries(path, encoding)))
