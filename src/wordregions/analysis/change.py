"""Rank words by how far their use differs between periods, beyond what chance would give."""

from collections.abc import Iterator
from numbers import Integral
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.sparse import csr_array
from scipy.special import entr
from scipy.stats import hypergeom

from wordregions.analysis.periods import Periods
from wordregions.analysis.sampling import Sample, sample_of, texts_of
from wordregions.analysis.timeline import THIN, sums_by
from wordregions.errors import InputError
from wordregions.files import hash64
from wordregions.induction.vectors import NOISE
from wordregions.model.lexicon import Lexicon
from wordregions.progress import progress

PERMUTATIONS = 999
LEVEL = 0.05  # the p under which senses are named as gained or lost
RARE, GROWTH = 0.05, 5  # a sense that is gained had at most this share, and then has so many times as much
_CELLS = 2**22  # numbers that are held for one batch of permutations


class Totals(NamedTuple):
    """A row for each text in which a word was sampled."""

    periods: np.ndarray  # numbered from 0, and rising
    sizes: np.ndarray  # usages
    senses: np.ndarray  # (texts, senses): the weight of each
    points: np.ndarray  # (texts, width): the weighted sum of the usages' points


def _totals(sample: Sample, ids: np.ndarray, points: np.ndarray) -> Totals:
    """Each period's weights average 1, so that a text can be dealt to any other."""
    periods = np.unique(sample.periods, return_inverse=True)[1]
    mean_weights = np.bincount(periods, sample.weights) / np.bincount(periods)
    weights = (sample.weights / mean_weights[periods])[:, None]
    of_text = periods[np.unique(sample.texts, return_index=True)[1]]
    order = np.argsort(of_text, kind="stable")
    senses = sums_by(sample.texts, weights * (sample.senses[:, None] == ids))
    centred = sums_by(sample.texts, weights * (points - points.mean(axis=0)))
    return Totals(of_text[order], np.bincount(sample.texts)[order], senses[order], centred[order])


def _differences(totals: Totals, orders: np.ndarray) -> np.ndarray:
    """How far the periods differ when the texts take each other's places in each of the `orders`.

    It is the mean of two measures: the Jensen–Shannon divergence of the periods' senses, in bits, and twice
    the variance of their mean points. Periods count alike, except that a thin one counts by its size.
    """
    ends = np.tile(np.bincount(totals.periods), len(orders)).cumsum()
    dealing = csr_array((np.ones(orders.size), orders.ravel(), np.append(0, ends)))
    sizes, senses, points = (
        (dealing @ each).reshape(len(orders), -1, each.shape[1])
        for each in (totals.sizes[:, None], totals.senses, totals.points)
    )
    masses, counted = senses.sum(axis=2, keepdims=True), np.minimum(sizes, THIN)
    shares, means, weights = senses / masses, points / masses, counted / counted.sum(axis=1, keepdims=True)

    overall_entropy = entr((weights * shares).sum(axis=1)).sum(axis=1)
    divergence = (overall_entropy - (weights * entr(shares)).sum(axis=(1, 2))) / np.log(2)
    variance = (weights * (means - (weights * means).sum(axis=1, keepdims=True)) ** 2).sum(axis=(1, 2))
    return (divergence + 2 * variance) / 2


def _by_chance(totals: Totals, permutations: int, rng: np.random.Generator) -> Iterator[np.ndarray]:
    texts = len(totals.sizes)
    batch = max(1, _CELLS // (texts + (totals.periods[-1] + 1) * totals.points.shape[1]))
    for done in range(0, permutations, batch):
        orders = np.tile(np.arange(texts), (min(batch, permutations - done), 1))
        yield _differences(totals, rng.permuted(orders, axis=1))


def _arrivals(periods: np.ndarray, senses: np.ndarray) -> np.ndarray:
    """Whether each sense is rare up to some period, and far commoner in the next or in all the rest.

    Fisher's test must find it in more of the later texts, with Bonferroni's allowance for the cuts tried.
    """
    present, has_arrived = np.unique(periods), np.zeros(senses.shape[1], bool)
    trials = {(cut, last) for cut in present[1:] for last in (cut, present[-1])}
    for cut, last in trials:
        before, after = senses[periods < cut], senses[(cut <= periods) & (periods <= last)]
        old_share, new_share = (each.sum(axis=0) / each.sum() for each in (before, after))
        old_texts, new_texts = (np.count_nonzero(each, axis=0) for each in (before, after))
        if (has_grown := (old_share <= RARE) & (new_share > GROWTH * old_share)).any():
            p = hypergeom.sf(new_texts - 1, len(before) + len(after), old_texts + new_texts, len(after))
            has_arrived |= has_grown & (p < LEVEL / len(trials))
    return has_arrived


def _gained_and_lost(totals: Totals, places: np.ndarray, ids: np.ndarray) -> list[list[int]]:
    """`places` are those of the word's periods. One without a place takes no part."""
    has_place = np.isfinite(places[totals.periods])
    periods, senses = places[totals.periods][has_place], totals.senses[has_place]
    return [ids[_arrivals(sign * periods, senses) & (ids != NOISE)].tolist() for sign in (1, -1)]


def _row(lexicon: Lexicon, word: str, periods: Periods, permutations: int, seed: int) -> tuple:
    sample = sample_of(lexicon, word, periods)
    present, ids = np.unique(sample.periods), np.unique(sample.senses)
    in_order = [periods.labels[each] for each in present if np.isfinite(periods.places[each])]
    if len(present) < 2:
        return word, 0.0, 1.0, [], [], in_order
    totals = _totals(sample, ids, lexicon[word].points[sample.places])
    [observed] = _differences(totals, np.arange(len(totals.sizes))[None])
    rng = np.random.default_rng(hash64(seed, word))
    chance = np.concatenate(list(_by_chance(totals, permutations, rng)))
    evidence = min(len(totals.sizes) / len(present) / THIN, 1)  # a few texts often differ widely by luck
    score = round(float(evidence * max(observed - chance.mean(), 0) ** 0.5), 6)
    p = (1 + (chance >= observed - 1e-9).sum()) / (1 + permutations)
    if texts_of(lexicon.usages, periods).kind == "usage":
        p = 1.0
    gained, lost = _gained_and_lost(totals, periods.places[present], ids) if p < LEVEL else ([], [])
    return word, score, p, gained, lost, in_order


def change(
    lexicon: Lexicon, periods: Periods, permutations: int = PERMUTATIONS, seed: int = 0
) -> pd.DataFrame:
    """As `SenseModel.change`. A word's row depends on no other word's usages."""
    if not (isinstance(permutations, Integral) and permutations > 0):
        raise InputError(f"permutations must be a whole number from 1, not {permutations!r}")
    if len(periods.labels) < 2:
        found = f"only the period {periods.labels[0]}" if periods.labels else "none"
        raise InputError(f"change needs two periods, and {periods.field.name} gives {found}")
    words = progress(lexicon.words, "Testing", len(lexicon.words))
    rows = [_row(lexicon, word, periods, permutations, seed) for word in words]
    table = pd.DataFrame(rows, columns=["word", "score", "p", "gained", "lost", "periods"])
    return table.sort_values(["score", "p", "word"], ascending=[False, True, True], ignore_index=True)
