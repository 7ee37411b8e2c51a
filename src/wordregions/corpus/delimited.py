"""Stream the rows of a CSV or TSV corpus."""

import csv
import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from itertools import islice
from typing import IO, Any

from wordregions.errors import InputError
from wordregions.files import StrPath

_HEAD = 20  # lines among which the header must stand
_WHOLE_NUMBER = re.compile(r"(0|-?[1-9][0-9]{0,14})(\.0)?")  # 007 stays text
_NO_SEPARATOR = "\x1f"  # in a file of one column, a comma or semicolon is text


def _header(path: StrPath, head: list[str], name: str) -> tuple[int, str, list[str]]:
    """The header's line number, the separator and the headings. A title may hold `name` too, so the
    widest row wins."""
    rows = [
        (number, separator, [cell.strip() for cell in cells])
        for separator in (_NO_SEPARATOR, "\t", ",", ";")
        for number, line in enumerate(head, 1)
        for cells in csv.reader([line], delimiter=separator, skipinitialspace=True)
    ]
    named = [
        row for row in rows if name.casefold() in map(str.casefold, row[2]) and max(map(len, row[2])) <= 80
    ]
    if not named:
        top = next((line.strip()[:100] for line in head if line.strip()), "")
        raise InputError(f"{path} has no column headed {name!r}; set corpus.text_field. It starts: {top}")
    first = min(number for number, _, _ in named)
    near = [row for row in named if row[0] <= first + 2 and (row[0] == first or all(map(_is_label, row[2])))]
    return max(near, key=lambda row: sum(map(bool, row[2])))


def _is_label(cell: str) -> bool:
    return len(cell.split()) <= 2 and not cell[:1].isdigit()


def _is_quoted(stream: IO[str]) -> bool:
    """Spreadsheets quote the cells of a TSV file. Most programs do not, and then a quotation mark is text."""
    try:
        return all(True for _ in csv.reader(stream, delimiter="\t", strict=True))
    except csv.Error:
        return False


def _metadata(headings: list[str], cells: list[str], column: int) -> dict[str, Any]:
    """The filled cells beside the text. One without a heading of its own is named by its place."""
    found: dict[str, Any] = {}
    for index, (heading, cell) in enumerate(zip(headings, map(str.strip, cells), strict=False)):
        if cell and index != column:
            name = heading if heading and heading not in headings[:index] else f"column {index + 1}"
            found[name] = int(number[1]) if (number := _WHOLE_NUMBER.fullmatch(cell)) else cell
    return found


def read_table(
    path: StrPath, open_text: Callable[[], AbstractContextManager[IO[str]]], name: str
) -> Iterator[tuple[int, str, dict[str, Any]]]:
    """Each row's line, its cell below the heading `name`, and its other cells."""
    csv.field_size_limit(2**31 - 1)
    with open_text() as stream:
        head = list(islice(stream, _HEAD))
    if not "".join(head).strip():
        return
    skipped, separator, headings = _header(path, head, name)
    folded = list(map(str.casefold, headings))
    if folded.count(name.casefold()) > 1:
        raise InputError(f"{path} has two columns headed {name!r}")
    column = folded.index(name.casefold())
    quoting: Any = csv.QUOTE_MINIMAL
    if separator == "\t" or (separator == _NO_SEPARATOR and ".tsv" in str(path).lower()):
        with open_text() as stream:
            quoting = csv.QUOTE_MINIMAL if _is_quoted(stream) else csv.QUOTE_NONE
    with open_text() as stream:
        rows = csv.reader(
            islice(stream, skipped, None),
            delimiter=separator,
            quoting=quoting,
            skipinitialspace=True,
            strict=True,
        )
        line = skipped + 1
        try:
            for cells in rows:
                if any(map(str.strip, cells)):
                    if len(cells) <= column or any(map(str.strip, cells[len(headings) :])):
                        cause = (
                            "it is cut short" if len(cells) <= column else f"quote text with {separator!r}"
                        )
                        raise InputError(
                            f"{path}, line {line}: {len(cells)} cells under {len(headings)} headings; {cause}"
                        )
                    yield line, cells[column], _metadata(headings, cells, column)
                line = skipped + rows.line_num + 1
        except csv.Error as error:
            raise InputError(
                f"{path}, line {line}: the file is cut short, or a quotation mark is not closed ({error})"
            ) from error
