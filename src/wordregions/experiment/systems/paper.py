"""The paper's systems: which settings each task scores, their names in metrics.csv, and their answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from wordregions.experiment.data.benchmarks import occurrences_of, pair_words
from wordregions.experiment.systems import Answers, corpus_views
from wordregions.experiment.tasks.relations import classify_senses, predict_by_lookup
from wordregions.experiment.vector_sets import Senses, read_vector_sets, senses_at
from wordregions.files import StrPath, read_json
from wordregions.induction.clusterers import MEAN, Setting, fit
from wordregions.induction.vectors import paired_cosines
from wordregions.progress import progress

SettingsByTask = Mapping[str, Sequence[dict]]
Named = dict[str, Setting]


def fixed_systems(encoder: str, settings: Sequence[dict]) -> Named:
    """The plain mean, then the settings that the config gives."""
    given = {f"{encoder}+{fields['method']}": Setting(**fields) for fields in settings}
    return {f"{encoder}+mean": MEAN, **given}


def named_settings(task: str, encoder: str, fixed: SettingsByTask, choice: StrPath) -> Named:
    """The fixed and the tuned systems of `task`. The context task borrows the other two tasks' settings."""
    tuned = {name: [Setting(**fields) for fields in chosen] for name, chosen in read_json(choice).items()}
    if task != "context":
        named = fixed_systems(encoder, fixed[task])
        return named | {f"{encoder}+{setting.method}-tuned": setting for setting in tuned[task]}
    named = {f"{encoder}+mean": MEAN}
    for source in ("similarity", "relations"):
        for setting in (Setting(**fields) for fields in fixed[source]):
            name = f"{encoder}+{setting.method}" + (f"-eps{setting.eps:g}" if setting.eps else "")
            named[name if named.get(name, setting) == setting else f"{name}-{source}"] = setting
    for source in ("similarity", "relations"):
        named |= {f"{encoder}+{setting.method}-tuned-{source}": setting for setting in tuned[source]}
    return named


def largest_cosines(pairs: pd.DataFrame, senses: Senses) -> np.ndarray:
    """The paper's word similarity: the cosine between the two words' largest regions."""
    first, second = ([senses[word][0] for word in pairs[side].tolist()] for side in ("word1", "word2"))
    return paired_cosines(first, second)


@dataclass
class PaperSystems:
    name: str
    settings: Named
    groups: Sequence[StrPath]
    labels: Sequence[StrPath]
    vocabulary: pd.DataFrame
    seed: int

    def views(self, words: set[str]) -> dict[str, set[str]]:
        return corpus_views(self.vocabulary)

    def _senses(self, words: set[str], setting: Setting) -> Senses:
        return senses_at(read_vector_sets(self.groups, words, self.labels, [setting]), setting)

    def similarity(self, pairs: pd.DataFrame) -> Answers:
        for name, setting in self.settings.items():
            yield name, largest_cosines(pairs, self._senses(pair_words(pairs), setting))

    def context(self, pairs: pd.DataFrame, vectors: np.ndarray) -> Answers:
        """By the occurrences' own vectors, then by the sense vectors of the regions that they fall in."""
        own, words = vectors[:, 0], occurrences_of(pairs)["word"]
        yield self.name, paired_cosines(*np.split(own, 2))
        rows_of = words.groupby(words).indices
        senses = {setting: np.full(own.shape, np.nan, dtype=np.float32) for setting in self.settings.values()}
        for vector_set in progress(read_vector_sets(self.groups, rows_of), "Clustering", len(rows_of)):
            for members, clusterer in fit(vector_set.vectors, list(senses), self.seed):
                for row in rows_of[vector_set.word]:
                    for setting, sense in zip(members, clusterer.sense_vectors(own[row]), strict=True):
                        senses[setting][row] = sense
        for name, setting in self.settings.items():
            yield name, paired_cosines(*np.split(senses[setting], 2))

    def relations(self, splits: Sequence[pd.DataFrame], options: dict) -> Answers:
        yield "lookup", predict_by_lookup(splits[0], pd.concat(splits[1:]))
        for setting in dict.fromkeys(self.settings.values()):
            names = [name for name, each in self.settings.items() if each == setting]
            senses = self._senses(pair_words(*splits), setting)
            for classifier, labels in classify_senses(splits, senses, options):
                yield from ((f"{name}-{classifier}", labels) for name in names)
