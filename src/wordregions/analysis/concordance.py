"""Every usage of a word as a keyword in its context, filtered and sorted."""

import logging
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from wordregions.analysis.collocates import WINDOW, has_near, words_around
from wordregions.analysis.metadata import Field, coded, column_named, field_of, metadata_names
from wordregions.analysis.periods import Ambiguous
from wordregions.corpus.dates import read_date
from wordregions.corpus.numbers import as_number
from wordregions.errors import InputError, some_of
from wordregions.induction.vectors import NOISE
from wordregions.model.lexicon import Lexicon
from wordregions.model.regions import Regions
from wordregions.model.word_senses import LABELS, WordSenses
from wordregions.spelling import fold
from wordregions.usages import COLUMNS, Occurrence, as_label, with_labels

SORTS = ("corpus", "left", "right", "typicality")
_SORTED_WORDS = 10  # of a context

log = logging.getLogger(__name__)


def typicality(word: WordSenses) -> np.ndarray:
    """Where each usage ranks in its sense by nearness to the sense's centre: 1 is the nearest, and the
    farthest is near 0. NaN for noise."""
    ranks, points = np.full(len(word.labels), np.nan), word.points
    for sense in np.setdiff1d(word.labels, [NOISE]):
        is_member = word.labels == sense
        distances = np.linalg.norm(points[is_member] - points[is_member].mean(axis=0), axis=1)
        ranks[is_member] = pd.Series(-distances).rank(method="max", pct=True)
    return ranks


def _lines(word: WordSenses) -> pa.Table:
    names = {sense["id"]: sense["name"] for sense in word.summary.senses.to_pylist()}
    keys = {sense["id"]: sense["key"] for sense in word.summary.senses.to_pylist()}
    table, occurrences = word.table(), word.lines
    added = {
        "sense_name": pa.array([names.get(sense, "") for sense in word.labels.tolist()], pa.string()),
        "typicality": pa.array(typicality(word)),
        "left": pa.array([text[:start] for text, start, _ in occurrences], pa.large_string()),
        "right": pa.array([text[end:] for text, _, end in occurrences], pa.large_string()),
        "key": pa.array(list(map(keys.get, word.labels.tolist())), pa.string()),
    }
    return with_labels(table, added, len(COLUMNS) + len(LABELS))


def _in_range(field: Field, wanted: str) -> np.ndarray | None:
    """For `1900..1949`, in which either end may be left out. None if `wanted` is no range."""
    first, dots, last = (part.strip() for part in wanted.partition(".."))
    if not (dots and (first or last)):
        return None
    if field.kind == "date" and all(read_date(end) for end in (first, last) if end):
        # ISO dates sort as text does, and `..1949` takes in all of that year.
        first, last = (str(read_date(end) or "") for end in (first, last))
        days = [str(each or "") for each in field.dates]
        return np.array([bool(day) and first <= day and day[: len(last)] <= last for day in days])
    low, high = as_number(first) if first else -np.inf, as_number(last) if last else np.inf
    return None if np.isnan([low, high]).any() else (low <= field.numbers) & (field.numbers <= high)


def _fitting(field: Field, wanted: str) -> np.ndarray:
    """A value that is spelt as wanted comes before one in another letter case, and before a range."""
    if wanted in field.values:
        return np.array([value == wanted for value in field.values])
    if (in_range := _in_range(field, wanted)) is None:
        return np.array([fold(value) == fold(wanted) for value in field.values], bool)
    if field.read_otherwise and np.any(in_range != _in_range(field.read_otherwise, wanted)):
        raise Ambiguous(f"{field.doubt}, so it is not known which lines lie in {wanted}")
    return in_range


def _meets(table: pa.Table, lexicon: Lexicon, name: str, wanted: Any) -> np.ndarray:
    """All the corpus's values of the field, and not only this word's, settle how its dates are read."""
    column = column_named(name, table.column_names)
    codes, values = coded(table[column])
    choices = list(wanted) if isinstance(wanted, Iterable) and not isinstance(wanted, str) else [wanted]
    has_range = any(".." in as_label(choice) for choice in choices) and any(values)
    known = (
        field_of(lexicon.usages, column).values
        if has_range and column in metadata_names(lexicon.usages)
        else []
    )
    field = Field(column, list(dict.fromkeys([*values, *filter(None, known)])), codes, pd.DataFrame(), {})
    fits = np.zeros(len(values), bool)
    for choice in map(as_label, choices):
        fits |= (found := _fitting(field, choice)[: len(values)])
        if not found.any():
            log.warning("No line has %s=%s; they have %s", name, choice, some_of(sorted(values), 12))
    return fits[codes]


def _chosen_senses(regions: Regions, word: str, sense: int | None) -> list[int]:
    stored = regions.headword(word)
    ids = regions.ids(word) + [NOISE] * (regions.key(word) == stored)
    if sense is not None and sense not in ids:
        listed = ", ".join(map(str, sorted(regions.ids(word))))
        raise InputError(f"{regions.key(word)} has no sense {sense!r}; it has {listed}")
    return ids if sense is None else [sense]


def _order(table: pa.Table, occurrences: list[Occurrence], sort: str, language: str) -> list[int]:
    """The left context is read from the keyword outward."""
    keys: list[Any] = list(range(len(table)))
    if sort == "typicality":
        keys = np.nan_to_num(-table["typicality"].to_numpy()).tolist()
    elif sort != "corpus":
        keys = [words_around(each, language, _SORTED_WORDS)[sort == "right"] for each in occurrences]
    return sorted(range(len(table)), key=keys.__getitem__)


def as_frame(lines: pa.Table) -> pd.DataFrame:
    """A missing key is None, as in `senses`."""
    return lines.to_pandas(integer_object_nulls=True).assign(
        key=pd.Series(lines["key"].to_pylist(), dtype=object)
    )


def concordance(
    lexicon: Lexicon,
    word: str,
    sense: int | None = None,
    where: Mapping[str, Any] | None = None,
    collocate: str | None = None,
    window: int = WINDOW,
    sort: str = "corpus",
) -> pd.DataFrame:
    """As `SenseModel.concordance`."""
    if sort not in SORTS:
        raise InputError(f"sort must be one of {', '.join(SORTS)}, not {sort!r}")
    if not isinstance(where, Mapping | None):
        raise InputError(f"where must map fields to values, such as {{'year': 1990}}, not {where!r}")
    regions = lexicon.regions
    own, language = lexicon[regions.headword(word)], regions.language
    table, occurrences = _lines(own), own.lines
    is_kept = np.isin(table["sense"].to_numpy(), _chosen_senses(regions, word, sense))
    for field, wanted in (where or {}).items():
        is_kept &= _meets(table, lexicon, field, wanted)
    if collocate is not None:
        near = fold(collocate, language)
        is_kept &= np.array([has_near(each, near, language, window) for each in occurrences], bool)
    rows = np.array([row for row in _order(table, occurrences, sort, language) if is_kept[row]], int)
    return as_frame(table.take(rows))
