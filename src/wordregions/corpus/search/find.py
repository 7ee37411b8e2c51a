"""Find words in a corpus: in files, texts or a frame."""

import glob
import logging
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, replace
from itertools import repeat
from numbers import Integral
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from wordregions.corpus import limits
from wordregions.corpus.dating import with_year
from wordregions.corpus.documents import Document, line_document
from wordregions.corpus.formats.tables.kwic import kwic_columns, kwic_document
from wordregions.corpus.order import in_order
from wordregions.corpus.own_files import without_outputs
from wordregions.corpus.paths import corpus_files
from wordregions.corpus.reading import Reading, dated, file_names, read_files
from wordregions.corpus.search.advice import advise
from wordregions.corpus.search.corpus import Corpus
from wordregions.corpus.search.variants import report_forms
from wordregions.corpus.search.word_lists import read_entries
from wordregions.corpus.tally import Tally
from wordregions.corpus.text.segmenters import check_language
from wordregions.errors import InputError, some_of
from wordregions.files import StrPath, check_encoding
from wordregions.outputs import ours_among
from wordregions.progress import showing
from wordregions.queries import TOP_HAS_NO_CASE, Matching
from wordregions.spelling import headword
from wordregions.usages import COLUMNS, Usages, as_column, with_metadata

_OF_THE_YEAR = ("year", "year_as_written")
_FILES_ONLY = (
    "metadata and name_pattern are for files; give texts their metadata as the columns of a DataFrame"
)

log = logging.getLogger(__name__)


def _of_texts(texts: Iterable[Any], records: Iterable[dict], tally: Tally) -> Iterator[Document]:
    for number, (text, record) in enumerate(zip(texts, records, strict=False)):
        if not isinstance(text, str) and pd.isna(text) is not True:
            raise InputError(f"item {number} of the corpus is {type(text).__name__}, where text is expected")
        if not (isinstance(text, str) and text.strip()):
            tally.skip("items without text", f"item {number}")
        elif len(text) > limits.LONGEST_TEXT:
            raise limits.too_long(f"item {number} of the corpus", "the text")
        else:
            yield line_document(number, text, record)


def _of_frame(frame: pd.DataFrame, text_column: str, tally: Tally) -> tuple[Iterator[Document], pd.DataFrame]:
    """Its documents, and its columns of metadata. A concordance has its text in three columns."""
    if frame.shape[1] > limits.MOST_COLUMNS:
        raise limits.too_wide("the frame")
    names = [str(name).strip().casefold() for name in frame.columns]
    named = [place for place, name in enumerate(names) if name == str(text_column).casefold()]
    if (parts := kwic_columns(names)) and set(named) <= set(parts):
        lines = frame.iloc[:, parts].fillna("").astype(str).to_numpy().tolist()
        fields = frame.drop(columns=frame.columns[parts])
        return map(kwic_document, range(len(frame)), lines, _records(fields)), fields
    if len(named) != 1:
        raise InputError(
            f"the frame needs one column {text_column!r}, or text_column; it has {list(frame.columns)}"
        )
    fields = frame.drop(columns=frame.columns[named])
    return _of_texts(frame.iloc[:, named[0]], _records(fields), tally), fields


def _records(frame: pd.DataFrame) -> Iterator[dict]:
    """Each row's filled cells, for balancing and for the census. An empty year keeps its column's name."""
    years = dict.fromkeys(str(name) for name in frame.columns if str(name).lower() == "year")
    for _, *cells in frame.itertuples(name=None):  # without its index, pandas 2 gives no rows for no columns
        yield years | {
            str(name): cell.item() if isinstance(cell, np.generic) else cell
            for name, cell in zip(frame.columns, cells, strict=True)
            if pd.api.types.is_scalar(cell) and not pd.isna(cell)
        }


def _with_rows_of(frame: pd.DataFrame, usages: Usages) -> Usages:
    """Documents take the frame's index as their ids, and its columns as their metadata."""
    table, rows = usages.table.select(list(COLUMNS)), frame.iloc[usages.table["document"].to_pylist()]
    table = table.set_column(table.column_names.index("document"), "document", as_column(rows.index.tolist()))
    columns = [(str(name), as_column(values)) for name, values in rows.items()]
    dated_rows = [with_year(record)[0] for record in _records(rows)]
    for name in dict.fromkeys(name for row in dated_rows for name in row if name.lower() in _OF_THE_YEAR):
        values = [row.get(name) for row in dated_rows]
        if name not in rows or rows[name].hasnans or rows[name].tolist() != values:
            columns = list((dict(columns) | {name: as_column(values)}).items())
    return Usages(with_metadata(table, columns), usages.origin)


