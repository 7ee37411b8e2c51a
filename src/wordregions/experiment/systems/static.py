"""A static baseline's answers. Two words are as similar as their closest components, in any context."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from wordregions.experiment.baselines.static import StaticVectors
from wordregions.experiment.data.benchmarks import pair_words
from wordregions.experiment.systems import Answers
from wordregions.experiment.tasks.relations import classify_senses
from wordregions.induction.vectors import unit_vectors


@dataclass
class StaticSystem:
    name: str
    model: StaticVectors

    def views(self, words: set[str]) -> dict[str, set[str]]:
        return {"_covered": set(filter(self.model.knows, words))}

    def similarity(self, pairs: pd.DataFrame) -> Answers:
        senses = self.model.senses(pair_words(pairs))
        unit = {word: unit_vectors(each, np.float64) for word, each in senses.items()}
        words = zip(pairs["word1"].tolist(), pairs["word2"].tolist(), strict=True)
        yield self.name, np.array([(unit[first] @ unit[second].T).max() for first, second in words]).round(12)

    def context(self, pairs: pd.DataFrame, vectors: np.ndarray) -> Answers:
        return self.similarity(pairs)

    def relations(self, splits: Sequence[pd.DataFrame], options: dict) -> Answers:
        for classifier, labels in classify_senses(splits, self.model.senses(pair_words(*splits)), options):
            yield f"{self.name}-{classifier}", labels
