"""Score a word's senses against the senses that people gave its usages. Intervals are over words."""

from collections.abc import Callable, Mapping

import numpy as np
import pandas as pd
from scipy.special import comb
from scipy.stats import spearmanr
from sklearn.metrics import adjusted_rand_score, v_measure_score
from sklearn.metrics.cluster import contingency_matrix

from wordregions.experiment.tasks.metrics import Bootstrap, Metric, Score, resample, rows_with_tests

TASK = "induction"


def paired_f(gold: np.ndarray, predicted: np.ndarray) -> float:
    """The F-score over pairs of usages that share a group. A usage alone in its group pairs with itself."""
    table = contingency_matrix(gold, predicted)
    gold_sizes, found_sizes = table.sum(axis=1), table.sum(axis=0)
    alone_in_both = table[gold_sizes == 1][:, found_sizes == 1].sum()
    right = comb(table, 2).sum() + alone_in_both
    in_gold, found = (np.maximum(comb(sizes, 2), 1).sum() for sizes in (gold_sizes, found_sizes))
    return 2 * right / (in_gold + found)


def bcubed(gold: np.ndarray, predicted: np.ndarray) -> float:
    """The harmonic mean of the usages' mean precision and mean recall (Bagga and Baldwin)."""
    table = contingency_matrix(gold, predicted).astype(float)
    precision, recall = ((table**2 / table.sum(axis, keepdims=True)).sum() / len(gold) for axis in (0, 1))
    return 2 * precision * recall / (precision + recall)


def _count_senses(_: np.ndarray, predicted: np.ndarray) -> float:
    return len(np.unique(predicted))


def score_labels(
    words: pd.Series,
    gold: np.ndarray,
    predicted: np.ndarray,
    bootstrap: Bootstrap,
    dataset: str = "semeval2010",
) -> dict[str, Score]:
    """Each word is scored apart. ARI and senses are plain means; elsewhere a word weighs as its usages."""
    groups = list(words.groupby(words).indices.values())
    sizes = np.array([len(rows) for rows in groups])

    def mean_of(measure: Callable, weights: np.ndarray) -> Callable[[np.ndarray], float]:
        values = np.array([measure(gold[rows], predicted[rows]) for rows in groups])
        return lambda chosen: np.average(values[chosen], weights=weights[chosen])

    equal = np.ones(len(groups))
    measures = {
        "ari": mean_of(adjusted_rand_score, equal),
        "bcubed": mean_of(bcubed, sizes),
        "senses": mean_of(_count_senses, equal),
    }
    if dataset == "semeval2010":
        v, f = mean_of(v_measure_score, sizes), mean_of(paired_f, sizes)
        measures |= {
            "v_measure": v,
            "paired_f": f,
            "fv_mean": lambda chosen: max(v(chosen) * f(chosen), 0) ** 0.5,
        }
    return {
        name: resample(measure, len(groups), bootstrap, dataset)._replace(scored=len(words))
        for name, measure in measures.items()
    }


def evaluate_labels(
    dataset: str, rows: pd.DataFrame, labels: Mapping[str, np.ndarray], bootstrap: Bootstrap
) -> list[Metric]:
    """`labels` are each system's. The system `gold` has only its number of senses."""
    gold, metrics = pd.factorize(rows["gold"])[0], []
    scores = {
        name: score_labels(rows["word"], gold, each, bootstrap, dataset) for name, each in labels.items()
    }
    counts = {name: each.pop("senses") for name, each in scores.items()}
    counts["gold"] = score_labels(rows["word"], gold, gold, bootstrap, dataset)["senses"]
    for metric in next(iter(scores.values())):
        by_system = {name: each[metric] for name, each in scores.items()}
        metrics += rows_with_tests(TASK, dataset, metric, by_system, len(rows))
    return metrics + [score.row(TASK, dataset, name, "senses", len(rows)) for name, score in counts.items()]


def score_pairs(rows: pd.DataFrame, vectors: np.ndarray, bootstrap: Bootstrap, dataset: str) -> Score:
    """Spearman's ρ between the pairs' ratings and their cosines. Each two rows are a pair."""
    pairs, cosines = rows[::2], (vectors[::2] * vectors[1::2]).sum(axis=1)
    ratings, groups = pairs["gold"].to_numpy(float), list(pairs.groupby("word").indices.values())

    def correlation(words: np.ndarray) -> float:
        chosen = np.concatenate([groups[word] for word in words])
        return spearmanr(ratings[chosen], cosines[chosen]).statistic

    return resample(correlation, len(groups), bootstrap, dataset)._replace(scored=len(pairs))


def evaluate_pairs(
    dataset: str, rows: pd.DataFrame, vectors: Mapping[str, np.ndarray], bootstrap: Bootstrap
) -> list[Metric]:
    """`vectors` are each system's, of length 1."""
    scores = {name: score_pairs(rows, each, bootstrap, dataset) for name, each in vectors.items()}
    return rows_with_tests(TASK, dataset, "spearman", scores, len(rows) // 2)
