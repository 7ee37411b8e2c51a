"""Similarity in context (Table 3): each occurrence takes the sense vector of the region that it falls in."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from wordregions.clustering import Setting, fit
from wordregions.clustering.vectors import paired_cosines
from wordregions.data.benchmarks import occurrences_of
from wordregions.files import StrPath
from wordregions.progress import progress
from wordregions.regions.vector_sets import VectorSet, read_vector_sets
from wordregions.tasks.metrics import Bootstrap, Metric, both_in, coverage, pair_words, spearman
from wordregions.tasks.systems import Systems


def assign(
    words: pd.Series,
    vectors: np.ndarray,
    vector_sets: Iterable[VectorSet],
    settings: Sequence[Setting],
    seed: int,
) -> dict[Setting, np.ndarray]:
    """Per setting, the sense vector of each occurrence, given its word and its own vector."""
    rows_of = words.groupby(words).indices
    senses = {setting: np.full(vectors.shape, np.nan, dtype=np.float32) for setting in settings}
    for vector_set in progress(vector_sets, "words", len(rows_of)):
        for members, clusterer in fit(vector_set.vectors, settings, seed):
            for row in rows_of[vector_set.word]:
                for setting, sense in zip(members, clusterer.sense_vectors(vectors[row]), strict=True):
                    senses[setting][row] = sense
    return senses


def evaluate(
    dataset: str,
    pairs: pd.DataFrame,
    vectors: np.ndarray,
    encoder: str,
    systems: Systems,
    groups: Sequence[StrPath],
    vocabulary: pd.DataFrame,
    seed: int,
    bootstrap: Bootstrap,
) -> list[Metric]:
    """Score the raw `vectors` of `occurrences_of(pairs)` and each system: on all pairs, on covered ones, and
    on pairs of two different words."""
    vector_sets = read_vector_sets(groups, pair_words(pairs))
    senses = assign(occurrences_of(pairs)["word"], vectors, vector_sets, list(systems.values()), seed)
    covered = both_in(pairs, vocabulary.loc[vocabulary["count"] > 0, "word"])
    views = {
        "spearman": np.ones_like(covered),
        "spearman_covered": covered,
        "spearman_different_words": (pairs["word1"] != pairs["word2"]).to_numpy(),
    }
    rows = [coverage("context", dataset, encoder, covered)]
    for system, sides in {
        encoder: vectors,
        **{name: senses[setting] for name, setting in systems.items()},
    }.items():
        predicted = paired_cosines(*np.split(sides, 2))
        for metric, mask in views.items():
            score = spearman(pairs["score"].to_numpy()[mask], predicted[mask], bootstrap, dataset)
            rows.append(score.row("context", dataset, system, metric, len(pairs)))
    return rows
