"""Read small delimited files as editors and spreadsheets save them."""

import csv
import logging
import math
from collections.abc import Callable
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from wordregions.errors import InputError, undecodable
from wordregions.files import StrPath, codec

_SEPARATORS = ("\t", ";", ",", "|", " ")

log = logging.getLogger(__name__)


class Row(NamedTuple):
    line: int
    cells: list[str]


def read_lines(path: StrPath, encoding: str = "utf-8") -> list[tuple[int, str]]:
    """The numbered lines that are not blank."""
    try:
        text = Path(path).read_text(encoding=codec(encoding))
        if "\0" in text:
            raise UnicodeError("it holds zero bytes")
    except UnicodeError as error:
        raise undecodable(path, encoding, error, "words.encoding") from error
    return [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]


def _split(line: str, separator: str) -> list[str]:
    plain = line.split(separator)
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:  # quotation marks that are text, not CSV quoting
        cells = plain
    return [" ".join(cell.split()) for cell in cells]


def read_rows(
    path: StrPath, columns: int, is_header: Callable[[list[str]], bool], encoding: str = "utf-8"
) -> list[Row]:
    """The rows of a table of `columns` or more columns, split at tabs, semicolons, commas, bars or spaces.

    Comments (#), empty rows and empty leading columns are left out. So are, at the top, titles (too short
    for a row, or one filled cell) and a row that `is_header` accepts. Any other short row is an error.
    """
    lines = [(number, line) for number, line in read_lines(path, encoding) if not line.startswith("#")]
    for separator in _SEPARATORS:
        rows = [Row(number, _split(line, separator)) for number, line in lines]
        rows = [row for row in rows if any(row.cells)]
        if 2 * sum(len(row.cells) >= columns for row in rows) >= len(rows):
            break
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


def to_number(cell: str) -> float | None:
    """A finite number written with a decimal point or comma, or None."""
    try:
        value = float(cell.replace(",", "."))
    except ValueError:
        return None
    return value if math.isfinite(value) else None
