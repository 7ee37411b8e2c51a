"""Test whether periods differ, by dealing whole texts to them at random."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.sparse import csr_array
from scipy.special import entr
from scipy.stats import false_discovery_control

from wordregions.analysis.sampling import Sample
from wordregions.analysis.timeline import THIN, sums_by
from wordregions.files import hash64
from wordregions.progress import progress

LEVEL = 0.05  # the q under which a word is taken to have changed
_CELLS = 2**22  # numbers that are held for one batch of permutations
_GROWTH = 4  # of the permutations, where they are too few to tell


class Totals(NamedTuple):
    """A row for each text in which a word was sampled."""

    periods: np.ndarray  # numbered from 0, and rising
    sizes: np.ndarray  # usages
    senses: np.ndarray  # (texts, senses): the weight of each
    points: np.ndarray  # (texts, width): the weighted sum of the usages' points


def totals_of(sample: Sample, ids: np.ndarray, points: np.ndarray) -> Totals:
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


def _test(totals: Totals | None, permutations: int, seed: int) -> tuple[float, float]:
    """The score and p."""
    if totals is None:
        return 0, 1
    [observed] = _differences(totals, np.arange(len(totals.sizes))[None])
    chance = np.concatenate(list(_by_chance(totals, permutations, np.random.default_rng(seed))))
    texts_a_period = len(totals.sizes) / (totals.periods[-1] + 1)
    evidence = min(texts_a_period / THIN, 1)  # a few texts often differ widely by luck
    score = round(float(evidence * max(observed - chance.mean(), 0) ** 0.5), 6)
    return score, (1 + (chance >= observed - 1e-9).sum()) / (1 + permutations)


def ranking(
    words: Sequence[str], totals: Callable[[str], Totals | None], permutations: int, seed: int, has_p: bool
) -> pd.DataFrame:
    """Each `word`, its `score`, `p`, and Benjamini and Hochberg's `q`, most changed first.

    Among many words, the least p that the `permutations` can give may be too high for any q under LEVEL. The
    words that have it then get more.
    """
    tests = [
        _test(totals(word), permutations, hash64(seed, word))
        for word in progress(words, "Testing", len(words))
    ]
    scores, p = np.array(tests, float).reshape(-1, 2).T
    p = p if has_p else np.ones(len(words))
    while (
        0
        < len(lowest := np.flatnonzero(p <= 1 / (1 + permutations)))
        <= len(words) / (1 + permutations) / LEVEL
    ):
        permutations = _GROWTH * (permutations + 1) - 1
        again = [words[row] for row in lowest.tolist()]
        p[lowest] = [_test(totals(word), permutations, hash64(seed, word))[1] for word in again]
    table = pd.DataFrame({"word": words, "score": scores, "p": p, "q": false_discovery_control(p)})
    return table.sort_values(["score", "p", "word"], ascending=[False, True, True], ignore_index=True)
