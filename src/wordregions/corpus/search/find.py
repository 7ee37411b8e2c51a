"""Find words in a corpus: in files, texts or a frame."""

import glob
import logging
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict
from itertools import repeat
from numbers import Integral
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from wordregions.corpus.documents import Document, line_document
from wordregions.corpus.paths import corpus_files
from wordregions.corpus.search.advice import advise
from wordregions.corpus.search.corpus import Corpus
from wordregions.corpus.search.word_lists import read_entries
from wordregions.corpus.sentences import Ordered, Reading, file_names, in_order, read_files
from wordregions.corpus.tally import Tally
from wordregions.corpus.text.segmenters import check_language
from wordregions.errors import InputError, some_of
from wordregions.files import StrPath, check_encoding
from wordregions.progress import showing
from wordregions.queries import TOP_HAS_NO_CASE, Matching
from wordregions.spelling import headword
from wordregions.usages import COLUMNS, Usages, as_column, free_name

_FILES_ONLY = (
    "metadata and name_pattern are for files; give texts their metadata as the columns of a DataFrame"
)

log = logging.getLogger(__name__)


def from_texts(
    texts: Iterable[Any], seed: int = 0, tally: Tally | None = None, records: Iterable[dict] | None = None
) -> Iterator[Ordered]:
    """`records` are the texts' metadata."""

    def documents() -> Iterator[Document]:
        for number, (text, record) in enumerate(zip(texts, records or repeat({}), strict=False)):
            if not isinstance(text, str) and pd.isna(text) is not True:
                raise InputError(
                    f"item {number} of the corpus is {type(text).__name__}, where text is expected"
                )
            if isinstance(text, str) and text.strip():
                yield line_document(number, text, record)
            elif tally:
                tally.skip("items without text", f"item {number}")

    return in_order(documents(), "", seed)


def _records(frame: pd.DataFrame) -> Iterator[dict]:
    """Each row's filled cells, for balancing and for the census."""
    for _, *cells in frame.itertuples(name=None):  # without its index, pandas 2 gives no rows for no columns
        yield {
            str(name): cell.item() if isinstance(cell, np.generic) else cell
            for name, cell in zip(frame.columns, cells, strict=True)
            if pd.api.types.is_scalar(cell) and not pd.isna(cell)
        }


def _text_column(frame: pd.DataFrame, wanted: str) -> Any:
    found = [name for name in frame.columns if str(name).strip().casefold() == str(wanted).casefold()]
    if len(found) != 1:
        raise InputError(
            f"the frame needs one column {wanted!r}, or text_column; it has {list(frame.columns)}"
        )
    return found[0]


def _with_rows_of(frame: pd.DataFrame, usages: Usages) -> Usages:
    """Documents take the frame's index as their ids, and its columns as their metadata."""
    table, rows = usages.table.select(list(COLUMNS)), frame.iloc[usages.table["document"].to_pylist()]
    table = table.set_column(table.column_names.index("document"), "document", as_column(rows.index.tolist()))
    for name, values in rows.items():
        table = table.append_column(free_name(str(name), table.column_names), as_column(values))
    return Usages(table, usages.origin)


def _names_files(text: str) -> bool:
    return len(text) < 256 and not {"\0", "\n"} & set(text) and any(glob.iglob(text))  # noqa: PTH207


def _documents(corpus: Any, seed: int, tally: Tally, **reading: Any) -> Iterator[Ordered]:
    items = [corpus] if isinstance(corpus, str | Path) or not isinstance(corpus, Iterable) else list(corpus)
    if isinstance(corpus, str) and (len(corpus) > 255 or "\0" in corpus):
        raise InputError("a single string is read as a path; put a text in a list")
    if isinstance(corpus, str) or (items and all(isinstance(item, Path) for item in items)):
        files = {file.resolve(): file for source in items for file in corpus_files(source)}
        table = reading["metadata"] and Path(reading["metadata"]).resolve()  # it may lie among the files
        files = {place: file for place, file in files.items() if place != table} or files
        return read_files(file_names(list(files.values())), seed, tally, **reading)
    if items and all(isinstance(item, str) and _names_files(item) for item in items):
        raise InputError("a list of strings is read as texts; give files as pathlib.Path")
    if reading["metadata"] or reading["name_pattern"]:
        raise InputError(_FILES_ONLY)
    return from_texts(items, seed, tally)


