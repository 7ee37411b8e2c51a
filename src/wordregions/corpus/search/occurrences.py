"""Find the occurrences of words among a corpus's sentences, and make usages of them.

The first pass keeps only numbers, and the second fetches the chosen sentences.
"""

import json
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from wordregions.corpus.documents import Token
from wordregions.corpus.metadata import field_named
from wordregions.corpus.search.census import Census
from wordregions.corpus.search.forms import MOST_SOUGHT, Screen, count_forms, with_punctuation
from wordregions.corpus.search.relations import relations_of
from wordregions.corpus.search.sampling import FOUND, Cap, first_of_each_word, year_group
from wordregions.corpus.search.spellings import Match
from wordregions.corpus.search.words import Matcher
from wordregions.corpus.sentences import (
    SOURCED,
    SentenceFile,
    count_sentences,
    metadata_of,
    read_sentences,
    used_only,
)
from wordregions.corpus.text.segmenters import segmenter
from wordregions.corpus.text.splitting import LONGEST_SENTENCE, offset_in_document
from wordregions.corpus.workers import in_order_of
from wordregions.files import hash64
from wordregions.progress import progress
from wordregions.queries import Matching
from wordregions.usages import RELATIONS, Origin, Usages, as_column, make_ids, with_metadata

_LONG_FIELD = 500  # bytes; the usages of a document share one copy of a longer text
REACH = 200  # characters that a usage keeps on each side, of text without punctuation
ROWS = pa.schema(
    [("word", pa.string()), ("start", pa.int32()), ("end", pa.int32()), *SOURCED, ("relations", pa.string())]
)


def _group(record: dict, name: str) -> int:
    """Documents without the field are a group too."""
    value = record.get(field_named(name, record))
    return 0 if value is None else hash64(value) % 2**32


def _ties(batch: pa.Table, found: np.ndarray) -> np.ndarray:
    """Mixed with the sentence's order, so that no year always wins the sentences that it shares."""
    metadata = batch["metadata"].combine_chunks()
    used, places = np.unique(np.asarray(metadata.indices)[found["row"]], return_inverse=True)
    hashes = np.array([hash64(record) for record in metadata.dictionary.take(used).to_pylist()], np.uint64)
    return pd.util.hash_array(hashes[places] ^ found["order"], categorize=False)


def _at_keyword(matches: list[Match], start: int, end: int) -> list[Match]:
    """A concordance's own word counts only as the keyword. In the context, it has a line of its own."""
    central = {match for match in matches if match.start < end and start < match.end}
    words = {match.word for match in central}
    return [match for match in matches if match in central or match.word not in words]


@dataclass
class _Search:
    """Finds the stored `words` in some sentences."""

    words: tuple[str, ...]
    language: str
    matching: Matching

    @cached_property
    def matcher(self) -> Matcher:
        return Matcher(self.words, self.language, self.matching)

    def __reduce__(self) -> tuple:
        return _workers_search, (self.words, self.language, self.matching)

    def __call__(self, sentences: pa.Table) -> tuple[np.ndarray, Counter[tuple[str, str]]]:
        """Rows of FOUND, and the count of each word with each of its forms."""
        ids, found, written = {word: id for id, word in enumerate(self.words)}, [], Counter[tuple[str, str]]()
        for order, text, annotation, keyword, row in zip(*sentences.to_pydict().values(), strict=True):
            is_read = annotation and self.matcher.reads_annotation
            tokens = [Token(*each) for each in json.loads(annotation)] if is_read else ()
            if matches := list(self.matcher.find(text, tokens)):
                matches = _at_keyword(matches, *keyword) if keyword else matches
                written.update((word, text[start:end]) for word, start, end in matches)
                wording = zlib.crc32(text.encode())
                found += [(ids[word], order, 0, *span, 0, row, wording, 0) for word, *span in matches]
        return np.array(found, FOUND), written


@cache
def _workers_search(words: tuple[str, ...], language: str, matching: Matching) -> _Search:
    """Another process keeps its matcher from one batch to the next, with all that it has looked up."""
    return _Search(words, language, matching)


