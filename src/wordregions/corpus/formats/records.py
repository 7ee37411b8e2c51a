"""JSON Lines, JSON and Parquet: records with a text field, whose other fields are metadata."""

import json
import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Any

import ijson
import pyarrow as pa
import pyarrow.parquet as pq

from wordregions.corpus import limits
from wordregions.corpus.documents import Document
from wordregions.corpus.formats.posts import as_written
from wordregions.corpus.formats.source import Metered, Source
from wordregions.errors import InputError, some_of

_IJSON = ijson.get_backend("python")  # the C backend fails on half an emoji, which cut tweets have
_PATIENCE = 1000  # records without the text field, after which a file is taken to have it under another name
_BATCH_ROWS, _BATCH_BYTES = 256, 100_000  # of Parquet, at most
_ARTICLE_FIELDS = {"id", "url", "title", "text"}
_ARTICLE_URL = re.compile(r"https?://[\w.-]+\.wikipedia\.org/wiki[/?]")


def _is_article(fields: dict[str, Any]) -> bool:
    """Whether WikiExtractor's --json wrote the record, or Wikimedia for its Parquet files."""
    return fields.keys() - {"revid"} == _ARTICLE_FIELDS and bool(_ARTICLE_URL.match(str(fields["url"])))


def _depth(value: object) -> int:
    """Without recursion, which a deep value would exhaust."""
    depth, level = 0, [value]
    while level := [each for each in level if isinstance(each, dict | list)]:
        depth += 1
        level = [inner for each in level for inner in (each.values() if isinstance(each, dict) else each)]
    return depth


def _document(source: Source, unit: str, number: int, record: object) -> Document | None:
    """None for a record that lacks the text field."""
    if isinstance(record, str | None):
        return Document(number, record or "")
    where, wanted = f"{source.path}, {unit} {number}", source.text_field.casefold()
    if not isinstance(record, dict):
        raise InputError(f"{where}: expected text, or an object with the field {source.text_field!r}")
    fields = {name.strip().casefold(): value for name, value in record.items()}
    if wanted not in fields:
        return None
    if not isinstance(text := fields[wanted], str | None):
        raise _no_text(source, where, record)
    metadata = {
        name: float(value) if isinstance(value, Decimal) and unit == "item" else value
        for name, value in record.items()
        if name.strip().casefold() != wanted
    }
    title = str(fields.get("title") or "")
    return as_written(Document(number, text or "", metadata, title, is_wikipedia=_is_article(fields)), source)


def _no_text(source: Source, where: str, record: Any) -> InputError:
    return InputError(
        f"{where}: no text in a field {source.text_field!r}; set corpus.text_field. "
        f"The fields are {some_of(list(record))}"
    )


def _documents(source: Source, unit: str, records: Iterable[tuple[int, object]]) -> Iterator[Document]:
    """Some records may lack the text field, as a notice of deletion among tweets does. Not all may."""
    has_field, lacking, first_lack = False, 0, None
    for number, record in records:
        if document := _document(source, unit, number, record):
            has_field = True
            yield document
            continue
        source.skip(f"records without the field {source.text_field!r}", number)
        lacking += 1
        first_lack = first_lack or _no_text(source, f"{source.path}, {unit} {number}", record)
        if lacking == _PATIENCE and not has_field:
            break
    if first_lack and not has_field:
        raise first_lack


def _lines(source: Source) -> Iterator[tuple[int, object]]:
    for number, line in source.lines():
        if line.strip():
            try:
                record = json.loads(line)
            except RecursionError:
                raise limits.too_deep(source.place(number)) from None
            except ValueError as error:
                raise source.error(number, f"not JSON ({getattr(error, 'msg', error)})") from error
            if line.count("{") + line.count("[") > limits.DEEPEST and _depth(record) > limits.DEEPEST:
                raise limits.too_deep(source.place(number))
            yield number, record


def read_jsonl(source: Source) -> Iterator[Document]:
    return _documents(source, "line", _lines(source))


class _AsUtf8(Metered):
    """ijson reads only UTF-8 without a BOM."""

    def read(self, size: int = 0) -> Any:
        return super().read(size).encode()


def _events(source: Source, stream: _AsUtf8) -> Iterator[tuple[str, str, Any]]:
    """Those of `ijson.parse`, whose time grows with the square of the depth."""

    def checked() -> Iterator[tuple[str, Any]]:
        depth = 0
        for event, value in _IJSON.basic_parse(stream, multiple_values=True, buf_size=2**20):
            depth += event.startswith("start_") - event.startswith("end_")
            if depth > limits.DEEPEST:
                raise limits.too_deep(source.path)
            yield event, value

    return _IJSON.parse(checked())


def _place_of_records(source: Source) -> str:
    """ijson's name for them: `item` in an array, `data.item` in {"data": [...]}, "" if they stand alone."""
    wanted = source.text_field.casefold()
    with source.open() as text:
        for place, event, value in _events(source, _AsUtf8(text, source.path, "what precedes the records")):
            if not place and event == "start_array":
                return "item"
            if not place and event == "end_map":
                break
            if event == "map_key" and value.casefold() == wanted and (not place or place.endswith(".item")):
                return place
    return ""


def _items(source: Source) -> Iterator[tuple[int, object]]:
    number = 0
    try:
        place = _place_of_records(source)
        with source.open() as text:
            stream = _AsUtf8(text, source.path, "a record")
            for number, record in enumerate(_IJSON.items(_events(source, stream), place), 1):
                stream.end_unit()
                yield number, record
    except ijson.JSONError as error:
        cause = str(error).partition("\n")[0]
        raise InputError(
            f"{source.path} is not JSON after item {number}, or is cut short ({cause})"
        ) from error


def read_json(source: Source) -> Iterator[Document]:
    return _documents(source, "item", _items(source))


def _batches(file: pq.ParquetFile, place: int) -> Iterator[pa.RecordBatch]:
    """Of one row group. Long rows come a few at a time."""
    group = file.metadata.row_group(place)
    fitting = _BATCH_BYTES * group.num_rows // max(group.total_byte_size, 1)
    return file.iter_batches(min(max(fitting, 1), _BATCH_ROWS), row_groups=[place])


def _check_repeats(source: Source, file: pq.ParquetFile, place: int) -> None:
    """A value that many rows share is stored once, and unpacked for each of them."""
    room = max(limits.LARGEST_UNPACKED, limits.MOST_REPEATS * file.metadata.row_group(place).total_byte_size)
    for column in (column for batch in _batches(file, place) for column in batch.columns):
        room -= (column.dictionary_decode() if pa.types.is_dictionary(column.type) else column).nbytes
        if room < 0:
            raise InputError(
                f"{source.path}: its rows repeat long values, and unpack to over the limit of "
                f"{limits.MOST_REPEATS} times their stored size; take out the copies"
            )


def _parquet_rows(source: Source, file: pq.ParquetFile) -> Iterator[dict[str, Any]]:
    for place in range(file.num_row_groups):
        _check_repeats(source, file, place)
        for batch in _batches(file, place):
            yield from batch.to_pylist()


def read_parquet(source: Source) -> Iterator[Document]:
    try:
        with source.open_bytes() as stream:
            records = _parquet_rows(source, pq.ParquetFile(stream))
            yield from _documents(source, "row", enumerate(records, 1))
    except pa.ArrowException as error:
        raise InputError(f"{source.path} cannot be read: {error}") from error
