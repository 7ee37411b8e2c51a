"""Read a corpus's files, and keep their sentences in a Parquet file with their sources.

Each document and sentence gets a seeded 64-bit hash, its `order`. A sample is the items of lowest order, so
it depends neither on the number of shards nor on the order of the files.
"""

import json
import os
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from wordregions.corpus.documents import Document
from wordregions.corpus.formats.readers import read_documents
from wordregions.corpus.metadata import MetadataTable, NamePattern, joined
from wordregions.corpus.search.forms import running_words
from wordregions.corpus.tally import Tally
from wordregions.corpus.text.splitting import split_sentences
from wordregions.errors import InputError
from wordregions.files import StrPath, hash64
from wordregions.progress import meter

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
SCHEMA = pa.schema([*SOURCED, ("words", pa.int32()), ("tokens", pa.string())])  # the tokens are JSON
BATCH = 10_000
_QUICK_PARQUET = {
    "compression": "lz4",
    "use_dictionary": ["file", "number", "metadata"],
    "write_statistics": False,
}
_as_json = json.JSONEncoder(default=str).encode


class Ordered(NamedTuple):
    order: int
    file: str
    document: Document


def in_order(documents: Iterable[Document], file: str, seed: int) -> Iterator[Ordered]:
    for position, document in enumerate(documents):
        # Without a title, the position keeps repeated lines from being drawn all together.
        title, text = (unicodedata.normalize("NFC", part) for part in (document.title, document.text))
        yield Ordered(hash64(seed, title or position, text), file, document)


def file_names(files: Sequence[StrPath]) -> dict[str, str]:
    """What usages call each file: its path from the folder that holds them all."""
    root = os.path.commonpath([Path(path).absolute().parent for path in files])
    return {str(path): os.path.relpath(path, root).encode(errors="replace").decode() for path in files}


@dataclass(frozen=True)
class Reading:
    """How files are read. config.yaml explains each option, under `corpus`."""

    format: str = "auto"
    text_field: str = "text"
    encoding: str = "utf-8"
    metadata: StrPath | None = None
    name_pattern: str | None = None

    @cached_property
    def _pattern(self) -> NamePattern | None:
        return None if self.name_pattern is None else NamePattern(self.name_pattern)

    @cached_property
    def _table(self) -> MetadataTable | None:
        return None if self.metadata is None else MetadataTable(self.metadata, self.encoding)

    def with_metadata(self, documents: Iterable[Document], path: str, tally: Tally) -> Iterator[Document]:
        pattern, table, last = self._pattern, self._table, None
        if not (pattern or table):
            yield from documents
            return
        of_name: dict[str, Any] = {}
        of_file = table.of_file(path) if table else {}
        for document in documents:
            of_name = of_name or (
                pattern.of(path) if pattern else {}
            )  # a file without text needs no fitting name
            fields = joined(document.metadata, of_name)
            row = (table and table.of_document(fields)) or of_file
            if table and row is None and document.number != last:
                tally.skip(NO_ROW, f"{Path(path).name}:{document.number}")
            last = document.number
            yield document._replace(metadata=joined(fields, row or {}))


NO_ROW = "the metadata of documents for which the table has no row"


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
            yield from in_order(reading.with_metadata(documents, path, tally), name, seed)


def sample_documents(orders: np.ndarray, size: int | None) -> dict[str, int]:
    """The `highest` of the documents' `orders` that belongs to a sample of `size`, and how many it holds."""
    if not len(orders):
        raise InputError("the corpus holds no text")
    highest = np.sort(orders)[:size][-1]
    return {"available": len(orders), "sampled": int((orders <= highest).sum()), "highest": int(highest)}


class _Waiting:
    """Sentences that have yet to be written. What those of a document share is held once."""

    def __init__(self) -> None:
        self.sentences: list[tuple[str, list[int]]] = []
        self._documents: list[tuple[str, int, str, str | None]] = []
        self._sizes: list[int] = []
        self._orders: list[bytes] = []

    def add(self, ordered: Ordered, sentences: Sequence[tuple[str, list[int]]], first: int) -> None:
        """Some sentences of a document, from its `first` on."""
        order, file, document = ordered
        annotation = json.dumps(document.tokens) if document.tokens else None
        self._documents.append((file, document.number, _as_json(document.metadata), annotation))
        self._sizes.append(len(sentences))
        self._orders.append(_sentence_orders(order, range(first, first + len(sentences))))
        self.sentences += sentences

    def table(self, language: str) -> pa.Table:
        texts, anchors = zip(*self.sentences, strict=True)
        orders = np.frombuffer(b"".join(self._orders), ">u8").astype(np.uint64)
        columns = {"order": orders, "text": pa.array(texts, pa.string()), "anchors": anchors}
        columns["words"] = running_words(columns["text"], language)
        owners = np.repeat(np.arange(len(self._sizes)), self._sizes)
        shared = zip(*self._documents, strict=True)
        for name, values in zip(("file", "number", "metadata", "tokens"), shared, strict=True):
            columns[name] = pa.array(values, SCHEMA.field(name).type).take(owners)
        return pa.table(columns, schema=SCHEMA)


def _sentence_orders(order: int, positions: range) -> bytes:
    """`hash64(order, position)` for each, as big-endian numbers."""
    of_document, digests = blake2b(b"%d\x1f" % order, digest_size=8), []
    for position in positions:
        of_sentence = of_document.copy()
        of_sentence.update(b"%d" % position)
        digests.append(of_sentence.digest())
    return b"".join(digests)


def _batches(
    documents: Iterable[Ordered], language: str, min_words: int | None, tally: Tally
) -> Iterator[pa.Table]:
    last_file, last_number, waiting = "", None, _Waiting()
    for ordered in documents:
        _, file, document = ordered
        if file != last_file:
            tally.read["file"] += 1
        tally.read["document"] += (file, document.number) != (last_file, last_number)
        last_file, last_number = file, document.number
        sentences, done = list(split_sentences(document, language, min_words, tally)), 0
        while fitting := sentences[done : done + BATCH - len(waiting.sentences)]:
            waiting.add(ordered, fitting, done)
            done += len(fitting)
            if len(waiting.sentences) == BATCH:
                yield waiting.table(language)
                waiting = _Waiting()
    if waiting.sentences:
        yield waiting.table(language)


def write_sentences(
    documents: Iterable[Ordered],
    out: SentenceFile,
    language: str = "en",
    min_words: int | None = 1,
    tally: Tally | None = None,
) -> None:
    """The file keeps the `tally`, which the reader of the `documents` may be filling."""
    tally = tally or Tally()
    with pq.ParquetWriter(out, SCHEMA, **_QUICK_PARQUET) as writer:
        for batch in _batches(documents, language, min_words, tally):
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
