"""The systems that answer the benchmarks: the paper's, `best` and its ablations, and the baselines."""

from collections.abc import Iterator, Sequence
from typing import Protocol

import numpy as np
import pandas as pd

Answers = Iterator[tuple[str, np.ndarray]]  # each system's name in metrics.csv, and its answer to each pair


class Systems(Protocol):
    """A family of systems. Pairs have the columns word1 and word2."""

    name: str  # the system that carries the coverage rows

    def views(self, words: set[str]) -> dict[str, set[str]]:
        """Subsets of `words` on which scores are given too, by the metric's ending."""

    def similarity(self, pairs: pd.DataFrame) -> Answers: ...

    def context(self, pairs: pd.DataFrame, vectors: np.ndarray) -> Answers:
        """`vectors` (occurrences, layers, dimensions) are those of `occurrences_of(pairs)`."""

    def relations(self, splits: Sequence[pd.DataFrame], options: dict) -> Answers:
        """Trained on the first split, the labels of the validation split and then of the test split."""


def corpus_views(vocabulary: pd.DataFrame) -> dict[str, set[str]]:
    seen = vocabulary[vocabulary["count"] > 0]
    return {"_covered": set(seen["word"]), "_one_piece": set(seen.loc[seen["pieces"] == 1, "word"])}
