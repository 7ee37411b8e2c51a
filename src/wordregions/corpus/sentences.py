"""Keep a corpus's sentences in a Parquet file, with their sources."""

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import IO

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from wordregions.corpus import limits
from wordregions.corpus.order import Ordered
from wordregions.corpus.search.forms import running_words
from wordregions.corpus.tally import Tally
from wordregions.corpus.text.splitting import split_sentences
from wordregions.corpus.workers import in_order_of
from wordregions.files import StrPath

SentenceFile = StrPath | IO[bytes]
REPEATED = pa.dictionary(pa.int32(), pa.string())
SOURCED = pa.schema(
    {
        "order": pa.uint64(),
        "text": pa.string(),
        "anchors": pa.list_(pa.int64()),
        "file": REPEATED,
        "number": pa.int64(),
        "metadata": REPEATED,  # JSON
    }
)
# The tokens are JSON. A concordance's line has the start and end of its keyword.
SCHEMA = pa.schema(
    [*SOURCED, ("words", pa.int32()), ("tokens", pa.string()), ("keyword", pa.list_(pa.int32()))]
)
BATCH = 10_000
PORTION = 1_000_000  # characters
_QUICK_PARQUET = {
    "compression": "lz4",
    "use_dictionary": ["file", "number", "metadata"],
    "write_statistics": False,
}
_as_json = json.JSONEncoder(default=str).encode


class _Waiting:
    """Sentences that have yet to be written. What those of a document share is held once."""

    def __init__(self) -> None:
        self.sentences: list[tuple[str, list[int]]] = []
        self._documents: list[tuple] = []
        self._sizes: list[int] = []
        self._orders: list[bytes] = []

    def add(self, ordered: Ordered, sentences: Sequence[tuple[str, list[int]]], first: int) -> None:
        """Some sentences of a document, from its `first` on."""
        file, document = ordered.file, ordered.document
        annotation = json.dumps(document.tokens) if document.tokens else None
        self._documents.append(
            (file, document.number, _as_json(document.metadata), annotation, document.keyword)
        )
        self._sizes.append(len(sentences))
        self._orders.append(ordered.sentence_orders([text for text, _ in sentences], first))
        self.sentences += sentences

    def table(self, language: str) -> pa.Table:
        texts, anchors = zip(*self.sentences, strict=True)
        orders = np.frombuffer(b"".join(self._orders), ">u8").astype(np.uint64)
        columns = {"order": orders, "text": pa.array(texts, pa.string()), "anchors": anchors}
        columns["words"] = running_words(columns["text"], language)
        owners = np.repeat(np.arange(len(self._sizes)), self._sizes)
        shared = zip(*self._documents, strict=True)
        for name, values in zip(("file", "number", "metadata", "tokens", "keyword"), shared, strict=True):
            columns[name] = pa.array(values, SCHEMA.field(name).type).take(owners)
        return pa.table(columns, schema=SCHEMA)


def _portions(documents: Iterable[Ordered], tally: Tally) -> Iterator[list[Ordered]]:
    """The documents, counted, in lists that one worker cuts at a time."""
    last_file, last_number, portion, characters = "", None, list[Ordered](), 0
    fields: set[str] = set()
    for ordered in documents:
        file, document = ordered.file, ordered.document
        fields.update(document.metadata)
        if len(fields) > limits.MOST_COLUMNS:
            raise limits.too_wide(f"{file or 'item'}:{document.number}, with the documents before it")
        if file != last_file:
            tally.read["file"] += 1
        tally.read["document"] += (file, document.number) != (last_file, last_number)
        last_file, last_number = file, document.number
        portion.append(ordered)
        characters += len(document.text)
        if characters >= PORTION or len(portion) >= BATCH:
            yield portion
            portion, characters = [], 0
    yield portion


def _cut(language: str, min_words: int | None, portion: list[Ordered]) -> tuple[list[pa.Table], Tally]:
    """The documents' sentences, and what was skipped among them."""
    tables, waiting, tally = [], _Waiting(), Tally()
    for ordered in portion:
        sentences, done = list(split_sentences(ordered.document, language, min_words, tally)), 0
        while fitting := sentences[done : done + BATCH - len(waiting.sentences)]:
            waiting.add(ordered, fitting, done)
            done += len(fitting)
            if len(waiting.sentences) == BATCH:
                tables.append(waiting.table(language))
                waiting = _Waiting()
    return [*tables, waiting.table(language)] if waiting.sentences else tables, tally


def _with_own_values(table: pa.Table) -> pa.Table:
    """In one piece, and without the files and metadata of the rows that it was cut from."""
    columns = dict(zip(table.column_names, table.combine_chunks().columns, strict=True))
    for name in ("file", "metadata"):
        columns[name] = used_only(columns[name].chunk(0))
    return pa.table(columns, schema=SCHEMA)


def used_only(column: pa.DictionaryArray) -> pa.DictionaryArray:
    """So that a few rows do not hold on to their whole batch's metadata."""
    used, codes = np.unique(column.indices, return_inverse=True)
    return pa.DictionaryArray.from_arrays(codes.astype(np.int32), column.dictionary.take(used))


def in_batches(tables: Iterable[pa.Table]) -> Iterator[pa.Table]:
    """The same sentences, BATCH at a time."""
    pieces, room = list[pa.Table](), BATCH
    for table in tables:
        while len(table) >= room:
            yield _with_own_values(pa.concat_tables([*pieces, table[:room]]))
            pieces, table, room = [], table[room:], BATCH
        pieces.append(table)
        room -= len(table)
    if room < BATCH:
        yield _with_own_values(pa.concat_tables(pieces))


def write_sentences(
    documents: Iterable[Ordered],
    out: SentenceFile,
    language: str = "en",
    min_words: int | None = 1,
    tally: Tally | None = None,
    cores: int | None = 1,
) -> None:
    """The file keeps the `tally`, which the reader of the `documents` may be filling."""
    tally = tally or Tally()

    def tables() -> Iterator[pa.Table]:
        tasks = ((None, portion) for portion in _portions(documents, tally))
        for _, (cut, skipped) in in_order_of(partial(_cut, language, min_words), tasks, cores):
            tally.add(vars(skipped))
            yield from cut

    with pq.ParquetWriter(out, SCHEMA, **_QUICK_PARQUET) as writer:
        for batch in in_batches(tables()):
            tally.read["sentence"] += len(batch)
            tally.read["word"] += int(np.sum(batch["words"].to_numpy()))
            writer.write_table(batch)
        writer.add_key_value_metadata({"tally": json.dumps(vars(tally))})


def read_tally(files: Iterable[SentenceFile]) -> Tally:
    return Tally.total(json.loads(pq.read_metadata(file).metadata[b"tally"]) for file in files)


def count_sentences(files: Sequence[SentenceFile]) -> int:
    return sum(pq.read_metadata(file).num_rows for file in files)


def read_sentences(file: SentenceFile, *columns: str) -> Iterator[pa.Table]:
    """Batches with these columns, or with all."""
    with pq.ParquetFile(file) as table:
        for group in range(table.num_row_groups):
            yield table.read_row_group(group, list(columns) or None, use_threads=False)


def metadata_of(batch: pa.Table) -> tuple[list[dict], np.ndarray]:
    """The distinct records of a batch's metadata, and each sentence's place among them."""
    column = batch["metadata"].combine_chunks()
    return json.loads(f"[{','.join(column.dictionary.to_pylist())}]"), np.asarray(column.indices)
