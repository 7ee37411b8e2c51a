"""Group the values of a field into periods. A category, such as a genre, counts as a period too."""

import logging
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from wordregions.analysis.metadata import (
    MISSING,
    Field,
    coded,
    field_of,
    metadata_names,
)
from wordregions.corpus.dates import read_date
from wordregions.corpus.numbers import as_number
from wordregions.errors import InputError, some_of
from wordregions.usages import Usages, as_label

# A width, cut points, `month`, `day`, some categories in their order, or None for a period for each value.
Bins = float | str | Iterable[Any] | None
FEW_PERIODS = 12  # the most that default bins give
MOST_CATEGORIES = 50  # of a field that is offered for grouping

# Each value's rank among the periods, or NaN to leave it out; and the label of a rank.
_Binned = tuple[np.ndarray, Callable[[float], Any]]

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Periods:
    field: Field
    labels: list[Any]  # of the periods that the corpus has, in order
    places: np.ndarray  # of each on an axis; NaN for one that has no place in an order
    of_value: np.ndarray  # the period of each of the field's values, or MISSING

    @cached_property
    def codes(self) -> np.ndarray:
        """Each usage's period, or MISSING."""
        return np.append(self.of_value, MISSING)[self.field.codes]

    @property
    def is_ordered(self) -> bool:
        return bool(np.isfinite(self.places).any())

    def corpus_counts(self, word: str) -> np.ndarray | None:
        """As `Field.corpus_counts`, for each period."""
        counts, is_kept = self.field.corpus_counts(word), self.of_value != MISSING
        if counts is None:
            return None
        return np.bincount(self.of_value[is_kept], counts[is_kept], len(self.labels))


def _shown(number: float) -> str:
    return f"{number:.15g}"


def _day(ordinal: float) -> str:
    return date.fromordinal(int(ordinal)).isoformat()


def as_day(text: str) -> float:
    """The ordinal of a date that the user has typed, or NaN."""
    found = read_date(text)
    return found.ordinal if found else np.nan


def _range(first: str, last: str) -> str:
    return first if first == last else f"{first} to {last}" if "-" in first + last else f"{first}–{last}"


def _span(start: float, end: float, is_whole: bool) -> str:
    """From `start` up to `end`, which is not included."""
    if is_whole:
        return _range(_shown(start), _shown(end - 1))
    return f"{start:.12g} to <{end:.12g}"


def _are_whole(*arrays: Any) -> bool:
    return all((np.nan_to_num(array) % 1 == 0).all() for array in arrays)


def _months(days: np.ndarray) -> np.ndarray:
    """Since the year 0."""
    dates = (date.fromordinal(int(day)) if np.isfinite(day) else None for day in days)
    return np.array([each.year * 12 + each.month - 1 if each else np.nan for each in dates])


def _numbers(field: Field) -> np.ndarray:
    """Dates count as their years."""
    return _months(field.days) // 12 if field.kind == "date" else field.numbers


def _by_width(numbers: np.ndarray, width: float) -> _Binned:
    ranks = np.floor(np.round(numbers / width, 9))  # 0.3 / 0.1 is just under 3
    is_whole = _are_whole(numbers, width)
    return ranks, lambda rank: _span(rank * width, (rank + 1) * width, is_whole)


def _by_cuts(numbers: np.ndarray, cuts: np.ndarray, show: Callable[[float], str] = _shown) -> _Binned:
    """A cut point starts a period. The outer periods end where the corpus does."""
    ranks = np.where(np.isnan(numbers), np.nan, np.searchsorted(cuts, numbers, side="right"))
    is_whole, edges = _are_whole(numbers, cuts), [np.nanmin(numbers), *cuts]

    def label(rank: float) -> str:
        start = edges[int(rank)]
        if rank == len(cuts):
            return _range(show(start), show(np.nanmax(numbers)))
        end = cuts[int(rank)]
        return _range(show(start), show(end - 1)) if is_whole else _span(start, end, False)

    return ranks, label


def _has_month(text: str) -> bool:
    return bool((found := read_date(text)) and found.month)


def _ordered(field: Field, bins: str | tuple[str, ...]) -> _Binned:
    is_date = field.kind == "date"
    if is_date and bins == "day":
        return field.days, _day
    if is_date and bins == "month":
        return _months(field.days), lambda month: f"{month // 12:04.0f}-{month % 12 + 1:02.0f}"
    if isinstance(bins, str):
        width, numbers = np.nan if is_date and _has_month(bins) else as_number(bins), _numbers(field)
        if 0 < np.nanmin(numbers) < width <= np.nanmax(numbers) < 2 * width:  # `1900` parts just two periods
            return _by_cuts(numbers, np.array([width]))
        if width > 0 and (not is_date or width.is_integer()):
            return _by_width(numbers, width)
        if not (is_date and _has_month(bins)):
            widths = "a whole number of years, month, day" if is_date else "a width above 0"
            raise InputError(f"the bins of {field.name} must be {widths}, or cut points; not {bins!r}")
    texts = [bins] if isinstance(bins, str) else bins
    by_day = is_date and any(map(_has_month, texts))
    cuts = np.array(list(map(as_day if by_day else as_number, texts)))
    if np.isnan(cuts).any() or any(first >= second for first, second in pairwise(cuts)):
        kinds = "years or ISO dates" if is_date else "numbers"
        raise InputError(f"the cut points of {field.name} must be rising {kinds}, not {', '.join(texts)}")
    return _by_cuts(field.days, cuts, _day) if by_day else _by_cuts(_numbers(field), cuts)