def find(
    corpus: Path | str | Iterable[Path] | Iterable[str] | pd.DataFrame,
    words: Iterable[str] | str | Path | None = None,
    language: str = "en",
    lemmas: bool = False,
    *,
    top: int | None = None,
    max_occurrences: int | None = None,
    case_sensitive: bool = False,
    balance: str | None = None,
    metadata: StrPath | None = None,
    name_pattern: str | None = None,
    format: str = "auto",
    text_column: str = "text",
    encoding: str = "utf-8",
    words_encoding: str | None = None,
    min_words: int | None = None,
    seed: int = 0,
    progress: bool = True,
) -> Usages:
    """The usages of `words` in `corpus`, each in its sentence, in the corpus's order.

    Parameters
    ----------
    corpus : a path (a file, folder or glob) or a list of `Path`s; a list of texts; or a DataFrame of texts
    words : words and phrases, or the `Path` of a word list. `run/VERB` is a lemma with its part of speech,
        `Jahr|Jahre` is either form, and `jahr*` is any word that starts so
    lemmas : whether a word stands for all its inflected forms
    top : also find this many of the commonest content words
    max_occurrences : keep a seeded uniform sample of this many distinct usages of each word; None keeps all
    case_sensitive : whether letter case must agree, so that `US` and `us` are two words
    balance : a metadata field, among whose values each word's sample is shared out equally
    metadata, name_pattern, format, text_column, encoding, words_encoding : as for `wordregions build`
    min_words : pass over shorter sentences; by default only in Wikipedia's formats, where it is 4

    Memory grows with the usages that are kept and with the vocabulary, and not with the corpus.
    """
    language, encoding = check_language(language), check_encoding(encoding)
    for name, number in (("top", top), ("max_occurrences", max_occurrences), ("min_words", min_words)):
        if number is not None and not (isinstance(number, Integral) and number >= 1):
            raise InputError(f"{name} must be a whole number from 1, not {number!r}")
    if isinstance(words, Path) or (isinstance(words, str) and Path(words).suffix and Path(words).is_file()):
        words = read_entries(words, check_encoding(words_encoding or encoding))
    words = [words] if isinstance(words, str) else list(() if words is None else words)
    if not (words or top) or not all(isinstance(word, str) and headword(word) for word in words):
        raise InputError(f"give some words, each as text, or `top`; found {words!r:.80}")
    matching, tally = Matching(bool(lemmas), bool(case_sensitive)), Tally()
    words = [matching.entry(word, language) for word in words]
    if top and case_sensitive:
        raise InputError(TOP_HAS_NO_CASE)

    if isinstance(corpus, pd.Series | Mapping):  # its index or its keys name the documents
        corpus = pd.Series(corpus, dtype=object).to_frame(text_column)
    frame = corpus if isinstance(corpus, pd.DataFrame) else None
    if frame is None:
        reading = Reading(format, text_column, encoding, metadata, name_pattern)
        documents = _documents(corpus, seed, tally, **asdict(reading))
    elif metadata or name_pattern:
        raise InputError(_FILES_ONLY)
    else:
        column = _text_column(frame, text_column)
        texts, frame = frame[column], frame.drop(columns=column)
        documents = from_texts(texts, seed, tally, _records(frame))
    with showing(progress), Corpus.of(documents, language, seed, min_words, tally) as sentences:
        tally.report()
        usages = sentences.find(words, max_occurrences, top, matching=matching, balance=balance)
    if absent := [word for word, count in usages.origin.frequencies.items() if not count]:
        log.warning("Absent from the corpus: %s", some_of(absent))
    advise(usages.origin, max_occurrences)
    return usages if frame is None else _with_rows_of(frame, usages)
