"""The cells of an XLSX file, as the text that a CSV file would have for them."""

import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime, time
from typing import Any

from wordregions.corpus.formats.source import Source
from wordregions.errors import InputError

SUFFIXES = (".xlsx", ".xlsm")
_LAST_ROW = 1_048_576  # of a sheet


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


def _rows(source: Source, sheet: Any) -> Iterator[list[str]]:
    from openpyxl.utils.escape import unescape

    sheet.reset_dimensions()  # some programs state them wrongly
    try:
        for _, values in zip(range(_LAST_ROW), sheet.iter_rows(values_only=True), strict=False):
            yield [unescape(_as_text(value)) for value in values]
    except (zipfile.BadZipFile, LookupError, ValueError, SyntaxError) as error:
        raise _damaged(source, error) from error


def read_sheets(source: Source) -> Iterator[tuple[str, Iterator[list[str]]]]:
    """Each sheet's name, if there are several, and its rows. A formula gives its saved value."""
    import openpyxl

    try:
        with source.open_archive() as stream:
            with warnings.catch_warnings(action="ignore"):  # of styles and other features that it lacks
                book = openpyxl.load_workbook(stream, read_only=True, data_only=True)
            for sheet in book.worksheets:
                yield sheet.title if len(book.worksheets) > 1 else "", _rows(source, sheet)
    except InputError:
        raise
    except (zipfile.BadZipFile, LookupError, ValueError, SyntaxError, TypeError) as error:
        raise _damaged(source, error) from error
