"""What the page is told of where lines come from: their metadata, and their periods."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from wordregions.analysis.metadata import MISSING, coded, field_of, metadata_names
from wordregions.analysis.periods import Ambiguous, Periods, fields, group
from wordregions.analysis.sampling import texts_of
from wordregions.corpus.search.weights import weights_of
from wordregions.usages import Usages, as_label

LONGEST_VALUE = 400  # characters


def _shortened(text: str) -> str:
    return text[:LONGEST_VALUE] + "…" * (len(text) > LONGEST_VALUE)


def _ranked(usages: Usages, name: str) -> tuple[np.ndarray, list[str]]:
    """Each usage's place among the field's values, and those in their order. The last value is ""."""
    field = field_of(usages, name)
    places = np.append(np.argsort(field.order), len(field.values))
    return places[field.codes], [*(_shortened(field.values[code]) for code in field.order), ""]


def _choices(usual: float | str | None) -> list[float | str | None]:
    """A field's usual bins. A whole width also gets the power of ten below it, and its double: 25, 10, 50."""
    if isinstance(usual, int) and usual > 1:
        return [usual, 10 ** (len(str(usual - 1)) - 1), 2 * usual]
    return [usual]


def _title(name: str, bins: float | str | None) -> str:
    if bins is None:
        return name
    return f"{name}, by {bins}" if isinstance(bins, str) else f"{name}, in steps of {bins}"


def _rates(periods: Periods, word: str) -> list[float] | None:
    """The word's frequency per million running words in each period, if the corpus was counted."""
    occurrences, sizes = periods.corpus_counts(word), periods.corpus_counts("")
    if occurrences is None or sizes is None:
        return None
    return (1e6 * occurrences / np.maximum(sizes, 1)).round(4).tolist()


def _as_shown(periods: Periods, rows: np.ndarray) -> Periods:
    """Without the periods that none of these usages has, whose names would tell of other documents."""
    kept = np.setdiff1d(periods.codes[rows], [MISSING])
    of_value = np.where(np.isin(periods.of_value, kept), np.searchsorted(kept, periods.of_value), MISSING)
    labels = [periods.labels[period] for period in kept]
    return replace(periods, labels=labels, places=periods.places[kept], of_value=of_value)


def _groupings(usages: Usages, rows: np.ndarray) -> Iterator[tuple[str, Periods]]:
    """Each with its title. Years and bins give nothing away, so a timeline keeps its empty periods."""
    for name, usual in fields(usages).items():
        for bins in _choices(usual):
            with suppress(Ambiguous):  # `change` says why; the page has the year instead
                periods = group(usages, name, bins)
                if (shown := _as_shown(periods, rows)).labels:
                    yield _title(name, bins), periods if bins or name.lower() == "year" else shown


class Sources:
    """Reads each field once, for all the page's `words`."""

    def __init__(self, usages: Usages, words: Sequence[str]) -> None:
        self.usages = usages
        rows = np.concatenate([usages.rows_of(word) for word in words])
        shown = usages.table.take(rows)
        filled = [name for name in [*metadata_names(usages), "document"] if any(coded(shown[name])[1])]
        self.fields = {name: _ranked(usages, name) for name in filled}
        titled = dict(_groupings(usages, rows))
        self.titles, self.groupings = list(titled), list(titled.values())
        self.texts = [texts_of(usages, periods).codes for periods in self.groupings]

    def summary(self) -> dict:
        groupings = [
            {"title": title, "field": periods.field.name, "periods": list(map(as_label, periods.labels))}
            for title, periods in zip(self.titles, self.groupings, strict=True)
        ]
        return {"fields": list(self.fields), "groupings": groupings}

    def fields_of(self, positions: np.ndarray) -> list[dict]:
        """For each field: the `values` that these usages have, in order, and each one's place among them."""
        columns = []
        for codes, values in self.fields.values():
            present, places = np.unique(codes[positions], return_inverse=True)
            columns.append({"values": [values[code] for code in present.tolist()], "codes": places.tolist()})
        return columns

    def timelines_of(self, word: str) -> dict:
        """What scripts/shares.js needs to work out `analysis.timeline` again after each correction."""
        positions, weights = self.usages.rows_of(word), weights_of(self.usages, word)
        timelines = [
            {
                "periods": periods.codes[positions].tolist(),
                "texts": np.unique(texts[positions], return_inverse=True)[1].tolist(),
                "rates": _rates(periods, word),
            }
            for periods, texts in zip(self.groupings, self.texts, strict=True)
        ]
        return {
            "timelines": timelines,
            "weights": None if (weights == 1).all() else weights.round(4).tolist(),
        }
