"""Read a table as editors and spreadsheets save it: with any separator, a title, and empty rows."""

import csv
import logging
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, dropwhile, islice, tee
from statistics import median_low
from typing import Any, NamedTuple

from wordregions.corpus import limits
from wordregions.corpus.formats.source import Source
from wordregions.corpus.formats.tables.sheets import is_workbook, read_sheets
from wordregions.errors import InputError, some_of

SEPARATORS = "\t;,|"  # the less often one stands in text, the earlier it comes
ONE_COLUMN = "\x1f"  # in place of a separator; a comma or semicolon is then text
HEAD = 20  # lines among which the header must stand
_LONGEST_HEADING = 80

Lines = Sequence[tuple[int, str]]
IsHeader = Callable[[list[str]], bool]

log = logging.getLogger(__name__)


class Row(NamedTuple):
    line: int  # its first
    cells: list[str]

    @property
    def is_filled(self) -> bool:
        return any(map(str.strip, self.cells))


@dataclass
class Table:
    separator: str  # a tab, in a sheet
    head: list[Row]  # the first lines, each taken as a row
    header: Row | None
    rows_below: Callable[[int], Iterator[Row]]  # the rows after a line; it can be called once
    sheet: str = ""

    @property
    def headings(self) -> list[str]:
        return [" ".join(cell.split()) for cell in self.header.cells] if self.header else []


def column_names(headings: Sequence[str]) -> list[str]:
    """A column without a heading of its own is named by its place."""
    names: dict[str, None] = {}
    for place, heading in enumerate(headings, 1):
        names[heading if heading and heading not in names else f"column {place}"] = None
        if len(names) < place:  # another column is headed so
            names[f"column {place}.{place}"] = None
    return list(names)


def _reader(lines: Iterable[str], separator: str, is_quoted: bool = True) -> Any:
    csv.field_size_limit(limits.LONGEST_TEXT)
    quoting: Any = csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE
    ended = (f"{line}\n" for line in lines)
    return csv.reader(ended, delimiter=separator, quoting=quoting, skipinitialspace=True, strict=True)


def _each_line(lines: Lines, separator: str) -> list[Row]:
    rows = []
    for number, line in lines:
        try:
            rows.append(Row(number, next(_reader([line], separator), [])))
        except csv.Error:  # its quotation marks are text, or a cell goes on in the next line
            rows.append(Row(number, line.split(separator)))
    return rows


def is_label(cell: str) -> bool:
    return len(cell.split()) <= 2 and not cell.strip()[:1].isdigit()


def _header(readings: dict[str, list[Row]], is_header: IsHeader) -> tuple[str, Row] | None:
    """From the head as each separator parts it. A title may look like a header, so the widest row wins."""
    fitting = [
        (separator, row)
        for separator, rows in readings.items()
        for row in rows
        if all(len(cell.strip()) <= _LONGEST_HEADING for cell in row.cells)
        and is_header([" ".join(cell.split()) for cell in row.cells])
    ]
    first = min((row.line for _, row in fitting), default=0)
    near = [
        (separator, row)
        for separator, row in fitting
        if row.line == first or (row.line <= first + 2 and all(map(is_label, row.cells)))
    ]
    return max(near, key=lambda pair: sum(bool(cell.strip()) for cell in pair[1].cells), default=None)


def _commonest(readings: dict[str, list[Row]], columns: int) -> str:
    """The first separator that parts at least half of the lines into so many `columns`."""
    for separator, rows in readings.items():
        filled = [row for row in rows if row.is_filled]
        if 2 * sum(len(row.cells) >= columns for row in filled) >= len(filled):
            return separator
    return ONE_COLUMN


def _are_rows(lines: list[str], separator: str, width: int) -> bool:
    """Whether each of these lines is a whole row by itself, with numbers where the first has them."""
    rows = [line.split(separator) for line in lines if line.strip()]
    if any(len(row) < width for row in rows):
        return False
    numeric = [column for column in range(width) if rows[0][column].strip().isdigit()]
    return all(any(map(str.isdigit, row[column])) for row in rows for column in numeric)


def _is_quoted(lines: Iterable[str], separator: str, width: int) -> bool:
    """Spreadsheets quote their cells. Programs that write tabs mostly do not, and then the marks are text."""
    parsed, written = tee(lines)
    rows, done = _reader(parsed, separator), 0
    try:
        for cells in rows:
            own, done = list(islice(written, rows.line_num - done)), rows.line_num
            whole = "\n".join(own)
            has_bare_mark = any(cell.replace('"', '""') not in whole for cell in cells if '"' in cell)
            if has_bare_mark or (len(own) > 1 and _are_rows(own, separator, width)):
                return False
    except csv.Error:
        return False
    return True


