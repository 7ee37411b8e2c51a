"""Similarity of words (Table 1) and of words in context (Table 3), scored by Spearman's ρ."""

from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd

from wordregions.experiment.data.benchmarks import pair_words, read_similarity
from wordregions.experiment.systems import Answers, Systems
from wordregions.experiment.tasks import metrics
from wordregions.experiment.tasks.metrics import Bootstrap, Metric, Score
from wordregions.files import StrPath


def read_sets(files: Mapping[str, StrPath]) -> pd.DataFrame:
    """Similarity sets as one table, with each pair's `dataset`."""
    sets = [read_similarity(path).assign(dataset=name) for name, path in files.items()]
    return pd.concat(sets, ignore_index=True)


def score_sets(
    pairs: pd.DataFrame, predicted: np.ndarray, bootstrap: Bootstrap, mask: np.ndarray | bool = True
) -> dict[str, Score]:
    """Each set's ρ on the pairs in `mask`, and their `micro` average."""
    gold, scores = pairs["score"].to_numpy(), {}
    for name in pairs["dataset"].unique():
        rows = (pairs["dataset"] == name).to_numpy() & mask
        scores[name] = metrics.spearman(gold[rows], predicted[rows], bootstrap, name)
    return scores | {"micro": metrics.micro_average(list(scores.values()))}


def evaluate_ranking(
    task: str, pairs: pd.DataFrame, systems: Systems, answers: Answers, bootstrap: Bootstrap
) -> Iterator[Metric]:
    """Score the `answers` on all pairs, and on each view. Only word similarity has a micro average."""
    masks = {"": np.ones(len(pairs), bool)}
    for ending, words in systems.views(pair_words(pairs)).items():
        masks[ending] = metrics.both_in(pairs, words)
    sets = {name: (pairs["dataset"] == name).to_numpy() for name in pairs["dataset"].unique()}
    if task == "similarity":
        sets["micro"] = masks[""]
    else:
        masks.pop("_one_piece", None)
        masks["_different_words"] = (pairs["word1"] != pairs["word2"]).to_numpy()
    for name, rows in sets.items():
        yield metrics.coverage(task, name, systems.name, masks["_covered"][rows])
    predictions = dict(answers)
    for ending, mask in masks.items():
        scores = {system: score_sets(pairs, each, bootstrap, mask) for system, each in predictions.items()}
        for name, rows in sets.items():
            by_system = {system: each[name] for system, each in scores.items()}
            yield from metrics.rows_with_tests(task, name, f"spearman{ending}", by_system, int(rows.sum()))
