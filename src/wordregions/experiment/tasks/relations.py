"""Lexical relations (Table 2). The paper classifies the two words' closest sense vectors, end to end."""

import logging
from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from wordregions.experiment.data.benchmarks import pair_words, read_relations
from wordregions.experiment.systems import Answers, Systems
from wordregions.experiment.tasks import metrics
from wordregions.experiment.tasks.classifiers import CLASSIFIERS, Pairs, normaliser
from wordregions.experiment.tasks.metrics import BEST, Bootstrap, Metric
from wordregions.experiment.vector_sets import Senses
from wordregions.files import StrPath
from wordregions.induction.vectors import unit_vectors

log = logging.getLogger(__name__)


def predict_by_lookup(train: pd.DataFrame, pairs: pd.DataFrame) -> np.ndarray:
    """What a set gives away to a system with no vectors: the second word's commonest training label.

    For a new word, or on a tie, it is the commoner label overall.
    """
    overall = train["label"].value_counts().sort_index().sort_values(ascending=False, kind="stable").index
    by_word = pd.crosstab(train["word2"], train["label"])[overall].idxmax(axis=1)
    return pairs["word2"].map(by_word).fillna(overall[0]).to_numpy()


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


def classify_senses(splits: Sequence[pd.DataFrame], senses: Senses, options: dict) -> Answers:
    """The answers of each of the paper's classifiers."""
    train, validation, test = features(splits, senses)
    for classifier, fit in CLASSIFIERS.items():
        fitted = fit(train, validation, options)
        log.info("%s: validation F1 %.4f with %s", classifier, *fitted[1:])
        yield classifier, np.concatenate([fitted.predict(validation), fitted.predict(test)])


def evaluate_relations(
    dataset: str, files: Sequence[StrPath], systems: Systems, options: dict, bootstrap: Bootstrap
) -> Iterator[Metric]:
    """`files` are train, val and test."""
    splits = list(map(read_relations, files))
    validation, gold = (split["label"].to_numpy(dtype=str) for split in splits[1:])
    covered = metrics.both_in(splits[2], systems.views(pair_words(splits[2]))["_covered"])
    yield metrics.coverage("relations", dataset, systems.name, covered)
    answers = dict(systems.relations(splits, options))
    f1 = metrics.paired_f1 if BEST in answers else metrics.weighted_f1
    for metric, mask in (("f1", np.ones_like(covered)), ("f1_covered", covered)):
        tested = {name: labels[len(validation) :][mask] for name, labels in answers.items()}
        scores = {name: f1(gold[mask], labels, bootstrap, dataset) for name, labels in tested.items()}
        yield from metrics.rows_with_tests("relations", dataset, metric, scores, len(gold))
    for name, labels in answers.items() if BEST in answers else ():  # its network was shaped on these
        score = metrics.weighted_f1(validation, labels[: len(validation)], bootstrap, dataset)
        yield score.row("relations", dataset, name, "f1_validation", len(validation))
