"""Scores with 95% percentile bootstrap intervals, and the rows of metrics.csv."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.stats import rankdata

from wordregions.files import StrPath, write_csv

BEST = "best"  # the system against which all others of its run are tested
FINE = "best+fine"


class Metric(NamedTuple):
    task: str
    dataset: str
    system: str
    metric: str
    value: float
    ci_low: float | None
    ci_high: float | None
    scored: int | None
    total: int | None
    source: str = "measured"


class Score(NamedTuple):
    value: float  # NaN where it is undefined
    resampled: np.ndarray
    scored: int

    def interval(self) -> tuple[float | None, float | None]:
        defined = self.resampled[~np.isnan(self.resampled)]
        return tuple(np.percentile(defined, [2.5, 97.5])) if len(defined) else (None, None)

    def row(self, task: str, dataset: str, system: str, metric: str, total: int) -> Metric:
        return Metric(task, dataset, system, metric, self.value, *self.interval(), self.scored, total)


class Bootstrap(NamedTuple):
    resamples: int = 0
    seed: int = 0

    def generator(self, dataset: str) -> np.random.Generator:
        """Each data set has its own stream, whichever others the run scores."""
        return np.random.default_rng([self.seed, *dataset.encode()])


def _rank_correlation(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    a, b = (rankdata(values, axis=-1) - (values.shape[-1] + 1) / 2 for values in (first, second))
    with np.errstate(invalid="ignore"):
        return (a * b).sum(axis=-1) / np.sqrt((a * a).sum(axis=-1) * (b * b).sum(axis=-1))


def spearman(gold: np.ndarray, predicted: np.ndarray, bootstrap: Bootstrap, dataset: str = "") -> Score:
    n, rng = len(gold), bootstrap.generator(dataset)
    resampled = np.full(bootstrap.resamples, np.nan)
    if n < 2:
        return Score(np.nan, resampled, n)
    for start in range(0, bootstrap.resamples, 100):
        rows = rng.integers(n, size=(min(100, bootstrap.resamples - start), n))
        resampled[start : start + 100] = _rank_correlation(gold[rows], predicted[rows])
    return Score(float(_rank_correlation(gold, predicted)), resampled, n)


def micro_average(scores: Sequence[Score]) -> Score:
    """The mean of the scores weighted by pairs scored; each set was resampled on its own."""
    defined = [score for score in scores if not np.isnan(score.value)]
    if not defined:
        return scores[0]
    weights = [score.scored for score in defined]
    value = np.average([score.value for score in defined], weights=weights)
    resampled = np.array(weights) @ np.array([score.resampled for score in defined]) / sum(weights)
    return Score(float(value), resampled, sum(weights))


def _f1(confusion: np.ndarray) -> np.ndarray:
    support, guesses = confusion.sum(axis=-1), confusion.sum(axis=-2)
    by_class = 2 * np.diagonal(confusion, axis1=-2, axis2=-1) / np.maximum(support + guesses, 1)
    return (by_class * support).sum(axis=-1) / support.sum(axis=-1)


def weighted_f1(gold: np.ndarray, predicted: np.ndarray, bootstrap: Bootstrap, dataset: str = "") -> Score:
    """F1 per class, weighted by support."""
    n = len(gold)
    if not n:
        return Score(np.nan, np.empty(0), 0)
    codes, classes = pd.factorize(np.concatenate([gold, predicted]), sort=True)
    k = len(classes)
    cells = np.bincount(codes[:n] * k + codes[n:], minlength=k * k)
    # Resampling pairs is drawing the confusion matrix's cells from a multinomial.
    drawn = bootstrap.generator(dataset).multinomial(n, cells / n, bootstrap.resamples)
    return Score(float(_f1(cells.reshape(k, k))), _f1(drawn.reshape(-1, k, k)), n)


def resample(measure: Callable[[np.ndarray], float], n: int, bootstrap: Bootstrap, dataset: str) -> Score:
    """`measure` takes the rows of a sample of the `n` items."""
    if not n:
        return Score(np.nan, np.full(bootstrap.resamples, np.nan), 0)
    rng = bootstrap.generator(dataset)
    resampled = [measure(rng.integers(n, size=n)) for _ in range(bootstrap.resamples)]
    return Score(float(measure(np.arange(n))), np.array(resampled), n)


def accuracy(is_right: np.ndarray, bootstrap: Bootstrap, dataset: str) -> Score:
    return resample(lambda rows: is_right[rows].mean(), len(is_right), bootstrap, dataset)


def paired_f1(gold: np.ndarray, predicted: np.ndarray, bootstrap: Bootstrap, dataset: str) -> Score:
    """As `weighted_f1`, but slower, with the same resamples for every system."""
    true, guessed = np.unique([gold, predicted], return_inverse=True)[1].reshape(2, -1)
    return resample(
        lambda rows: weighted_f1(true[rows], guessed[rows], Bootstrap()).value, len(gold), bootstrap, dataset
    )


def difference(first: Score, second: Score) -> Score:
    """How far `first` is ahead. The two must have the same resamples."""
    return Score(first.value - second.value, first.resampled - second.resampled, second.scored)


def rows_with_tests(
    task: str, dataset: str, metric: str, scores: Mapping[str, Score], total: int
) -> list[Metric]:
    """Each system's row. If `best` is among them, also how far it is ahead (`_gain`), and the two-sided p
    of that gain (`_p`). An ablation of `best+fine` is compared with that instead. These take scores whose
    resamples are the same for every system."""
    rows = []
    for system, score in scores.items():
        rows.append(score.row(task, dataset, system, metric, total))
        best = scores.get(FINE if system.startswith(f"{FINE}-") else BEST)
        if best and system != BEST:
            gain = difference(best, score)
            gains = gain.resampled[~np.isnan(gain.resampled)]
            p = min(1, 2 * (min((gains <= 0).sum(), (gains >= 0).sum()) + 1) / (len(gains) + 1))
            rows.append(gain.row(task, dataset, system, f"{metric}_gain", total))
            rows.append(Metric(task, dataset, system, f"{metric}_p", p, None, None, score.scored, total))
    return rows


def both_in(pairs: pd.DataFrame, words: Iterable[str]) -> np.ndarray:
    return pairs[["word1", "word2"]].isin(set(words)).all(axis=1).to_numpy()


def coverage(task: str, dataset: str, system: str, covered: np.ndarray) -> Metric:
    """The share of pairs whose two words occur in the corpus."""
    scored, total = int(covered.sum()), len(covered)
    return Metric(task, dataset, system, "coverage", covered.mean(), None, None, scored, total)


def write_metrics(path: StrPath, rows: Iterable[Metric] | pd.DataFrame) -> None:
    table = pd.DataFrame(rows if isinstance(rows, pd.DataFrame) else list(rows), columns=list(Metric._fields))
    write_csv(path, table.astype({"scored": "Int64", "total": "Int64"}))
