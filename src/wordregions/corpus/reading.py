"""From a corpus's files to documents with all their metadata: the format's, the user's, and a `year`."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from wordregions.corpus.dating import with_year
from wordregions.corpus.documents import Document
from wordregions.corpus.formats.readers import read_documents
from wordregions.corpus.metadata import MetadataTable, NamePattern, joined
from wordregions.corpus.order import Ordered, in_order
from wordregions.corpus.tally import Tally
from wordregions.files import StrPath
from wordregions.progress import meter

NO_ROW = "the metadata of documents for which the table has no row"


def file_names(files: Sequence[StrPath]) -> dict[str, str]:
    """What usages call each file: its path from the folder that holds them all."""
    root = os.path.commonpath([Path(path).absolute().parent for path in files])
    return {str(path): os.path.relpath(path, root).encode(errors="replace").decode() for path in files}


def dated(
    documents: Iterable[tuple[Document, Mapping[str, Any]]], file: str, tally: Tally
) -> Iterator[Document]:
    """Each document comes with the fields that the user has added to it."""
    last = None
    for document, added in documents:
        fields, dating = with_year(document.metadata, added) if document.metadata else ({}, None)
        if document.number != last:
            last = document.number
            if dating and dating.year is not None:
                is_own = document.dated_by and dating.field == "date" and "date" not in added
                tally.date(document.dated_by if is_own else f"the field {dating.field}", dating.year)
            elif dating or document.dated_by:
                value = f" has {dating.written[:40]!r} in {dating.field}" if dating else ""
                tally.leave_undated(f"{file or 'item'}:{document.number}{value}")
        yield document if fields is document.metadata else document._replace(metadata=fields)


@dataclass(frozen=True)
class Reading:
    """How files are read. config.yaml explains each option, under `corpus`."""

    format: str = "auto"
    text_field: str = "text"
    encoding: str = "utf-8"
    metadata: StrPath | None = None
    name_pattern: str | None = None
    metadata_encoding: str | None = None

    @cached_property
    def _pattern(self) -> NamePattern | None:
        return None if self.name_pattern is None else NamePattern(self.name_pattern)

    @cached_property
    def _table(self) -> MetadataTable | None:
        encoding = self.metadata_encoding or self.encoding
        return None if self.metadata is None else MetadataTable(self.metadata, encoding)

    def with_metadata(
        self, documents: Iterable[Document], path: str, tally: Tally
    ) -> Iterator[tuple[Document, Mapping[str, Any]]]:
        """Each document with the fields of its file's name and of its row, and those fields alone."""
        pattern, table, last = self._pattern, self._table, None
        if not (pattern or table):
            yield from ((document, {}) for document in documents)
            return
        of_name: dict[str, Any] = {}
        of_file = table.of_file(path) if table else {}
        for document in documents:
            if pattern and not of_name:  # only here, as a file without text needs no fitting name
                of_name = pattern.of(path)
            fields = joined(document.metadata, of_name)
            row = (table and table.of_document(fields)) or of_file
            if table and row is None and document.number != last:
                tally.skip(NO_ROW, f"{Path(path).name}:{document.number}")
            last = document.number
            yield document._replace(metadata=joined(fields, row or {})), joined(of_name, row or {})


def read_files(
    names: dict[str, str], seed: int, tally: Tally | None = None, **options: Any
) -> Iterator[Ordered]:
    """The documents of the files in `names`. The `options` are those of `Reading`."""
    reading, tally = Reading(**options), tally or Tally()
    with meter("Reading the corpus", sum(Path(path).stat().st_size for path in names)) as advance:
        for path, name in names.items():
            documents = read_documents(
                path, reading.format, reading.text_field, reading.encoding, advance=advance, tally=tally
            )
            yield from in_order(dated(reading.with_metadata(documents, path, tally), name, tally), name, seed)
