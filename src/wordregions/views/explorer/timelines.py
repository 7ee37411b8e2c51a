"""What the page is told of each sense's share, period by period."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from wordregions.analysis.metadata import MISSING
from wordregions.analysis.periods import Ambiguous, Periods, fields, group
from wordregions.analysis.sampling import Sample, sample_of, texts_of
from wordregions.analysis.timeline import rates_of, shares_of
from wordregions.induction.vectors import NOISE
from wordregions.model.lexicon import Lexicon
from wordregions.usages import Usages, as_label


def _choices(usual: float | str | None) -> list[float | str | None]:
    """A field's usual bins. A whole width also gets the power of ten below it, and its double: 25, 10, 50."""
    if isinstance(usual, int) and usual > 1:
        return [usual, 10 ** (len(str(usual - 1)) - 1), 2 * usual]
    return [usual]


def _title(name: str, bins: float | str | None) -> str:
    if bins is None:
        return name
    return f"{name}, by {bins}" if isinstance(bins, str) else f"{name}, in steps of {bins}"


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


def _cells(sample: Sample, ids: list[int]) -> dict[int, list]:
    """For each period that has lines, each sense's count, share and interval."""
    if not len(sample.places):
        return {}
    periods, *figures = shares_of(sample, np.array(ids))
    return dict(zip(periods.tolist(), np.stack(figures, axis=-1).round(6).tolist(), strict=True))


class Timelines:
    """Groups the usages once, for all the page's `words`."""

    def __init__(self, usages: Usages, words: Sequence[str]) -> None:
        self.usages = usages
        self.groupings = dict(_groupings(usages, np.concatenate([usages.rows_of(word) for word in words])))
        self.texts = {title: texts_of(usages, periods) for title, periods in self.groupings.items()}

    def of(self, lexicon: Lexicon, word: str) -> list[dict]:
        """One for each grouping. Its `codes` are the lines' periods."""
        own, timelines = lexicon[word], []
        ids = own.summary.ids + [NOISE] * (NOISE in own.labels)
        for title, periods in self.groupings.items():
            cells = _cells(sample_of(lexicon, word, periods, self.texts[title]), ids)
            rates = rates_of(periods, word)
            timelines.append(
                {
                    "title": title,
                    "field": periods.field.name,
                    "periods": list(map(as_label, periods.labels)),
                    "codes": periods.codes[self.usages.rows_of(word)].tolist(),
                    "ids": ids,
                    "cells": [cells.get(period, []) for period in range(len(rates))],
                    "rates": None if np.isnan(rates).any() else rates.round(4).tolist(),
                }
            )
        return timelines