def _listed(field: Field, bins: str | tuple[str, ...]) -> _Binned:
    lacking = [] if isinstance(bins, str) else sorted(set(bins) - set(field.values))
    may_be_unnamed = bool(field.unnamed) and len(lacking) < len(bins)
    if isinstance(bins, str) or len(set(bins)) < len(bins) or (lacking and not may_be_unnamed):
        raise InputError(
            f"{field.name} holds neither numbers nor dates with their years, so its bins can only be a "
            f"list of its values, each once: {some_of(field.values, 12)}"
        )
    if lacking:
        log.warning("No line has %s as its %s.", some_of(lacking, 5), field.name)
    ranks = np.array([bins.index(value) if value in bins else np.nan for value in field.values])
    return ranks, lambda rank: bins[int(rank)]


def _each_value(field: Field) -> Periods:
    """A day or a month is one period, however it is written."""
    dates = field.dates if field.kind == "date" else [None] * len(field.values)
    names = [
        str(each) if each and each.month else value for value, each in zip(field.values, dates, strict=True)
    ]
    periods: dict[str, int] = {}
    firsts: list[int] = []  # the code of each period's first value
    for code in field.order:
        if names[code] not in periods:
            periods[names[code]] = len(firsts)
            firsts.append(code)
    labels: list[Any] = list(periods)
    if field.kind == "number" and labels == list(map(as_label, field.numbers[firsts])):
        labels = field.numbers[firsts].astype(int if _are_whole(field.numbers) else float).tolist()
    return Periods(field, labels, field.places[firsts], np.array([periods[name] for name in names]))


def _periods(field: Field, bins: str | tuple[str, ...] | None) -> Periods:
    if bins is None:
        return _each_value(field)
    ranks, label = _listed(field, bins) if field.kind == "category" else _ordered(field, bins)
    places = np.unique(ranks[np.isfinite(ranks)])
    of_value = np.where(np.isfinite(ranks), np.searchsorted(places, ranks), MISSING)
    return Periods(field, list(map(label, places)), places, of_value)


class Ambiguous(InputError):
    """A field's values can be read in two ways, which give other periods."""


@lru_cache(16)
def _group(usages: Usages, by: str, bins: str | tuple[str, ...] | None) -> Periods:
    field = field_of(usages, by)
    periods = _periods(field, bins)
    if not (other := field.read_otherwise):
        return periods
    otherwise = _periods(other, bins)
    if periods.of_value.tolist() != otherwise.of_value.tolist() or (
        bins and periods.labels != otherwise.labels
    ):
        remedy = (
            "group by year, or write the dates as 2000-02-03" if field.kind == "date" else "write 1.5 or 1500"
        )
        raise Ambiguous(f"{field.doubt}, and no other value settles it; {remedy}")
    if bins is None:  # the order is sure, but the values are not, so they stay as they are written
        written = dict(zip(periods.of_value.tolist(), field.values, strict=True))
        return replace(periods, labels=[written[period] for period in range(len(written))])
    return periods


def group(usages: Usages, by: str, bins: Bins = None) -> Periods:
    """Text with commas is a list, as on the command line."""
    if isinstance(bins, str) and "," in bins:
        bins = bins.split(",")
    if isinstance(bins, str) or not isinstance(bins, Iterable):
        return _group(usages, by, None if bins is None else as_label(bins))
    if not (listed := tuple(filter(None, map(as_label, bins)))):
        raise InputError("the list of bins is empty")
    return _group(usages, by, listed)


def periods(usages: Usages, by: str, bins: Bins = None) -> pd.Categorical:
    """Each usage's period, or NaN. The categories are all the periods of the corpus, in order."""
    grouped = group(usages, by, bins)
    return pd.Categorical.from_codes(grouped.codes, pd.Index(grouped.labels), ordered=True)


def default_bins(field: Field) -> float | str | None:
    """None for categories and for a few values. Otherwise, the least round width that gives few periods."""
    if field.kind == "category" or len(field.values) <= FEW_PERIODS:
        return None
    if field.kind == "date":
        for unit, ranks in (("day", field.days), ("month", _months(field.days))):
            if np.nanmax(ranks) - np.nanmin(ranks) < 2 * FEW_PERIODS:
                return unit
    numbers = _numbers(field)
    widths = (step * 10.0**power for power in range(-9, 120) for step in (1, 2, 2.5, 5))
    suited = (width for width in widths if width.is_integer() or not _are_whole(numbers))
    width = next(
        each for each in suited if np.nanmax(numbers) // each - np.nanmin(numbers) // each < FEW_PERIODS
    )
    return int(width) if width.is_integer() else float(_shown(width))


def grouped_for_ranking(usages: Usages, by: str, bins: Bins = None) -> Periods:
    """As `group`, with the default bins where none are given."""
    return group(usages, by, default_bins(field_of(usages, by)) if bins is None else bins)


def fields(usages: Usages) -> dict[str, float | str | None]:
    """The fields worth grouping by, each with its default bins: numbers and dates, then few categories."""
    filled = [name for name in metadata_names(usages) if any(coded(usages.table[name])[1])]
    found = [field for field in (field_of(usages, name) for name in filled) if len(field.values) > 1]
    ordered = [field for field in found if field.kind != "category" and not field.name.endswith("_id")]
    few = [field for field in found if field.kind == "category" and len(field.values) <= MOST_CATEGORIES]
    return {field.name: default_bins(field) for field in ordered + few}
