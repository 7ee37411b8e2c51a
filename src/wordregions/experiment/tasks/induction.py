"""Sense induction, scored as in SemEval-2010 task 14: V-measure and paired F, and their geometric mean."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from sklearn.metrics import pair_confusion_matrix, v_measure_score

from wordregions.errors import InputError
from wordregions.experiment.systems.best import MEAN, System, variants
from wordregions.experiment.tasks.metrics import BEST, Bootstrap, Metric, Score, resample, rows_with_tests
from wordregions.files import StrPath
from wordregions.induction.linkage import split_senses
from wordregions.induction.space import join_layers

RANDOM_SENSES = 4  # as in the task's own random baseline


def _paired_f(gold: np.ndarray, predicted: np.ndarray) -> float:
    (_, wrong), (missed, right) = pair_confusion_matrix(gold, predicted)
    return 2 * right / max(2 * right + wrong + missed, 1)


def score_labels(
    items: pd.Series, gold: np.ndarray, predicted: np.ndarray, bootstrap: Bootstrap
) -> dict[str, Score]:
    """Each item is scored apart and weighs as its instances. The bootstrap resamples items."""
    groups = list(items.groupby(items).indices.values())
    sizes = np.array([len(rows) for rows in groups])
    v, f = (
        np.array([measure(gold[rows], predicted[rows]) for rows in groups])
        for measure in (v_measure_score, _paired_f)
    )
    measures = {
        "v_measure": lambda rows: np.average(v[rows], weights=sizes[rows]),
        "paired_f": lambda rows: np.average(f[rows], weights=sizes[rows]),
        "fv_mean": lambda rows: (
            np.sqrt(max(v[rows] @ sizes[rows] * (f[rows] @ sizes[rows]), 0)) / sizes[rows].sum()
        ),
    }
    return {
        name: resample(measure, len(groups), bootstrap, "semeval2010")._replace(scored=len(items))
        for name, measure in measures.items()
    }


def _labels(instances: pd.DataFrame, vectors: np.ndarray, system: System, way: str) -> np.ndarray:
    labels, measures, recipe = np.empty(len(instances), dtype=int), system.measures, system.measures.recipe
    for (_, word), rows in instances.groupby(["item", "word"]).indices.items():
        points = measures.space.project(vectors[rows])
        if way == "extend":
            labels[rows] = measures.extend(system.profile(word), points)
        elif way == "tag":
            labels[rows] = measures.tag(system.profile(word), points)[0]
        else:
            threshold = measures.space.level(recipe.split)
            labels[rows] = split_senses(join_layers(points, recipe.sense_layers), threshold, recipe.min_share)
    return labels


def evaluate_induction(
    instances: pd.DataFrame,
    key: pd.Series,
    vectors: np.ndarray,
    folders: Mapping[str, StrPath],
    bootstrap: Bootstrap,
) -> list[Metric]:
    """`best` extends the corpus's regions with the instances. Two other rows use either of those alone."""
    if missing := set(instances["instance"]) - set(key.index):
        raise InputError(f"SemEval's key lacks {len(missing)} instances, such as {min(missing)}")
    n, gold = len(instances), key[instances["instance"]].to_numpy(dtype=str)
    labels = {
        "one-sense": np.zeros(n, dtype=int),
        "one-per-instance": np.arange(n),
        "random": bootstrap.generator("random").integers(RANDOM_SENSES, size=n),
    }
    for variant, system in variants(folders):
        # Extending would give the plain mean new senses, and so make it no control.
        is_control = variant == MEAN
        labels[variant] = labels["one-sense"] if is_control else _labels(instances, vectors, system, "extend")
        if variant == BEST:
            labels |= {f"best-{way}": _labels(instances, vectors, system, way) for way in ("tag", "fresh")}
    scores = {name: score_labels(instances["item"], gold, each, bootstrap) for name, each in labels.items()}
    rows = []
    for metric in ("fv_mean", "v_measure", "paired_f"):
        by_system = {name: each[metric] for name, each in scores.items()}
        rows += rows_with_tests("induction", "semeval2010", metric, by_system, n)
    return rows