def _names_files(text: str) -> bool:
    return len(text) < 256 and not {"\0", "\n"} & set(text) and any(glob.iglob(text))  # noqa: PTH207


def _files_or_texts(corpus: Any, table: StrPath | None) -> tuple[list[Path], list]:
    """One of the two is empty. The `table` of metadata may lie among the files, and is left out."""
    items = [corpus] if isinstance(corpus, str | Path) or not isinstance(corpus, Iterable) else list(corpus)
    if isinstance(corpus, str) and (len(corpus) > 255 or "\0" in corpus):
        raise InputError("a single string is read as a path; put a text in a list")
    if isinstance(corpus, str) or (items and all(isinstance(item, Path) for item in items)):
        files = {file.resolve(): file for source in items for file in corpus_files(source)}
        others = [file for place, file in files.items() if not table or place != Path(table).resolve()]
        return without_outputs(others or list(files.values())), []
    if items and all(isinstance(item, str) and _names_files(item) for item in items):
        raise InputError("a list of strings is read as texts; give files as pathlib.Path")
    return [], items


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
    metadata_encoding: str | None = None,
    min_words: int | None = None,
    seed: int = 0,
    cores: int | None = None,
    progress: bool = True,
) -> Usages:
    """The usages of `words` in `corpus`, each in its sentence, in the corpus's order.

    Parameters
    ----------
    corpus
        A path (a file, folder or glob) or a list of `Path`s; a list of texts; or a DataFrame of texts.
    words
        Words and phrases, or the `Path` of a word list. `run/VERB` is a lemma with its part of speech,
        `Jahr|Jahre` is either form, and `jahr*` is any word that starts so.
    lemmas
        Whether a word stands for all its inflected forms.
    top
        Also find this many of the commonest content words.
    max_occurrences
        Keep a seeded uniform sample of this many distinct usages of each word; None keeps all.
    case_sensitive
        Whether letter case must agree, so that `US` and `us` are two words.
    balance
        A metadata field, among whose values each word's sample is shared out equally.
    metadata, name_pattern, format, text_column, encoding, words_encoding, metadata_encoding
        As for `build`.
    min_words
        Pass over shorter sentences; by default only in Wikipedia's formats, where it is 4.
    cores
        On which a large corpus is cut and searched; by default all.

    Notes
    -----
    Memory grows with the usages that are kept and with the vocabulary, and not with the corpus.
    """
    language, encoding = check_language(language), check_encoding(encoding)
    for name, number in (
        ("top", top),
        ("max_occurrences", max_occurrences),
        ("min_words", min_words),
        ("cores", cores),
    ):
        if number is not None and not (isinstance(number, Integral) and number >= 1):
            raise InputError(f"{name} must be a whole number from 1, not {number!r}")
    inputs = [metadata] if metadata else []
    if isinstance(words, Path) or (isinstance(words, str) and Path(words).suffix and Path(words).is_file()):
        inputs.append(words)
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
    files, texts = ([], []) if isinstance(corpus, pd.DataFrame) else _files_or_texts(corpus, metadata)
    frame = None
    if files:
        table_encoding = metadata_encoding and check_encoding(metadata_encoding)
        reading = Reading(format, text_column, encoding, metadata, name_pattern, table_encoding)
        documents = read_files(file_names(files), seed, tally, **asdict(reading))
    elif metadata or name_pattern:
        raise InputError(_FILES_ONLY)
    else:
        given = _of_texts(texts, repeat({}), tally)
        if isinstance(corpus, pd.DataFrame):
            given, frame = _of_frame(corpus, text_column, tally)
        documents = in_order(dated(((each, {}) for each in given), "", tally), "", seed)
    with showing(progress), Corpus.of(documents, language, seed, min_words, tally, cores) as sentences:
        tally.report()
        usages = sentences.find(words, max_occurrences, top, matching=matching, balance=balance)
        report_forms(usages.origin, sentences.counts)
    usages = Usages(usages.table, replace(usages.origin, sources=ours_among([*files, *inputs])))
    if absent := [word for word, count in usages.origin.frequencies.items() if not count]:
        log.warning("Absent from the corpus: %s", some_of(absent))
    advise(usages.origin, max_occurrences)
    return usages if frame is None else _with_rows_of(frame, usages)
