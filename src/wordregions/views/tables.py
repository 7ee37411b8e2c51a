"""Write a table as JSON, or as CSV or XLSX in which a spreadsheet shows its text as text."""

import csv
import json
import logging
import re
from collections.abc import Callable, Collection, Iterator
from io import BytesIO
from math import isfinite
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wordregions.errors import InputError
from wordregions.files import StrPath
from wordregions.outputs import check_output, writing

if TYPE_CHECKING:
    import pandas as pd

CSV_ENCODING = "utf-8-sig"  # without the BOM, Excel does not read UTF-8
# Excel's limits. It counts a cell's length in UTF-16 units.
MOST_ROWS, MOST_COLUMNS, LONGEST_CELL, LARGEST_WHOLE = 1_048_576, 16_384, 32_767, 10**15

_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@]")
_PICTURES = {code: 0x2400 + code for code in range(32) if chr(code) not in "\t\n\r"}
_LOSES_DIGITS = re.compile(r"0[0-9]+|[0-9]{16,}")

log = logging.getLogger(__name__)


def csv_cell(value: Any) -> Any:
    """Text that a spreadsheet would compute gets a leading apostrophe. A control character, which CSV cannot
    hold, becomes its picture, such as ␀."""
    if not isinstance(value, str):
        return value
    text = value.translate(_PICTURES)
    return f"'{text}" if _FORMULA.match(text) else text


def _with_nones(table: "pd.DataFrame") -> "pd.DataFrame":
    return table.astype(object).where(table.notna(), None)


def _listed_or_text(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else str(value)


def _plain(value: Any) -> str | float | None:
    """A number that a spreadsheet can hold, text, or None."""
    if isinstance(value, float):
        return value if isfinite(value) else str(value)
    if value is None or (isinstance(value, int) and abs(value) < LARGEST_WHOLE):
        return value
    return str(_listed_or_text(value))


def _rows(table: "pd.DataFrame") -> Iterator[list[Any]]:
    yield list(map(str, table.columns))
    for row in _with_nones(table).itertuples(index=False, name=None):
        yield list(map(_plain, row))


def as_json(table: "pd.DataFrame") -> str:
    """A list with an object for each row. JSON has no NaN, so that is null."""
    rows = [
        {name: None if isinstance(cell, float) and not isfinite(cell) else cell for name, cell in row.items()}
        for row in _with_nones(table).to_dict("records")
    ]
    return json.dumps(rows, indent=1, ensure_ascii=False, default=_listed_or_text)


def _is_too_long(cell: Any) -> bool:
    return isinstance(cell, str) and len(cell.encode("utf-16-le")) > 2 * LONGEST_CELL


def _write_csv(table: "pd.DataFrame", draft: Path) -> None:
    cautions: dict[str, Callable[[str], object]] = {
        "have control characters, which are written as signs such as ␀; .xlsx keeps them": (
            lambda text: text != text.translate(_PICTURES)
        ),
        "have leading zeros or over 15 digits, which a spreadsheet drops from CSV; .xlsx keeps them": (
            _LOSES_DIGITS.fullmatch
        ),
        f"are longer than the {LONGEST_CELL:,} characters that Excel shows": _is_too_long,
    }
    counts = dict.fromkeys(cautions, 0)
    with draft.open("w", encoding=CSV_ENCODING, newline="") as stream:
        writer = csv.writer(stream)
        for row in _rows(table):
            writer.writerow(map(csv_cell, row))
            for caution, applies in cautions.items():
                counts[caution] += sum(bool(applies(cell)) for cell in row if isinstance(cell, str))
    for caution, count in counts.items():
        if count:
            log.warning("In %s, %s of the cells %s.", draft.name, f"{count:,}", caution)
    if len(table) >= MOST_ROWS:
        log.warning("Excel shows only the first %s rows of %s.", f"{MOST_ROWS:,}", draft.name)


def _write_cell(sheet: Any, row: int, column: int, cell: str | float, as_text: Any) -> None:
    if not isinstance(cell, str):
        sheet.write(row, column, cell)
    elif cell.startswith("<r>") and cell.endswith("</r>"):  # XlsxWriter would take this for its own markup
        sheet.write_rich_string(row, column, cell[0], cell[1], cell[2:], as_text)
    else:
        sheet.write_string(row, column, cell, as_text)


def _write_xlsx(table: "pd.DataFrame", draft: Path) -> None:
    import xlsxwriter

    if len(table) >= MOST_ROWS or table.shape[1] > MOST_COLUMNS:
        raise InputError(
            f"{draft.name}: a sheet holds {MOST_ROWS - 1:,} rows and {MOST_COLUMNS:,} columns, and the table "
            f"has {len(table):,} and {table.shape[1]:,}; write .csv"
        )
    with BytesIO() as stream:  # XlsxWriter cannot recover from a full disk
        book = xlsxwriter.Workbook(stream, {"in_memory": True})
        sheet, text = book.add_worksheet(), book.add_format({"num_format": "@"})
        heading = book.add_format({"num_format": "@", "bold": True})
        names = list(table.columns)
        styles = {"left": book.add_format({"num_format": "@", "align": "right"})}
        for row, cells in enumerate(_rows(table)):
            for column, (name, cell) in enumerate(zip(names, cells, strict=True)):
                if _is_too_long(cell):
                    raise InputError(
                        f"{draft.name}: `{name}` in row {row + 1} is longer than the {LONGEST_CELL:,} "
                        "characters that a cell holds; write .csv"
                    )
                if cell is not None:
                    _write_cell(sheet, row, column, cell, styles.get(name, text) if row else heading)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(table), table.shape[1] - 1)
        sheet.autofit(450)  # the widest column, in pixels
        book.close()
        draft.write_bytes(stream.getvalue())


WRITERS = {".csv": _write_csv, ".xlsx": _write_xlsx}


def check_table_path(path: StrPath, sources: Collection[str] = ()) -> None:
    check_output(path, sources)
    if Path(path).suffix.lower() not in WRITERS:
        raise InputError(f"{path}: a table's name must end in {' or '.join(WRITERS)}")


def write_table(table: "pd.DataFrame", path: StrPath, sources: Collection[str] = ()) -> None:
    """Save `table` as the `.csv` or `.xlsx` that `path` names. What a spreadsheet would spoil is said."""
    check_table_path(path, sources)
    with writing(path, sources) as draft:
        WRITERS[Path(path).suffix.lower()](table, draft)