@dataclass
class Finder:
    """Passes over sentences, and counts the stored `words` as it goes."""

    words: Sequence[str]
    language: str = "en"
    matching: Matching = field(default_factory=Matching)
    balance: str | None = None
    census: Census | None = None
    forms: pa.Table | None = None  # those of all the sentences, if they have been counted
    over_time: bool = False  # whether a sample is spread over the years, in place of `balance`
    cores: int | None = 1

    def __post_init__(self) -> None:
        self.counts = np.zeros(len(self.words), dtype=np.int64)
        self.written = Counter[tuple[str, str]]()  # each word with each of its forms, if there is a census
        self._search = _Search(tuple(self.words), self.language, self.matching)
        self._matcher = self._search.matcher

    @cached_property
    def _screen_of_all(self) -> Screen:
        assert self.forms is not None
        return Screen(self._matcher.telling(with_punctuation(self.forms)))

    def _worth_reading(self, batch: pa.Table) -> np.ndarray:
        """The rows that may hold a word. Each distinct form is judged once, and not each token."""
        is_annotated = np.asarray(batch["tokens"].is_valid()) & self._matcher.reads_annotation
        if is_annotated.all() or len(self.words) > MOST_SOUGHT or segmenter(self.language):
            return np.arange(len(batch))
        texts = batch["text"].combine_chunks()
        if self.forms is None:
            forms = with_punctuation(count_forms([texts], self.language))
            screen = Screen(self._matcher.telling(forms))
        else:
            screen = self._screen_of_all
        return np.flatnonzero(is_annotated | screen.passes(texts))

    def _task(self, batch: pa.Table) -> tuple[pa.Table, pa.Table]:
        """The batch, and those of its sentences that are worth reading, with their rows."""
        rows = self._worth_reading(batch)
        return batch, batch.select(["order", "text", "tokens", "keyword"]).take(rows).append_column(
            "row", [rows]
        )

    def _count(self, batch: pa.Table, found: np.ndarray) -> None:
        """Also fills in the ties and the groups."""
        self.counts += np.bincount(found["word"], minlength=len(self.words))
        found["tie"] = _ties(batch, found)
        if self.balance or self.census or self.over_time:
            records, places = metadata_of(batch)
            own = places[found["row"]]
            if self.over_time:
                years = [record.get(field_named("year", record)) for record in records]
                found["group"] = np.array(list(map(year_group, years)))[own]
            elif self.balance:
                found["group"] = np.array([_group(record, self.balance) for record in records])[own]
            if self.census:
                sizes = np.bincount(places, np.asarray(batch["words"]), len(records))
                self.census.add(records, sizes, zip(own, (self.words[i] for i in found["word"]), strict=True))

    def batches(self, sentences: SentenceFile, part: int = 0) -> Iterator[tuple[pa.Table, np.ndarray]]:
        """Each batch of sentences, and all that is found in it. Rows count within the batch."""
        batches = progress(read_sentences(sentences), "Finding the words", count_sentences([sentences]), len)
        for batch, (found, written) in in_order_of(self._search, map(self._task, batches), self.cores):
            found["part"] = part
            self.written.update(written if self.census else ())
            self._count(batch, found)
            yield batch, found

    def first(self, sentences: SentenceFile, cap: Cap, distinct: bool = False, part: int = 0) -> np.ndarray:
        """The first `cap` occurrences of each word in a corpus's `part`."""

        def numbered() -> Iterator[np.ndarray]:
            first_row = 0
            for batch, found in self.batches(sentences, part):
                found["row"] += first_row
                first_row += len(batch)
                yield found

        return first_of_each_word(numbered(), cap, distinct, self.over_time)


def _windows(sentence: pa.Table, found: np.ndarray, words: Sequence[str]) -> pa.Table:
    """Of a very long sentence, each occurrence keeps only the whole words around it."""
    [source], rows = sentence.select(SOURCED.names).to_pylist(), []
    text = source["text"]
    for word, start, end in found[["word", "start", "end"]].tolist():
        first, last = max(start - REACH, 0), end + REACH
        if first and (space := text.find(" ", first, start)) >= 0:
            first = space + 1
        if last < len(text) and (space := text.rfind(" ", end, last)) >= 0:
            last = space
        place = offset_in_document(source["anchors"], start) - (start - first)
        window = {"text": text[first:last], "start": start - first, "end": end - first, "anchors": [0, place]}
        rows.append(source | window | {"word": words[word]})
    return pa.Table.from_pylist(rows, ROWS)


