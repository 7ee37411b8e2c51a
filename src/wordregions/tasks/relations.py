"""Lexical relations (Table 2): classify the concatenation of the two words' closest sense vectors."""

import logging
from collections.abc import Sequence

import numpy as np
import pandas as pd

from wordregions.baselines.lookup import predict_by_lookup
from wordregions.clustering.vectors import unit_vectors
from wordregions.data.benchmarks import read_relations
from wordregions.files import StrPath
from wordregions.regions.senses import Senses, senses_at
from wordregions.regions.vector_sets import read_vector_sets
from wordregions.tasks.classifiers import CLASSIFIERS, Pairs, fit_svm, normaliser
from wordregions.tasks.metrics import Bootstrap, Metric, both_in, coverage, pair_words, weighted_f1
from wordregions.tasks.systems import Systems

log = logging.getLogger(__name__)


def closest_pairs(table: pd.DataFrame, senses: Senses) -> Pairs:
    """For each word pair, the two sense vectors at the least cosine distance."""
    unit = {word: unit_vectors(senses[word]) for word in pair_words(table)}
    distinct: tuple[dict, dict] = ({}, {})
    rows = np.empty((2, len(table)), dtype=int)
    for index, words in enumerate(zip(table["word1"].tolist(), table["word2"].tolist(), strict=True)):
        cosines = unit[words[0]] @ unit[words[1]].T
        for side, region in enumerate(divmod(int(cosines.argmax()), cosines.shape[1])):
            rows[side, index] = distinct[side].setdefault((words[side], region), len(distinct[side]))
    first, second = (np.stack([senses[word][region] for word, region in side]) for side in distinct)
    return Pairs((first, second), (rows[0], rows[1]), table["label"].to_numpy(dtype=str))


def features(splits: Sequence[pd.DataFrame], senses: Senses) -> list[Pairs]:
    """The classifiers' input for each split, normalised by the first one, the training split."""
    pairs = [closest_pairs(split, senses) for split in splits]
    return list(map(normaliser(pairs[0]), pairs))


class RelationDevelopment:
    """The SVM's F1 on the validation split, at its best C."""

    def __init__(self, files: Sequence[StrPath], options: dict) -> None:
        self.splits, self.options = list(map(read_relations, files)), options
        self.words = pair_words(*self.splits)

    def score(self, senses: Senses) -> float:
        train, validation = features(self.splits, senses)
        return fit_svm(train, validation, self.options).validation_f1


def evaluate(
    dataset: str,
    files: Sequence[StrPath],
    encoder: str,
    systems: Systems,
    groups: Sequence[StrPath],
    labels: Sequence[StrPath],
    vocabulary: pd.DataFrame,
    options: dict,
    bootstrap: Bootstrap,
) -> list[Metric]:
    """Score the look-up, and each system with both classifiers. `files` are train, val and test."""
    splits = list(map(read_relations, files))
    gold = splits[2]["label"].to_numpy(dtype=str)
    covered = both_in(splits[2], vocabulary.loc[vocabulary["count"] > 0, "word"])
    predictions = {"lookup": predict_by_lookup(splits[0], splits[2])}
    for setting in dict.fromkeys(systems.values()):
        senses = senses_at(read_vector_sets(groups, pair_words(*splits), labels, [setting]), [setting])[
            setting
        ]
        train, validation, test = features(splits, senses)
        for classifier, fit in CLASSIFIERS.items():
            fitted = fit(train, validation, options)
            log.info("%s, %s: validation F1 %.4f with %s", setting.name, classifier, *fitted[1:])
            names = [f"{system}-{classifier}" for system in systems if systems[system] == setting]
            predictions |= dict.fromkeys(names, fitted.predict(test))
    rows = [coverage("relations", dataset, encoder, covered)]
    for system, predicted in predictions.items():
        for metric, mask in (("f1", np.ones_like(covered)), ("f1_covered", covered)):
            score = weighted_f1(gold[mask], predicted[mask], bootstrap, dataset)
            rows.append(score.row("relations", dataset, system, metric, len(gold)))
    return rows
