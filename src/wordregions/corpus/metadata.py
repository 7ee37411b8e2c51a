"""Give documents the metadata that stands in their files' names, or in a table beside the corpus."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath
from typing import Any

from wordregions.corpus.formats.detection import check_is_text
from wordregions.corpus.formats.fields import row_fields, typed
from wordregions.corpus.formats.source import Source
from wordregions.corpus.formats.tables.rows import Row, Table, column_names, first_only, read_tables
from wordregions.corpus.formats.tables.sheets import is_workbook
from wordregions.errors import InputError
from wordregions.files import StrPath
from wordregions.spelling import fold

_COMPRESSED = r"(?:\.(?:gz|bz2|xz|zst))?"
_FILE_HEADING = re.compile(r"(file|datei|fichier|archivo)[ _-]?(name|path)?|path")
_ID_HEADING = re.compile(r"(.*[ _.-])?id")


def field_named(name: str, fields: Mapping[str, Any]) -> str | None:
    """The one of `fields` that is `name`, in any letter case."""
    return name if name in fields else next((each for each in fields if fold(each) == fold(name)), None)


def joined(own: Mapping[str, Any], added: Mapping[str, Any]) -> dict[str, Any]:
    """A field that is there already with another value is added as `meta_…`."""
    fields = dict(own)
    for name, value in added.items():
        while value is not None and fields.get(name) not in (None, value):
            name = f"meta_{name}"
        if fields.get(name) is None:
            fields[name] = value
    return fields


class NamePattern:
    """`{year}_{author}.txt` reads two fields from a file's name, and `{genre}/*` one from its folder's."""

    def __init__(self, pattern: str) -> None:
        pieces = re.split(r"\{([^{}]*)\}", pattern)
        self.pattern, self.fields, between = pattern, [name.strip() for name in pieces[1::2]], pieces[::2]
        is_sound = all(self.fields) and all(between[1:-1]) and not set("{}") & set("".join(between))
        if not (self.fields and is_sound and len(set(self.fields)) == len(self.fields)):
            raise InputError(
                f"corpus.name_pattern: {pattern!r} must name each field once, in braces, with text between "
                "them, as '{year}_{author}.txt' does"
            )
        literals = (re.escape(text).replace(r"\*", "[^/]*?") for text in between)
        ending = _COMPRESSED if "." in between[-1] else rf"(?:\.\w+)?{_COMPRESSED}"
        self._expression = re.compile(f"(?:^|/){'([^/]+?)'.join(literals)}{ending}$", re.I)

    def of(self, path: StrPath) -> dict[str, Any]:
        if not (match := self._expression.search(Path(path).absolute().as_posix())):
            raise InputError(f"{path}: its name does not fit corpus.name_pattern {self.pattern!r}")
        return {name: typed(value.strip()) for name, value in zip(self.fields, match.groups(), strict=True)}


def _from_header_on(table: Table) -> list[Row]:
    """Without a column for the files, the header is the first row of two cells or more."""
    wide = (row for row in table.head if sum(bool(cell.strip()) for cell in row.cells) > 1)
    if not (header := table.header or next(wide, None)):
        return []
    rows = (row for row in [header, *table.rows_below(header.line)] if row.is_filled)
    return [Row(line, [" ".join(cell.split()) for cell in cells]) for line, cells in rows]


def _rows(path: StrPath, encoding: str) -> list[Row]:
    source = Source(Path(path), encoding=encoding, encoding_key="corpus.metadata_encoding")
    if not is_workbook(source):
        check_is_text(source)
    tables = read_tables(source, lambda cells: any(_FILE_HEADING.fullmatch(fold(cell)) for cell in cells))
    if len(rows := first_only(source, tables, _from_header_on)) < 2:
        raise InputError(
            f"{path}: expected a header, such as `file,year`, and a row for each file or document"
        )
    return rows


def _names_of(path: StrPath) -> Iterator[str]:
    """What a table may call a file, the longest first: an end of its path, with or without its suffixes."""
    parts = Path(path).absolute().parts
    for first in range(len(parts)):
        name = PurePosixPath(*parts[first:])
        yield str(name)
        while name.suffix:
            yield str(name := name.with_suffix(""))


def _key_column(headings: list[str], rows: list[Row]) -> int:
    """That of the files, or else the first. Where the first repeats itself, a column of distinct ids."""

    def is_distinct(column: int) -> bool:
        return len({"".join(cells[column : column + 1]) for _, cells in rows}) == len(rows)

    headed = {column: fold(heading) for column, heading in enumerate(headings) if heading}
    if for_files := [column for column, heading in headed.items() if _FILE_HEADING.fullmatch(heading)]:
        return for_files[0]
    ids = [column for column, heading in headed.items() if _ID_HEADING.fullmatch(heading)]
    return next(filter(is_distinct, [min(headed), *ids]), min(headed))


class MetadataTable:
    """A row belongs to the file in its column `file`. Without such a column, the key column holds
    the values of a field of the documents, such as `id`, or else the files' names."""

    def __init__(self, path: StrPath, encoding: str = "utf-8") -> None:
        (_, headings), *rows = _rows(path, encoding)
        self.path, self._rows = path, dict[str, dict[str, Any]]()
        column, names = _key_column(headings, rows), column_names(headings)
        self.heading = names[column]
        for line, cells in rows:
            if any(cells[len(names) :]) or not any(cells[column : column + 1]):
                cause = "more cells than headings" if any(cells[len(names) :]) else f"no {self.heading}"
                raise InputError(f"{path}, line {line}: the row has {cause}")
            fields = row_fields(zip(names, cells, strict=False))
            key = str(fields.pop(self.heading)).replace("\\", "/").removeprefix("./")
            if self._rows.setdefault(key, fields) != fields:
                raise InputError(f"{path}, line {line}: a second, different row for {cells[column]!r}")
        self._folded = {fold(key): fields for key, fields in self._rows.items()}

    def _row(self, key: object) -> dict[str, Any] | None:
        return self._rows.get(str(key), self._folded.get(fold(str(key))))

    def of_file(self, path: StrPath) -> dict[str, Any] | None:
        return next((row for row in map(self._row, _names_of(path)) if row is not None), None)

    def of_document(self, fields: Mapping[str, Any]) -> dict[str, Any] | None:
        own = field_named(self.heading, fields)
        if own is None and _ID_HEADING.fullmatch(fold(self.heading)):
            own = field_named("column 1", fields)  # where text without a header has its ids
        return None if own is None else self._row(fields[own])
