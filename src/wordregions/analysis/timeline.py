"""Each sense's share of a word, and its frequency, period by period."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from wordregions.analysis.periods import Bins, Periods, group
from wordregions.analysis.sampling import Sample, sample_of
from wordregions.induction.vectors import NOISE
from wordregions.model.lexicon import Lexicon

THIN = 10  # a period with fewer of the word's sampled usages is thin
_Z = 1.959964  # for intervals of 95%


def wilson(shares: np.ndarray, sizes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The bounds of Wilson's score interval."""
    pull = _Z**2 / sizes
    centre = (shares + pull / 2) / (1 + pull)
    reach = np.sqrt(pull * shares * (1 - shares) + pull**2 / 4) / (1 + pull)
    return np.clip(centre - reach, 0, shares), np.clip(centre + reach, shares, 1)


def sums_by(codes: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """The sum of the `rows` that have each code."""
    sums = np.zeros((codes.max(initial=-1) + 1, rows.shape[1]))
    np.add.at(sums, codes, rows)
    return sums


def _likeness_within_texts(texts: np.ndarray, residuals: np.ndarray) -> float:
    """The correlation between the senses of two usages in one text, from 0 to 1."""
    sizes, squares = np.bincount(texts), (residuals**2).sum()
    pairs = (sizes * (sizes - 1)).sum()
    if not pairs or squares < 1e-9:
        return 1.0  # nothing shows that a text's lines are independent
    products = (sums_by(texts, residuals) ** 2).sum() - squares
    return float(np.clip((products / pairs) / (squares / len(texts)), 0, 1))


def _effective_sizes(sample: Sample, periods: np.ndarray, residuals: np.ndarray) -> np.ndarray:
    """How many independent usages of equal weight would tell as much as each period's do (Kish)."""
    weights, likeness = sample.weights, _likeness_within_texts(sample.texts, residuals)
    of_same_text = np.bincount(sample.texts, weights)[sample.texts] - weights
    variances = np.bincount(periods, weights * (weights + likeness * of_same_text))
    return np.bincount(periods, weights) ** 2 / variances


class Shares(NamedTuple):
    """The last four are (periods, senses)."""

    periods: np.ndarray  # those in which the word was sampled
    counts: np.ndarray
    shares: np.ndarray
    low: np.ndarray
    high: np.ndarray


def shares_of(sample: Sample, ids: np.ndarray) -> Shares:
    present, periods = np.unique(sample.periods, return_inverse=True)
    has_sense = (sample.senses[:, None] == ids).astype(float)
    counts, weighted = sums_by(periods, has_sense), sums_by(periods, has_sense * sample.weights[:, None])
    shares = weighted / weighted.sum(axis=1, keepdims=True)
    low, high = wilson(shares, _effective_sizes(sample, periods, has_sense - shares[periods])[:, None])
    return Shares(present, counts.astype(int), shares, low, high)


def rates_of(periods: Periods, word: str) -> np.ndarray:
    """The word's frequency per million running words in each period. NaN if the corpus was not counted."""
    occurrences, sizes = periods.corpus_counts(word), periods.corpus_counts("")
    if occurrences is None or sizes is None:
        return np.full(len(periods.labels), np.nan)
    return 1e6 * occurrences / np.maximum(sizes, 1)


def timeline(lexicon: Lexicon, word: str, by: str, bins: Bins = None) -> pd.DataFrame:
    """A row for each sense in each period in which the word was sampled. `run#5` gives that one sense.

    `count` is of sampled usages. `share`, with its interval from `low` to `high`, and `per_million` running
    words are estimates for the whole corpus; the last is NaN if the corpus was not counted by this field.
    """
    regions = lexicon.regions
    stored, grouped = regions.headword(word), group(lexicon.usages, by, bins)
    sample = sample_of(lexicon, stored, grouped)
    shown = [each.id for each in regions[stored] if each.size or regions.key(word) != stored]
    ids = np.array(sorted(shown) + [NOISE] * bool((sample.senses == NOISE).any()))
    present, counts, shares, low, high = shares_of(sample, ids)
    rates = rates_of(grouped, stored)[present]

    table = pd.DataFrame(
        {
            "period": pd.Index(grouped.labels)[present].repeat(len(ids)),
            "sense": np.tile(ids, len(present)),
            "count": counts.ravel(),
            "share": shares.ravel(),
            "low": low.ravel(),
            "high": high.ravel(),
            "per_million": (shares * rates[:, None]).ravel(),
            "thin": (counts.sum(axis=1) < THIN).repeat(len(ids)),
        }
    )
    if regions.key(word) != stored:
        table = table[table["sense"].isin(regions.ids(word))]
    return table.reset_index(drop=True)
