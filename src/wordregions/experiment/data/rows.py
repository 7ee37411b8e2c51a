"""The rows of a benchmark's file."""

import logging
from collections.abc import Callable
from itertools import takewhile
from pathlib import Path

from wordregions.corpus.formats.source import Source
from wordregions.corpus.formats.tables.rows import SEPARATORS, Row, typed_lines, typed_rows
from wordregions.errors import InputError
from wordregions.files import StrPath

log = logging.getLogger(__name__)


def _source(path: StrPath, encoding: str) -> Source:
    return Source(Path(path), encoding=encoding, encoding_key="words.encoding")


def read_lines(path: StrPath, encoding: str = "utf-8") -> list[str]:
    return typed_lines(_source(path, encoding))


def read_rows(
    path: StrPath, columns: int, is_header: Callable[[list[str]], bool], encoding: str = "utf-8"
) -> list[Row]:
    """The rows of a table of `columns` or more columns, split at tabs, semicolons, commas, bars or spaces.

    Comments (#), empty rows and empty leading columns are left out. So are, at the top, titles (too short
    for a row, or one filled cell) and a row that `is_header` accepts. Any other short row is an error.
    """
    lines = ["" if line.startswith("#") else line for line in read_lines(path, encoding)]
    _, rows = typed_rows(_source(path, encoding), lines, columns, f"{SEPARATORS} ")
    while rows and not any(row.cells[0] for row in rows):
        rows = [Row(row.line, row.cells[1:]) for row in rows]

    def is_above_data(row: Row) -> bool:
        return len(row.cells) < columns or not any(row.cells[1:]) or is_header(row.cells)

    skipped = list(takewhile(is_above_data, rows))
    if len(skipped) == len(rows):
        raise InputError(f"{path}: found no data row with {columns} filled columns")
    for row in skipped:
        log.info("%s, line %d: read as a title or header: %s", Path(path).name, row.line, row.cells)
    rows = rows[len(skipped) :]
    for row in rows:
        if len(row.cells) < columns or not all(row.cells[:columns]):
            raise InputError(f"{path}, line {row.line}: expected {columns} filled columns, found {row.cells}")
    return rows
