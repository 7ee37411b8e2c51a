"""A corpus in a table, or in tab-separated text such as the numbered sentences of the Leipzig corpora."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from statistics import mean
from typing import NamedTuple

from wordregions.corpus.documents import Document, line_document
from wordregions.corpus.formats.fields import row_fields
from wordregions.corpus.formats.posts import as_written
from wordregions.corpus.formats.source import Source
from wordregions.corpus.formats.tables.kwic import (
    ANTCONC_HEADINGS,
    is_antconc,
    kwic_columns,
    kwic_document,
    marked_document,
)
from wordregions.corpus.formats.tables.rows import (
    Row,
    Table,
    column_names,
    is_label,
    read_tables,
    table_at_start,
)
from wordregions.corpus.formats.tables.sheets import Continued, is_workbook
from wordregions.corpus.text.wrapping import UNSPACED, ends_sentence
from wordregions.errors import InputError

_TEXT_HEADINGS = ("text", "sentence", "sentences", "content", "body", "utterance", "tweet")


class _Layout(NamedTuple):
    above: int  # lines above the first row
    headings: list[str]  # "" where there is none
    columns: list[int]  # of the text, or of a concordance's three parts


def _is_header(name: str, cells: list[str]) -> bool:
    return name.casefold() in map(str.casefold, cells) or bool(kwic_columns(cells))


def _headed_layout(source: Source, header: Row, headings: list[str]) -> _Layout:
    """A concordance keeps its contexts, whichever of its three columns is named as the text."""
    named = [n for n, heading in enumerate(headings) if heading.casefold() == source.text_field.casefold()]
    if len(named) > 1:
        raise InputError(f"{source.path} has two columns headed {source.text_field!r}")
    parts = kwic_columns(headings)
    return _Layout(header.line, headings, parts if parts and set(named) <= set(parts) else named)


def _word_count(cell: str) -> float:
    return len(cell.split()) + len(UNSPACED.findall(cell)) / 2


def _filled_part(cells: list[str]) -> list[str]:
    return cells[: max(place for place, cell in enumerate(cells) if cell.strip()) + 1]


def _guessed_layout(table: Table) -> _Layout | None:
    """Of tab-separated lines in which one column is running text, and the others are ids or labels."""
    filled = {row.line: _filled_part(row.cells) for row in table.head if row.is_filled}
    tabbed = {line: cells for line, cells in filled.items() if sum(bool(c.strip()) for c in cells) > 1}
    if table.separator != "\t" or not tabbed:
        return None
    first = min(tabbed)
    if is_antconc(list(filled.values())):
        return _Layout(first - 1, ANTCONC_HEADINGS, [1, 2, 3])
    title_lines = sum(line < first for line in filled)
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
    is_header = len(rows) > 1 and all(map(is_label, top)) and not any(map(ends_sentence, top))
    if is_header and (
        top[column].casefold() in _TEXT_HEADINGS or (has_ids and not any(map(str.isdigit, "".join(top))))
    ):
        return _Layout(first, top, [column])
    return _Layout(first - 1, [""] * width, [column])


def is_table(source: Source, lines: list[str]) -> bool:
    """Whether a file that is not named as a table starts as a tab-separated one, or as a concordance."""
    table = table_at_start(source, lines, partial(_is_header, source.text_field))
    if table.header and table.header.line <= 3 and table.separator == "\t":
        return True
    below = [row for row in table.head if table.header and row.line > table.header.line and row.is_filled]
    are_rows = sum(len(row.cells) == len(table.headings) for row in below) > len(below) / 2
    is_concordance = are_rows and bool(kwic_columns(table.headings))
    return is_concordance or bool(_guessed_layout(table_at_start(source, lines, lambda cells: False)))


def _is_named_as_table(source: Source) -> bool:
    return is_workbook(source) or bool({".csv", ".tsv"} & set(source.suffixes))


def _layout(source: Source, table: Table) -> _Layout | None:
    if table.header:
        return _headed_layout(source, table.header, table.headings)
    may_guess = source.text_field == "text" or not _is_named_as_table(source)
    return _guessed_layout(table) if may_guess else None


def _documents(source: Source, table: Table, layout: _Layout) -> Iterator[Document]:
    for row in table.head:
        if row.line <= layout.above - any(layout.headings) and "".join(row.cells).strip(" \t,;"):
            source.skip("lines above a table", row.line)
    width, column, names = len(layout.headings), max(layout.columns), column_names(layout.headings)
    others = [place for place in range(width) if place not in layout.columns]
    is_sheet = is_workbook(source)  # whose rows end at their last filled cell
    is_text_file = not _is_named_as_table(source) and table.separator == "\t"
    for row in table.rows_below(layout.above):
        line, cells = row
        if not row.is_filled:
            if cells and not is_sheet:
                source.skip("empty rows", line)
            continue
        is_short, is_long = len(cells) <= column, any(map(str.strip, cells[width:]))
        if is_text_file and len(cells) == 1:
            yield line_document(line, cells[0])
            continue
        if is_long and column == width - 1 and (is_text_file or not any(layout.headings)):
            cells = [*cells[:column], "\t".join(cells[column:])]
        elif not is_sheet and (is_short or is_long):
            cause = "it is cut short" if is_short else f"quote text with {table.separator!r}"
            raise source.error(line, f"{len(cells)} cells under {width} headings; {cause}")
        elif is_long:
            source.skip("rows' cells beyond the last heading", line)
        cells = cells + [""] * (width - len(cells))
        metadata = row_fields((names[place], cells[place].strip()) for place in others)
        if len(layout.columns) > 1:
            yield kwic_document(line, [cells[place] for place in layout.columns], metadata)
        elif not isinstance(text := cells[column], Continued):  # a merged text counts once
            yield marked_document(line, text, metadata) or as_written(
                line_document(line, text, metadata), source
            )


def read_table(source: Source) -> Iterator[Document]:
    """The rows of several sheets are numbered through, and have the name of theirs as `sheet`."""
    unread, rows_before = list[Table](), 0
    for table in read_tables(source, partial(_is_header, source.text_field)):
        if not (layout := _layout(source, table)):
            unread.append(table)
            continue
        first, added = rows_before, {"sheet": table.sheet} if table.sheet else {}
        for document in _documents(source, table, layout):
            rows_before = first + document.number
            yield document._replace(number=rows_before, metadata=added | dict(document.metadata))
    if unread and not rows_before:
        top = ", ".join(unread[0].head[0].cells).strip()[:100]
        raise InputError(
            f"{source.path} has no column headed {source.text_field!r}; set corpus.text_field. "
            f"It starts: {top}"
        )
    for table in unread:
        source.tally.skip("sheets without the column of text", f"{source.path.name}: {table.sheet}")
