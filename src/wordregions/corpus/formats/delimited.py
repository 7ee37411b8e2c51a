"""CSV and TSV, and tab-separated text such as the numbered sentences of the Leipzig corpora."""

import csv
from collections import Counter
from collections.abc import Iterator
from itertools import islice, tee
from statistics import mean
from typing import Any, NamedTuple

from wordregions.corpus.documents import Document, line_document
from wordregions.corpus.formats.source import Source, typed
from wordregions.corpus.text.wrapping import UNSPACED, ends_sentence
from wordregions.errors import InputError

_HEAD = 20  # lines among which the header must stand
_NO_SEPARATOR = "\x1f"  # in a file of one column, a comma or semicolon is text
_TEXT_HEADINGS = ("text", "sentence", "sentences", "content", "body", "utterance", "tweet")


class _Layout(NamedTuple):
    skipped: int  # lines above the first row
    separator: str
    headings: list[str]  # "" where there is none
    column: int  # of the text


def _is_label(cell: str) -> bool:
    return len(cell.split()) <= 2 and not cell[:1].isdigit()


def _headed_layout(head: list[str], name: str) -> _Layout | None:
    """From the row that holds the heading `name`. A title may hold it too, so the widest row wins."""
    layouts = [
        _Layout(number, separator, [cell.strip() for cell in cells], column)
        for separator in (_NO_SEPARATOR, "\t", ",", ";")
        for number, line in enumerate(head, 1)
        for cells in csv.reader([line], delimiter=separator, skipinitialspace=True)
        for column, cell in enumerate(cells)
        if cell.strip().casefold() == name.casefold() and all(len(each.strip()) <= 80 for each in cells)
    ]
    first = min((layout.skipped for layout in layouts), default=0)
    near = [
        layout
        for layout in layouts
        if layout.skipped == first or (layout.skipped <= first + 2 and all(map(_is_label, layout.headings)))
    ]
    return max(near, key=lambda layout: sum(map(bool, layout.headings)), default=None)


def _word_count(cell: str) -> float:
    return len(cell.split()) + len(UNSPACED.findall(cell)) / 2


def _guessed_layout(head: list[str]) -> _Layout | None:
    """Of tab-separated lines in which one column is running text, and the others are ids or labels."""
    filled = {number: line.rstrip().split("\t") for number, line in enumerate(head) if line.strip()}
    tabbed = {number: cells for number, cells in filled.items() if sum(bool(c.strip()) for c in cells) > 1}
    if not tabbed:
        return None
    first = min(tabbed)
    title_lines = sum(number < first for number in filled)
    width = Counter(map(len, tabbed.values())).most_common(1)[0][0]
    rows = [cells for cells in tabbed.values() if len(cells) == width]
    if title_lines > min(2, len(tabbed) - 1) or len(tabbed) < 0.7 * (len(filled) - title_lines):
        return None
    words = [mean(_word_count(row[column]) for row in rows[1:] or rows) for column in range(width)]
    column = words.index(max(words))
    if words[column] < 2 or sorted(words)[-2] > max(3, words[column] / 3):
        return None
    top = [cell.strip() for cell in rows[0]]
    has_ids = any(all(any(map(str.isdigit, row[index])) for row in rows[1:]) for index in range(width))
    is_header = len(rows) > 1 and all(map(_is_label, top)) and not any(map(ends_sentence, top))
    if is_header and (
        top[column].casefold() in _TEXT_HEADINGS or (has_ids and not any(map(str.isdigit, "".join(top))))
    ):
        return _Layout(first + 1, "\t", top, column)
    return _Layout(first, "\t", [""] * width, column)


def is_table(lines: list[str], name: str) -> bool:
    """Whether a file that is not named as a table starts as a tab-separated one."""
    headed = _headed_layout(lines[:3], name)
    return bool(headed and headed.separator == "\t" and len(headed.headings) > 1) or bool(
        _guessed_layout(lines[:_HEAD])
    )


