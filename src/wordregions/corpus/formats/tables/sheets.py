"""The cells of an XLSX file, as the text that a CSV file would have for them."""

import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime, time
from typing import Any

from wordregions.corpus.formats.source import Source
from wordregions.errors import InputError

SUFFIXES = (".xlsx", ".xlsm")
_LAST_ROW = 1_048_576  # of a sheet
_MERGED = re.compile(rb"""mergeCell ref=["']([A-Z]+)(\d+):[A-Z]+(\d+)""")


class Continued(str):
    """The value of a merged cell, in a row below its first."""


def is_workbook(source: Source) -> bool:
    return source.path.suffix.lower() in SUFFIXES


def _as_text(value: Any) -> str:
    if isinstance(value, datetime):
        return (value.date() if value.time() == time() else value).isoformat()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)


def _damaged(source: Source, error: Exception) -> InputError:
    return InputError(f"{source.path} is no XLSX file, or is damaged or locked ({error})")


def _merged_cells(sheet: Any) -> dict[int, list[tuple[int, int]]]:
    """By their first row, the column and the last row of each. openpyxl has none when it streams a sheet."""
    from openpyxl.utils import column_index_from_string

    merged: dict[int, list[tuple[int, int]]] = {}
    with sheet._get_source() as xml:
        for column, first, last in _MERGED.findall(xml.read()):
            merged.setdefault(int(first), []).append(
                (column_index_from_string(column.decode()) - 1, int(last))
            )
    return merged


def _rows(source: Source, sheet: Any) -> Iterator[list[str]]:
    from openpyxl.utils.escape import unescape

    sheet.reset_dimensions()  # some programs state them wrongly
    try:
        merged, above = _merged_cells(sheet), dict[int, tuple[str, int]]()  # a column's value and last row
        for row, values in zip(range(1, _LAST_ROW + 1), sheet.iter_rows(values_only=True), strict=False):
            cells = [unescape(_as_text(value)) for value in values]
            above = {column: (value, last) for column, (value, last) in above.items() if last >= row}
            for column, (value, _) in above.items() if any(cells) else ():
                cells += [""] * (column + 1 - len(cells))
                cells[column] = Continued(value)
            above |= {
                column: (cells[column], last) for column, last in merged.get(row, ()) if column < len(cells)
            }
            yield cells
    except (zipfile.BadZipFile, LookupError, ValueError, SyntaxError) as error:
        raise _damaged(source, error) from error


def read_sheets(source: Source) -> Iterator[tuple[str, Iterator[list[str]]]]:
    """Each sheet's name, if there are several, and its rows. A formula gives its saved value."""
    import openpyxl

    try:
        with source.open_archive() as stream:
            with warnings.catch_warnings(action="ignore"):  # of styles and other features that it lacks
                book = openpyxl.load_workbook(stream, read_only=True, data_only=True)
            shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            for sheet in book.worksheets:
                if sheet in shown:
                    yield sheet.title if len(shown) > 1 else "", _rows(source, sheet)
                else:
                    source.tally.skip("hidden sheets", f"{source.path.name}: {sheet.title}")
    except InputError:
        raise
    except (zipfile.BadZipFile, LookupError, ValueError, SyntaxError, TypeError) as error:
        raise _damaged(source, error) from error
