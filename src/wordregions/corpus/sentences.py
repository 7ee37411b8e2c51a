"""Split documents into sentences, and keep them in a Parquet file with their sources.

Each document and sentence gets a seeded 64-bit hash, its `order`. A sample is the items of lowest order, so
it depends neither on the number of shards nor on the order of the files.
"""

import json
import os
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import sentencex

from wordregions.corpus.markup import clean, strip_wikitext
from wordregions.corpus.readers import Document, read_documents
from wordregions.corpus.segmenters import TOKEN, primary, segmenter
from wordregions.errors import InputError
from wordregions.files import StrPath, hash64
from wordregions.progress import meter

SentenceFile = StrPath | IO[bytes]
REPEATED = pa.dictionary(pa.int32(), pa.string())
SCHEMA = pa.schema(
    {
        "order": pa.uint64(),
        "text": pa.string(),
        "anchors": pa.list_(pa.int64()),
        "file": REPEATED,
        "number": pa.int64(),
        "metadata": REPEATED,  # JSON
    }
)
BATCH = 10_000
LONGEST_LINE = (
    100_000  # characters; a longer one is read in stretches, each to a sentence's end if it has one
)
LONGEST_SENTENCE = 10_000  # a longer one is text without punctuation, and is cut into pieces at spaces
_LONGEST_GAP = 6000  # characters that cleaning may have removed between two words
_STRETCH = re.compile(r".{1,20000}(?:$|[.!?] |[。！？])|.{1,20000} |.{1,20000}")
_PIECE = re.compile(r".{1,200}(?:$| )|.{1,200}")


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


def read_files(names: dict[str, str], seed: int, **reading: Any) -> Iterator[Ordered]:
    """The documents of the files in `names`. `reading` are the options of `read_documents`."""
    with meter("Reading the corpus", sum(Path(path).stat().st_size for path in names)) as advance:
        for path, name in names.items():
            yield from in_order(read_documents(path, **reading, advance=advance), name, seed)


def sample_documents(orders: np.ndarray, size: int | None) -> dict[str, int]:
    """The `highest` of the documents' `orders` that belongs to a sample of `size`, and how many it holds."""
    if not len(orders):
        raise InputError("the corpus holds no text")
    highest = np.sort(orders)[:size][-1]
    return {"available": len(orders), "sampled": int((orders <= highest).sum()), "highest": int(highest)}


def _align(sentence: str, source: str, cursor: int) -> tuple[list[int], int]:
    """The anchors of a cleaned sentence that stands in `source` after `cursor`, and where it ends there.

    Anchors are pairs, laid end to end, of a place in the sentence and the same place in the source.
    """
    start = source.find(sentence, cursor, cursor + len(sentence) + 2)
    if start >= 0:
        return [0, start], start + len(sentence)
    anchors = [0, cursor]
    for token in filter(lambda token: token[0][0].isalnum(), TOKEN.finditer(sentence)):
        spellings = token[0], unicodedata.normalize("NFD", token[0])
        places = [source.find(spelling, cursor, cursor + _LONGEST_GAP) for spelling in spellings]
        place = min((each for each in places if each >= 0), default=None)
        if place is not None:
            if place - token.start() != anchors[-1] - anchors[-2]:
                anchors += [token.start(), place]
            cursor = place + len(token[0])
    return anchors, cursor


def offset_in_document(anchors: Sequence[int], start: int) -> int:
    """Where the character `start` of a sentence stands in its document."""
    last = 2 * (bisect_right(anchors[::2], start) - 1)
    return anchors[last + 1] + start - anchors[last]


def _cut(line: str, language: str) -> Iterator[str]:
    for stretch in _STRETCH.findall(line) if len(line) > LONGEST_LINE else [line]:
        for sentence in sentencex.segment(primary(language), clean(stretch)):
            pieces = _PIECE.findall(sentence) if len(sentence) > LONGEST_SENTENCE else [sentence]
            yield from filter(None, map(str.strip, pieces))


def split_sentences(
    document: Document, language: str = "en", min_words: int = 1
) -> Iterator[tuple[str, list[int]]]:
    """Each sentence and its anchors. None spans a line break; those under `min_words` words are dropped."""
    text = strip_wikitext(document.text) if document.is_wikitext else document.text
    segment, line_start = segmenter(language), document.indent
    for line, whole in zip(text.splitlines(), text.splitlines(keepends=True), strict=True):
        cursor = 0
        for sentence in _cut(line, language):
            anchors, cursor = _align(sentence, line, cursor)
            if len(segment(sentence) if segment else sentence.split(maxsplit=min_words)) >= min_words:
                anchors[1::2] = [line_start + place for place in anchors[1::2]]
                yield sentence, anchors
        line_start += len(whole)


def write_sentences(
    documents: Iterable[Ordered], out: SentenceFile, language: str = "en", min_words: int = 1
) -> None:
    def rows() -> Iterator[tuple]:
        for order, file, document in documents:
            metadata = json.dumps(document.metadata, default=str)
            for position, (text, anchors) in enumerate(split_sentences(document, language, min_words)):
                yield hash64(order, position), text, anchors, file, document.number, metadata

    stream = rows()
    with pq.ParquetWriter(out, SCHEMA) as writer:
        while batch := list(islice(stream, BATCH)):
            writer.write_table(pa.table(list(map(list, zip(*batch, strict=True))), schema=SCHEMA))


def count_sentences(files: Sequence[SentenceFile]) -> int:
    return sum(pq.read_metadata(file).num_rows for file in files)


def read_sentences(file: SentenceFile, *columns: str) -> Iterator[pa.Table]:
    """Batches with these columns, or with all."""
    with pq.ParquetFile(file) as table:
        for group in range(table.num_row_groups):
            yield table.read_row_group(group, list(columns) or None, use_threads=False)
