"""Choose the reader of an inventory's file."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from wordregions.corpus import limits
from wordregions.corpus.formats.source import Source
from wordregions.errors import InputError
from wordregions.inventory import dmlex, markup, tables, tei
from wordregions.inventory.rows import Row


def _as_cells(record: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """A list, as of examples, gives a cell for each item."""
    for name, value in record.items():
        yield from (
            (name, str(each)) for each in (value if isinstance(value, list) else [value]) if each is not None
        )


def _from_json(source: Source) -> Iterable[Row]:
    text = source.text()
    try:
        is_lines = source.suffixes[-1:] == [".jsonl"]
        value = (
            [json.loads(line) for line in text.split("\n") if line.strip()] if is_lines else json.loads(text)
        )
    except json.JSONDecodeError as error:
        raise InputError(f"{source.path} is not JSON: {error}") from error
    except RecursionError:
        raise limits.too_deep(source.path) from None
    if isinstance(value, dict) and "entries" in value:
        return dmlex.read_dmlex(value, source.path)
    records = value if isinstance(value, list) else [value]
    if not all(isinstance(each, dict) for each in records):
        raise InputError(f"{source.path} must be DMLex, or a list of objects with a sense or an example each")
    if any("headword" in each and "senses" in each for each in records):
        return dmlex.read_dmlex({"entries": records}, source.path)
    tables.check_headings(list(dict.fromkeys(name for each in records for name in each)), source.path)
    places = (f"{source.path}, item {number}" for number in range(1, len(records) + 1))
    return tables.rows_of((place, list(_as_cells(each))) for place, each in zip(places, records, strict=True))


def _from_xml(source: Source) -> Iterable[Row]:
    root = markup.parse(source)
    if root.find(".//headword") is not None:
        return dmlex.read_dmlex(dmlex.from_xml(root), source.path)
    if root.find(".//orth") is None:
        raise InputError(f"{source.path} has neither DMLex's <headword> nor TEI's <orth>")
    return tei.read_tei(root, source.path)


def read_rows(source: Source) -> Iterable[Row]:
    if not source.path.is_file():
        raise InputError(f"there is no inventory at {source.path}; give a file, or wordnet")
    [*_, suffix] = ["", *source.suffixes]
    if suffix in (".xls", ".ods", ".doc", ".docx", ".pdf"):
        raise InputError(f"{source.path} is not read; save it as XLSX, CSV, JSON, DMLex or TEI Lex-0")
    if suffix in (".json", ".jsonl"):
        return _from_json(source)
    return _from_xml(source) if suffix in (".xml", ".tei", ".dmlex") else tables.read_table(source)
