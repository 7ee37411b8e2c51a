"""Read a field of the metadata: its values, in the sample and in the whole corpus, and what they measure."""

import json
import re
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from wordregions.corpus.dates import Date, day_orders, expects_dates, read_date
from wordregions.corpus.numbers import number_readings
from wordregions.errors import InputError, some_of
from wordregions.usages import COLUMNS, OTHER_VALUES, RELATIONS, Usages, as_label

MISSING = -1  # the code of a usage without a value


def column_named(wanted: str, names: list[str]) -> str:
    """In any letter case. Metadata that gave way to one of our columns is found under its own name too."""
    if wanted in names:
        return wanted
    folded = str(wanted).strip().casefold()
    fitting = [name for name in names if name.strip().casefold() in (folded, f"meta_{folded}")]
    if len(fitting) == 1:
        return fitting[0]
    raise InputError(f"the usages have no field {wanted!r}; they have {some_of(names)}")


def metadata_names(usages: Usages) -> list[str]:
    return [name for name in usages.table.column_names[len(COLUMNS) :] if name != RELATIONS]


def coded(column: pa.ChunkedArray) -> tuple[np.ndarray, list[str]]:
    """Each row's place among the column's distinct texts, and those texts."""
    if pa.types.is_nested(column.type):
        column = pa.chunked_array([list(map(as_label, column.to_pylist()))], pa.string())
    codes, distinct = pd.factorize(column.to_pandas(integer_object_nulls=True), use_na_sentinel=False)
    places, texts = pd.factorize(pd.Series(map(as_label, distinct), dtype=object))
    return places[codes], list(texts)


def _naturally(text: str) -> list[Any]:
    """So that `vol 2` comes before `vol 10`."""
    parts = re.split("([0-9]{1,15})", text.casefold())
    return [int(part) if place % 2 else part for place, part in enumerate(parts)]


@dataclass(frozen=True, eq=False)
class Field:
    name: str
    values: list[str]  # all that the sample or the corpus has
    codes: np.ndarray  # each usage's place in `values`, or MISSING
    census: pd.DataFrame  # `word`, `code`, `count`, of the whole corpus; empty if it was not counted
    unnamed: dict[str, int]  # each word's count under the categories that a saved model no longer names
    choice: int = 0  # of the two ways in which 03/02/2000 or 1,234 can be read

    @cached_property
    def _numbers(self) -> list[list[float]]:
        return number_readings(self.values)

    @cached_property
    def _day_orders(self) -> list[bool]:
        return day_orders(self.values)

    @cached_property
    def numbers(self) -> np.ndarray:
        return np.array(self._numbers[self.choice % len(self._numbers)])

    @cached_property
    def dates(self) -> list[Date | None]:
        day_first = self._day_orders[self.choice % len(self._day_orders)]
        dates = (read_date(value, day_first, expects_dates(self.name, value)) for value in self.values)
        return [each if each and each.year > 0 else None for each in dates]

    @cached_property
    def days(self) -> np.ndarray:
        return np.array([each.ordinal if each else np.nan for each in self.dates])

    @cached_property
    def kind(self) -> str:
        """`number` or `date` if most of the values are such, and otherwise `category`. Years are numbers."""
        numbers, days = np.isfinite(self.numbers).sum(), np.isfinite(self.days).sum()
        if 2 * max(numbers, days) <= sum(map(bool, self.values)):
            return "category"
        have_months = any(each and each.month for each in self.dates)  # as 19900304 and 03.1990 do
        return "date" if days > numbers or (days == numbers and have_months) else "number"

    @cached_property
    def places(self) -> np.ndarray:
        """Of each value on an axis. NaN for one that has none."""
        return {"number": self.numbers, "date": self.days}.get(self.kind, np.full(len(self.values), np.nan))

    @cached_property
    def order(self) -> list[int]:
        """The codes of the values. Numbers and dates come first, in their order."""
        ranks = np.nan_to_num(self.places, nan=np.inf)
        return sorted(range(len(ranks)), key=lambda code: (ranks[code], _naturally(self.values[code])))

    @cached_property
    def read_otherwise(self) -> "Field | None":
        """The same field in the other way, if its values allow two."""
        is_open = {"number": len(self._numbers) > 1, "date": len(self._day_orders) > 1}.get(self.kind)
        other = replace(self, choice=1) if is_open else None
        return other if other and not np.array_equal(self.places, other.places, equal_nan=True) else None

    @property
    def doubt(self) -> str:
        """Of a field that can be `read_otherwise`."""
        assert self.read_otherwise
        differs = np.nan_to_num(self.places) != np.nan_to_num(self.read_otherwise.places)
        value = self.values[differs.argmax()]
        if self.kind == "date":
            return f"in {self.name}, the day or the month may come first, as in {value}"
        return f"in {self.name}, a comma may be a decimal one or group thousands, as in {value}"

    @cached_property
    def _census_rows(self) -> dict[Any, Any]:
        return self.census.groupby("word").indices

    def corpus_counts(self, word: str) -> np.ndarray | None:
        """How often `word` occurs with each value in the whole corpus. "" counts the running words.

        None if it was not counted.
        """
        if (rows := self._census_rows.get(word)) is None:
            return None
        codes, counts = (self.census[name].to_numpy()[rows] for name in ("code", "count"))
        return np.bincount(codes, counts, len(self.values))


class _Index(NamedTuple):
    """So that reading one field takes no longer where there are thousands."""

    columns: dict[str, pa.ChunkedArray]
    census: dict[str, np.ndarray]  # the rows of each field


@lru_cache(4)
def _index(usages: Usages) -> _Index:
    columns = dict(zip(usages.table.column_names, usages.table.columns, strict=True))
    own = [name for name in COLUMNS if name not in ("form", "document") or f"meta_{name}" in columns]
    fields = usages.origin.census.select(["field"]).to_pandas()
    return _Index(
        {name: each for name, each in columns.items() if name not in own}, fields.groupby("field").indices
    )


def _census_of(usages: Usages, name: str) -> pd.DataFrame:
    """The census knows a field as the corpus names it, without `meta_`."""
    places = _index(usages).census
    own = places.get(name, places.get(name.removeprefix("meta_"), np.empty(0, int)))
    return usages.origin.census.take(own).to_pandas()


@lru_cache(16)
def field_of(usages: Usages, by: str) -> Field:
    """A field of the metadata, or else the usages' own `form` or `document`."""
    columns = _index(usages).columns
    name = by if by in columns else column_named(by, sorted(columns, key=COLUMNS.__contains__))
    codes, texts = coded(columns[name])
    census = _census_of(usages, name)
    unnamed = dict(census.loc[census["value"] == OTHER_VALUES, ["word", "count"]].to_numpy().tolist())
    labels = {value: as_label(json.loads(value)) for value in census["value"].unique()}
    values = pd.Index(sorted({*texts, *labels.values()} - {""}), dtype=object)
    if values.empty:
        raise InputError(f"no usage has a value for {name}")
    census = census.assign(code=values.get_indexer(census["value"].map(labels)))
    return Field(
        name, list(values), values.get_indexer(texts)[codes], census[census["code"] != MISSING], unnamed
    )