def _parsed(
    source: Source, lines: Iterable[str], first: int, separator: str, is_quoted: bool
) -> Iterator[Row]:
    rows, line = _reader(lines, separator, is_quoted), first
    try:
        for cells in rows:
            if len(cells) > limits.MOST_COLUMNS:
                raise limits.too_wide(source.place(line))
            yield Row(line, cells)
            line = first + rows.line_num
    except csv.Error as error:
        if "field limit" in str(error):
            raise limits.too_long(source.place(line), "a cell") from error
        cause = f"the file is cut short, or a quotation mark is not closed ({error})"
        raise source.error(line, cause) from error


def _in_text(
    source: Source,
    lines: Callable[[], Iterable[tuple[int, str]]],
    is_header: IsHeader,
    columns: int = 2,
    separators: str = SEPARATORS,
    is_typed: bool = False,
) -> Table:
    """`lines` gives all the file's lines, afresh at each call. In a file that `is_typed`, quotation marks may
    be text whatever the separator."""
    head = list(islice(dropwhile(lambda line: not line[1].strip(), lines()), HEAD))
    readings = {separator: _each_line(head, separator) for separator in separators}
    whole = {ONE_COLUMN: _each_line(head, ONE_COLUMN)}
    separator, header = _header(whole | readings, is_header) or (_commonest(readings, columns), None)
    if header and len(header.cells) > limits.MOST_COLUMNS:
        raise limits.too_wide(source.place(header.line))
    is_tsv = separator == "\t" or (separator == ONE_COLUMN and ".tsv" in source.suffixes)
    rows = (whole | readings)[separator]
    width = (
        len(header.cells) if header else median_low([len(row.cells) for row in rows if row.is_filled] or [1])
    )

    def rows_below(above: int) -> Iterator[Row]:
        def body() -> Iterator[str]:
            return (line for number, line in lines() if number > above)

        is_quoted = _is_quoted(body(), separator, width) if is_tsv or is_typed else True
        return _parsed(source, body(), above + 1, separator, is_quoted)

    return Table(separator, rows, header, rows_below)


def _in_sheet(name: str, cells: Iterator[list[str]], is_header: IsHeader) -> Table:
    rows = dropwhile(lambda row: not row.is_filled, (Row(*each) for each in enumerate(cells, 1)))
    head = list(islice(rows, HEAD))
    _, header = _header({"\t": head}, is_header) or ("", None)
    return Table("\t", head, header, lambda above: (r for r in chain(head, rows) if r.line > above), name)


def read_tables(source: Source, is_header: IsHeader) -> Iterator[Table]:
    """The table of a text file, or that of each sheet. Empty ones are left out."""
    if is_workbook(source):
        tables: Iterable[Table] = (_in_sheet(*sheet, is_header) for sheet in read_sheets(source))
    else:
        tables = [_in_text(source, source.lines, is_header)]
    return (table for table in tables if table.head)


def table_at_start(source: Source, lines: list[str], is_header: IsHeader) -> Table:
    """What a file's first `lines` would be, were it a table."""
    return _in_text(source, lambda: enumerate(lines, 1), is_header)


def first_only(source: Source, tables: Iterator[Table], read: Callable[[Table], list[Row]]) -> list[Row]:
    """What `read` makes of the first of the `tables`. A warning names the other sheets."""
    rows = [row for table in islice(tables, 1) for row in read(table)]
    if others := [table.sheet for table in tables]:
        log.warning("%s: only the first sheet is read, and not %s", source.path.name, some_of(others, 5))
    return rows


def typed_lines(source: Source) -> list[str]:
    """The lines of a small file. A workbook gives the rows of its first sheet, with tabs between cells."""
    if is_workbook(source):
        rows = first_only(source, read_tables(source, lambda cells: False), lambda t: list(t.rows_below(0)))
        return ["\t".join(re.sub(r"\s", " ", cell) for cell in row.cells) for row in rows]
    if source.start.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InputError(f"{source.path} is an office file that is not read; save it as XLSX or CSV")
    if "\0" in (text := source.text()):
        raise source.undecodable("it holds zero bytes")
    return text.split("\n")


def typed_rows(
    source: Source, lines: list[str], columns: int = 2, separators: str = SEPARATORS
) -> tuple[str, list[Row]]:
    """The separator of a small file's `lines`, and the filled rows, with single spaces in their cells."""
    table = _in_text(source, lambda: enumerate(lines, 1), lambda cells: False, columns, separators, True)
    filled = (row for row in table.rows_below(0) if row.is_filled)
    return table.separator, [Row(line, [" ".join(c.split()) for c in cells]) for line, cells in filled]