def _layout(source: Source, head: list[str]) -> _Layout:
    name = source.text_field
    layout = _headed_layout(head, name)
    if not layout and (name == "text" or not {".csv", ".tsv"} & set(source.suffixes)):
        layout = _guessed_layout(head)
    if not layout:
        top = next(line.strip()[:100] for line in head if line.strip())
        raise InputError(
            f"{source.path} has no column headed {name!r}; set corpus.text_field. It starts: {top}"
        )
    if [heading.casefold() for heading in layout.headings].count(name.casefold()) > 1:
        raise InputError(f"{source.path} has two columns headed {name!r}")
    return layout


def _are_rows(lines: list[str], layout: _Layout) -> bool:
    """Whether each of these lines is a whole row by itself, with numbers where the first has them."""
    rows, width = [line.split("\t") for line in lines if line.strip()], len(layout.headings)
    if any(len(row) < width for row in rows):
        return False
    numeric = [index for index in range(width) if index != layout.column and rows[0][index].strip().isdigit()]
    return all(any(map(str.isdigit, row[index])) for row in rows for index in numeric)


def _is_quoted(source: Source, layout: _Layout) -> bool:
    """Spreadsheets quote the cells of a TSV file. Most programs do not, and then a quotation mark is text."""
    with source.open() as stream:
        parsed, written = tee(islice(stream, layout.skipped, None))
        rows, done = csv.reader(parsed, delimiter="\t", strict=True), 0
        try:
            for cells in rows:
                lines, done = list(islice(written, rows.line_num - done)), rows.line_num
                has_bare_mark = any(
                    cell.replace('"', '""') not in "".join(lines) for cell in cells if '"' in cell
                )
                if has_bare_mark or (len(lines) > 1 and _are_rows(lines, layout)):
                    return False
        except csv.Error:
            return False
    return True


def _metadata(layout: _Layout, cells: list[str]) -> dict[str, Any]:
    """The filled cells beside the text. One without a heading of its own is named by its place."""
    found: dict[str, Any] = {}
    for index, (heading, cell) in enumerate(zip(layout.headings, map(str.strip, cells), strict=False)):
        if cell and index != layout.column:
            is_own = heading and heading not in layout.headings[:index]
            found[heading if is_own else f"column {index + 1}"] = typed(cell)
    return found


def _document(source: Source, layout: _Layout, line: int, cells: list[str]) -> Document:
    width, column = len(layout.headings), layout.column
    is_short, is_long = len(cells) <= column, any(map(str.strip, cells[width:]))
    is_text_file = not {".csv", ".tsv"} & set(source.suffixes) and layout.separator == "\t"
    if is_text_file and len(cells) == 1:
        return line_document(line, cells[0])
    if is_long and column == width - 1 and (is_text_file or not any(layout.headings)):
        cells = [*cells[:column], "\t".join(cells[column:])]
    elif is_short or is_long:
        cause = "it is cut short" if is_short else f"quote text with {layout.separator!r}"
        raise source.error(line, f"{len(cells)} cells under {width} headings; {cause}")
    return line_document(line, cells[column], _metadata(layout, cells))


def read_table(source: Source) -> Iterator[Document]:
    csv.field_size_limit(2**31 - 1)
    filled = list(islice(((number, line) for number, line in source.lines() if line.strip()), 1))
    if not filled:
        return
    head = [line for _, line in islice(source.lines(), filled[0][0] - 1 + _HEAD)]
    layout = _layout(source, head)
    for number, above in enumerate(head[: layout.skipped - any(layout.headings)], 1):
        if above.strip(" \t,;"):
            source.skip("lines above a table", number)
    is_tsv = layout.separator == "\t" or (layout.separator == _NO_SEPARATOR and ".tsv" in source.suffixes)
    quoting: Any = csv.QUOTE_NONE if is_tsv and not _is_quoted(source, layout) else csv.QUOTE_MINIMAL
    with source.open() as stream:
        body = islice(stream, layout.skipped, None)
        rows = csv.reader(
            body, delimiter=layout.separator, quoting=quoting, skipinitialspace=True, strict=True
        )
        line = layout.skipped + 1
        try:
            for cells in rows:
                if any(map(str.strip, cells)):
                    yield _document(source, layout, line, cells)
                elif cells:
                    source.skip("empty rows", line)
                line = layout.skipped + rows.line_num + 1
        except csv.Error as error:
            cause = f"the file is cut short, or a quotation mark is not closed ({error})"
            raise source.error(line, cause) from error
