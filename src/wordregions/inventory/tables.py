"""Read an inventory from a table with a row for each sense or example."""

import logging
import re
from collections.abc import Iterable, Iterator, Sequence

from wordregions.corpus.formats.source import Source
from wordregions.corpus.formats.tables.rows import read_tables
from wordregions.corpus.numbers import as_number
from wordregions.errors import InputError, some_of
from wordregions.inventory.listed import Example
from wordregions.inventory.rows import Row

# Each column, and the headings that stand for it.
_HEADINGS = {
    "word": "(head ?)?words?|lemmas?",
    "sense": "senses?( ?(key|id|number|no))?|keys?",
    "definition": "def(initions?)?|gloss(es)?",
    "example": r"(examples?|example sentences?|citations?|quotations?) ?\d*",
    "pos": "u?pos|part of speech",
    "label": "(usage )?labels?",
    "parent": "parent",
    "synonyms": "synonyms?",
    "start": "start",
    "end": "end",
}
_WANTED = "an inventory has the columns word and sense, and definition, example or both"

Cells = Sequence[tuple[str, str]]  # each with its heading

log = logging.getLogger(__name__)


def _column(heading: str) -> str:
    plain = " ".join(re.findall(r"[^\W_]+", heading.lower()))
    return next((name for name, pattern in _HEADINGS.items() if re.fullmatch(pattern, plain)), "")


def is_header(headings: Iterable[str]) -> bool:
    columns = set(map(_column, headings))
    return {"word", "sense"} <= columns and bool({"definition", "example"} & columns)


def check_headings(headings: Sequence[str], place: object) -> None:
    if not is_header(headings):
        raise InputError(f"{place}: {_WANTED}; found {some_of(list(filter(None, headings))) or 'none'}")
    for name in _HEADINGS.keys() - {"example"}:
        if len(alike := [each for each in headings if _column(each) == name]) > 1:
            raise InputError(f"{place}: both {alike[0]!r} and {alike[1]!r} could be the column {name}")
    if others := [each for each in headings if each and not _column(each)]:
        log.info("%s: these columns are not read: %s", place, some_of(others))


def _examples(texts: list[str], start: str, end: str, place: str) -> tuple[Example, ...]:
    """A cell may hold several, one a line."""
    if not (start or end):
        lines = (" ".join(line.split()) for text in texts for line in text.splitlines())
        return tuple(map(Example, filter(None, lines)))
    first, last, [text, *others] = as_number(start), as_number(end), texts or [""]
    is_span = first % 1 == last % 1 == 0 and 0 <= first < last <= len(text)
    if others or not (is_span and text[int(first) : int(last)].strip()):
        raise InputError(f"{place}: start {start!r} and end {end!r} mark no word in one example")
    return (Example(text, int(first), int(last)),)


def rows_of(records: Iterable[tuple[str, Cells]]) -> Iterator[Row]:
    """From each record's place and cells. An empty word or sense is that of the row above."""
    above = Row("", "", "")
    for place, cells in records:
        filled = [(_column(heading), cell) for heading, cell in cells if cell.strip()]
        values = dict.fromkeys(_HEADINGS, "") | {
            name: " ".join(cell.split()) for name, cell in filled if name
        }
        if not any(values.values()) or is_header(cell for _, cell in cells):
            continue
        if not (word := values["word"] or above.word):
            raise InputError(f"{place} has no word")
        goes_on = word.casefold() == above.word.casefold() and not values["definition"]
        if not (key := values["sense"] or above.key * goes_on):
            raise InputError(f"{place} has no sense; give each sense of {word!r} a key, such as 1 or 2a")
        texts = [cell for name, cell in filled if name == "example"]
        synonyms = tuple(
            filter(
                None,
                re.split(" ?[,;] ?", ",".join(cell.strip() for name, cell in filled if name == "synonyms")),
            )
        )
        examples = _examples(texts, values["start"], values["end"], place)
        definition, pos, label, parent = (values[name] for name in ("definition", "pos", "label", "parent"))
        yield (above := Row(place, word, key, definition, pos, label, parent, examples, synonyms))


def read_table(source: Source) -> Iterator[Row]:
    """Text with any separator, or the sheets of a workbook."""
    has_header = False
    for table in read_tables(source, is_header):
        place = f"{source.path}, {table.sheet}" if table.sheet else str(source.path)
        if not table.header and table.sheet:
            log.warning("%s is not read, as %s.", place, _WANTED)
            continue
        widest = max((row.cells for row in table.head[:3]), key=len)
        check_headings(headings := table.headings or [cell[:30] for cell in widest], place)
        has_header, records = True, []
        for row in table.rows_below(table.header.line if table.header else 0):
            if any(map(str.strip, row.cells[len(headings) :])):
                raise InputError(
                    f"{place}, row {row.line} has more cells than the header; "
                    f"put a text that holds {table.separator!r} in quotation marks"
                )
            records.append((f"{place}, row {row.line}", list(zip(headings, row.cells, strict=False))))
        yield from rows_of(records)
    if not has_header:
        raise InputError(f"{source.path}: {_WANTED}")