def _relations(batch: pa.Table, found: np.ndarray) -> pa.Array:
    if batch["tokens"].null_count == len(batch):
        return pa.nulls(len(found), pa.string())
    texts, annotations = batch.select(["text", "tokens"]).take(found["row"]).to_pydict().values()
    spans = found["start"].tolist(), found["end"].tolist()
    return pa.array(map(relations_of, texts, *spans, annotations), pa.string())


def rows_in_batch(batch: pa.Table, found: np.ndarray, words: Sequence[str]) -> Iterator[pa.Table]:
    """The occurrences `found` in a batch of sentences, as tables of `ROWS`."""
    is_long = np.asarray(pc.utf8_length(batch["text"]))[found["row"]] > LONGEST_SENTENCE
    for row in np.unique(found["row"][is_long]):
        yield _windows(batch.slice(row, 1), found[found["row"] == row], words)
    if len(rows := found[~is_long]):
        *chosen, metadata = batch.select(SOURCED.names).take(rows["row"]).combine_chunks().columns
        columns = [pa.array(words, pa.string()).take(rows["word"]), rows["start"], rows["end"], *chosen]
        yield pa.table([*columns, used_only(metadata.chunk(0)), _relations(batch, rows)], schema=ROWS)


def with_sentences(found: np.ndarray, sentences: SentenceFile, words: Sequence[str]) -> Iterator[pa.Table]:
    """The occurrences `found` in one part, with their sentences and sources, as batches of `ROWS`."""
    found, first = np.sort(found, order=["row", "start", "end"]), 0
    places = found["row"].copy()
    for batch in read_sentences(sentences, *SOURCED.names, "tokens"):
        rows = found[slice(*places.searchsorted([first, first + len(batch)]))]
        rows["row"] -= first
        yield from rows_in_batch(batch, rows, words)
        first += len(batch)


def as_usages(rows: pa.Table, origin: Origin, seen: Counter[int] | None = None) -> Usages:
    """From a table of `ROWS`, in its order. A document is called `file:line`, or, in a list, by its place.

    `seen` is carried from one table of a corpus to the next, so that copies of a sentence get other ids.
    """
    frame = rows.select(["word", "text", "start", "end"]).to_pandas()
    files, numbers = rows["file"].to_pylist(), rows["number"].to_pylist()
    frame["document"] = [f"{file}:{n}" if file else n for file, n in zip(files, numbers, strict=True)]
    frame["offset"] = list(map(offset_in_document, rows["anchors"].to_pylist(), frame["start"]))
    frame["id"] = make_ids(frame["word"].tolist(), frame["text"].tolist(), frame["start"].tolist(), seen)
    codes, distinct = pd.factorize(rows["metadata"].to_pandas())
    records = list(map(json.loads, distinct))
    columns = {}
    for name in dict.fromkeys(name for record in records for name in record):
        values = as_column([record.get(name) for record in records])
        if pa.types.is_string(values.type) and values.nbytes > _LONG_FIELD * len(values):
            values = values.dictionary_encode()
        columns[name] = values.take(codes)
    if "relations" in rows.column_names and rows["relations"].null_count < len(rows):
        columns[RELATIONS] = rows["relations"]
    return Usages(with_metadata(Usages.from_frame(frame, origin).table, columns.items()), origin)


def in_corpus_order(rows: pa.Table) -> pa.Table:
    """Sorted by file, document and place, however the corpus was sharded."""
    keys = rows.select(["file", "number", "start", "end", "word"]).to_pandas().astype({"file": str})
    keys["end"] -= keys["start"]
    keys["start"] = list(map(offset_in_document, rows["anchors"].to_pylist(), keys["start"]))
    return rows.take(keys.sort_values(list(keys)).index.to_numpy())
