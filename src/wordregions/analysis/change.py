"""Rank a model's words by how far their use differs between periods, and say which senses came or went."""

from functools import partial
from numbers import Integral

import numpy as np
import pandas as pd
from scipy.stats import hypergeom

from wordregions.analysis.periods import Periods
from wordregions.analysis.permutation import LEVEL, Totals, ranking, totals_of
from wordregions.analysis.sampling import Sample, sample_of, texts_of
from wordregions.errors import InputError
from wordregions.induction.vectors import NOISE
from wordregions.model.attestation import is_sure
from wordregions.model.lexicon import Lexicon

PERMUTATIONS = 999
RARE, GROWTH = 0.05, 5  # a sense that is gained had at most this share, and then has so many times as much


def _totals(lexicon: Lexicon, periods: Periods, word: str) -> Totals | None:
    sample = sample_of(lexicon, word, periods)
    if len(np.unique(sample.periods)) < 2:
        return None
    return totals_of(sample, np.unique(sample.senses), lexicon[word].points[sample.places])


def _arrivals(periods: np.ndarray, senses: np.ndarray) -> np.ndarray:
    """Whether each sense is rare up to some period, and far commoner in the next or in all the rest.

    Fisher's test must find it in more of the later texts, with Bonferroni's allowance for the cuts tried.
    """
    present, has_arrived = np.unique(periods), np.zeros(senses.shape[1], bool)
    trials = {(cut, last) for cut in present[1:] for last in (cut, present[-1])}
    for cut, last in trials:
        before, after = senses[periods < cut], senses[(cut <= periods) & (periods <= last)]
        old_share, new_share = (each.sum(axis=0) / (each.sum() or 1) for each in (before, after))
        old_texts, new_texts = (np.count_nonzero(each, axis=0) for each in (before, after))
        if (has_grown := (old_share <= RARE) & (new_share > GROWTH * old_share)).any():
            p = hypergeom.sf(new_texts - 1, len(before) + len(after), old_texts + new_texts, len(after))
            has_arrived |= has_grown & (p < LEVEL / len(trials))
    return has_arrived


def _gained_and_lost(sample: Sample, confidence: np.ndarray, periods: Periods) -> list[list[int]]:
    """A doubtful line counts for no sense, and a period without a place in an order takes no part."""
    sure = sample._replace(senses=np.where(is_sure(confidence), sample.senses, NOISE))
    ids = np.unique(sure.senses)
    totals = totals_of(sure, ids, np.empty((len(confidence), 0)))
    places = periods.places[np.unique(sample.periods)][totals.periods]
    places, senses = places[np.isfinite(places)], totals.senses[np.isfinite(places)]
    return [ids[_arrivals(sign * places, senses) & (ids != NOISE)].tolist() for sign in (1, -1)]


def _history(lexicon: Lexicon, periods: Periods, word: str, q: float) -> list[list]:
    """The senses that were gained, those that were lost, and the word's periods in order."""
    sample, events = sample_of(lexicon, word, periods), [list[int](), list[int]()]
    if q < LEVEL:
        events = _gained_and_lost(sample, lexicon[word].confidence[sample.places], periods)
    in_order = [
        periods.labels[each] for each in np.unique(sample.periods) if np.isfinite(periods.places[each])
    ]
    return [*events, in_order]


def check_periods(periods: Periods) -> None:
    if len(periods.labels) < 2:
        found = f"only the period {periods.labels[0]}" if periods.labels else "none"
        raise InputError(f"change needs two periods, and {periods.field.name} gives {found}")


def change(
    lexicon: Lexicon, periods: Periods, permutations: int = PERMUTATIONS, seed: int = 0
) -> pd.DataFrame:
    """As `SenseModel.change`. A word's score depends on no other word's usages."""
    if not (isinstance(permutations, Integral) and permutations > 0):
        raise InputError(f"permutations must be a whole number from 1, not {permutations!r}")
    check_periods(periods)
    has_p = texts_of(lexicon.usages, periods).kind != "usage"
    table = ranking(lexicon.words, partial(_totals, lexicon, periods), permutations, seed, has_p)
    rows = list(map(partial(_history, lexicon, periods), table["word"], table["q"]))
    return table.join(pd.DataFrame(rows, columns=["gained", "lost", "periods"]))
