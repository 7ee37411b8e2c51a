"""Word similarity (Table 1): the cosine between the two words' largest regions."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from wordregions.clustering.vectors import paired_cosines
from wordregions.data.benchmarks import read_similarity
from wordregions.files import StrPath
from wordregions.regions.senses import Senses, senses_at
from wordregions.regions.vector_sets import read_vector_sets
from wordregions.tasks.metrics import (
    Bootstrap,
    Metric,
    Score,
    both_in,
    coverage,
    micro_average,
    pair_words,
    spearman,
)
from wordregions.tasks.systems import Systems


def score(pairs: pd.DataFrame, senses: Senses, bootstrap: Bootstrap, dataset: str = "") -> Score:
    first, second = ([senses[word][0] for word in pairs[column].tolist()] for column in ("word1", "word2"))
    predicted = paired_cosines(first, second) if first else np.empty(0)
    return spearman(pairs["score"].to_numpy(), predicted, bootstrap, dataset)


class SimilarityDevelopment:
    def __init__(self, files: Sequence[StrPath], options: dict) -> None:
        [self.pairs] = map(read_similarity, files)
        self.words = pair_words(self.pairs)

    def score(self, senses: Senses) -> float:
        return score(self.pairs, senses, Bootstrap()).value


def evaluate(
    files: Mapping[str, StrPath],
    encoder: str,
    systems: Systems,
    groups: Sequence[StrPath],
    labels: Sequence[StrPath],
    vocabulary: pd.DataFrame,
    bootstrap: Bootstrap,
) -> list[Metric]:
    """Score each set and their micro average on all pairs, covered ones, and covered one-piece words."""
    tables = {name: read_similarity(path) for name, path in files.items()}
    settings = list(systems.values())
    senses = senses_at(read_vector_sets(groups, pair_words(*tables.values()), labels, settings), settings)
    seen = vocabulary[vocabulary["count"] > 0]
    views = {
        "spearman": vocabulary["word"],
        "spearman_covered": seen["word"],
        "spearman_one_piece": seen.loc[seen["pieces"] == 1, "word"],
    }
    covered = {name: both_in(pairs, seen["word"]) for name, pairs in tables.items()}
    covered["micro"] = np.concatenate(list(covered.values()))
    rows = [coverage("similarity", name, encoder, mask) for name, mask in covered.items()]
    for system, setting in systems.items():
        for metric, words in views.items():
            scores = {
                name: score(pairs[both_in(pairs, words)], senses[setting], bootstrap, name)
                for name, pairs in tables.items()
            }
            scores["micro"] = micro_average(list(scores.values()))
            rows += [
                each.row("similarity", name, system, metric, len(covered[name]))
                for name, each in scores.items()
            ]
    return rows
