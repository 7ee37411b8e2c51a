"""Unsupervised hypernymy: graded (HyperLex), detected (WBLESS), and detected with its direction (BIBLESS)."""

import math
from collections.abc import Callable, Iterator, Mapping

import numpy as np
import pandas as pd

from wordregions.experiment.systems.best import System, variants
from wordregions.experiment.tasks import metrics
from wordregions.experiment.tasks.metrics import BEST, Bootstrap, Metric, Score
from wordregions.files import StrPath
from wordregions.induction.measures import Profile

Scorer = Callable[[Profile, Profile], float]


def best_threshold(scores: np.ndarray, is_right_above: np.ndarray, is_right_below: np.ndarray) -> float:
    """The cut with the most right answers, halfway between two scores; the middle one of equals."""
    values = np.unique(scores)
    cuts = np.concatenate([[-np.inf], (values[1:] + values[:-1]) / 2, [np.inf]])
    right = np.where(scores > cuts[:, None], is_right_above, is_right_below).sum(axis=1)
    best = cuts[right == right.max()]
    return float(best[len(best) // 2])


def score_pairs(
    dataset: str,
    pairs: pd.DataFrame,
    system: System,
    scorer: Scorer,
    scored: np.ndarray,
    bootstrap: Bootstrap,
) -> Score:
    """The metric on the rows `scored`. A threshold comes from the validation rows."""
    profiles, gold = system.pairs(pairs), pairs["gold"].to_numpy()
    strength = np.array([scorer(narrow, broad) for narrow, broad in profiles])
    if dataset == "hyperlex":
        return metrics.spearman(gold[scored], strength[scored], bootstrap, dataset)
    direction = np.ones(len(pairs))
    if dataset == "bibless":
        backward = np.array([scorer(broad, narrow) for narrow, broad in profiles])
        direction, strength = np.where(strength >= backward, 1, -1), np.maximum(strength, backward)
    known = pairs["is_validation"].to_numpy()
    threshold = best_threshold(strength[known], (direction == gold)[known], (gold == 0)[known])
    return metrics.accuracy(((strength > threshold) * direction == gold)[scored], bootstrap, dataset)


def _scorers(folders: Mapping[str, StrPath]) -> Iterator[tuple[str, System, Scorer]]:
    for variant, system in variants(folders, "best-largest", "best-no-slots"):
        measures = system.measures
        yield variant, system, measures.hypernymy
        if variant == BEST:
            yield "frequency", system, lambda a, b: math.log((b.frequency + 1) / (a.frequency + 1))
            yield "best-cosine", system, measures.resemblance
            yield "best-overlap", system, measures.overlap
            yield "best-inclusion", system, measures.inclusion
            yield "best-extent", system, lambda a, b: b.shares @ b.extents - a.shares @ a.extents
            yield "best-asymmetry", system, lambda a, b, m=measures: m.inclusion(a, b) - m.inclusion(b, a)  # type: ignore[misc]


def outside(pairs: pd.DataFrame, development: pd.DataFrame) -> np.ndarray:
    """Which pairs stand in no development set, in either order."""
    used = {frozenset(pair) for pair in development[["word1", "word2"]].to_numpy()}
    is_new = [frozenset(pair) not in used for pair in pairs[["word1", "word2"]].to_numpy()]
    return np.array(is_new, dtype=bool)


def evaluate_hypernymy(
    dataset: str,
    pairs: pd.DataFrame,
    development: pd.DataFrame,
    folders: Mapping[str, StrPath],
    bootstrap: Bootstrap,
) -> list[Metric]:
    scored = outside(pairs, development)
    scores = {
        name: score_pairs(dataset, pairs, system, scorer, scored, bootstrap)
        for name, system, scorer in _scorers(folders)
    }
    metric = "spearman" if dataset == "hyperlex" else "accuracy"
    return metrics.rows_with_tests("hypernymy", dataset, metric, scores, int(scored.sum()))
