"""WiC: is a word used in one sense in two sentences? A logistic regression weighs a few cosines."""

from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from wordregions.encoders import MASK
from wordregions.experiment.data.benchmarks import occurrences_of
from wordregions.experiment.data.sense_sets import as_headwords
from wordregions.experiment.systems.best import System, variants
from wordregions.experiment.tasks.metrics import Bootstrap, Metric, accuracy, rows_with_tests
from wordregions.files import StrPath


def as_slots(rows: pd.DataFrame) -> pd.DataFrame:
    """Rows (word, text, start, end) with each word masked."""
    spans = rows[["text", "start", "end"]].itertuples(index=False)
    texts = [text[:start] + MASK + text[end:] for text, start, end in spans]
    return rows.assign(text=texts, end=rows["start"] + len(MASK))


def wic_views(pairs: pd.DataFrame, masked: bool) -> pd.DataFrame:
    """The occurrences with the headword put in, then as written, then, if `masked`, as slots."""
    rows = occurrences_of(pairs)
    return pd.concat([as_headwords(rows), rows, *([as_slots(rows)] if masked else [])], ignore_index=True)


def same_tag(pairs: pd.DataFrame, points: np.ndarray, system: System) -> np.ndarray:
    """Whether both sides have the same most probable region. `points` is (2, pairs, layers, dimensions)."""
    same = np.empty(len(pairs), dtype=bool)
    for word, rows in pairs.groupby("word1").indices.items():
        first, second = (system.measures.posterior(system.profile(word), side[rows])[0] for side in points)
        same[rows] = first.argmax(axis=1) == second.argmax(axis=1)
    return same


def _region_features(pairs: pd.DataFrame, points: np.ndarray, system: System) -> np.ndarray:
    values, measures = np.empty((len(pairs), 4)), system.measures
    for word, rows in pairs.groupby("word1").indices.items():
        profile = system.profile(word)
        (one, doubt1), (two, doubt2) = (measures.posterior(profile, side[rows]) for side in points)
        centres = profile.centres[-measures.recipe.sense_layers :]
        cosines = (centres @ centres.swapaxes(1, 2)).mean(axis=0)
        values[rows, 0] = (one * two).sum(axis=1)
        values[rows, 1] = (one @ cosines * two).sum(axis=1)
        values[rows, 2], values[rows, 3] = doubt1 + doubt2, np.abs(doubt1 - doubt2)
    return values


def _features(pairs: pd.DataFrame, vectors: np.ndarray, system: System, views: int) -> np.ndarray:
    columns = []
    for index, view in enumerate(vectors.reshape(-1, 2, len(pairs), *vectors.shape[1:])[: max(views, 1)]):
        points = np.stack([system.measures.space.project(side) for side in view])
        if index == 0:
            columns.append(_region_features(pairs, points, system))
        if views:
            cosines = np.einsum("pld,pld->pl", *points)
            columns.append(cosines if system.measures.recipe.word_layers > 1 else cosines[:, -1:])
    return np.hstack(columns)


def evaluate_wic(
    pairs: pd.DataFrame, vectors: np.ndarray, folders: Mapping[str, StrPath], bootstrap: Bootstrap
) -> Iterator[Metric]:
    """`vectors` are those of `wic_views(pairs)`. Dev is scored after a fit to train; test, to both."""
    gold, split = pairs["same"].to_numpy(), pairs["split"].to_numpy()
    stages = {
        "accuracy": (split != "test", split == "test"),
        "accuracy_dev": (split == "train", split == "dev"),
    }
    inputs = {
        variant: _features(pairs, vectors, system, {"best-no-slots": 2, "best-no-own": 0}.get(variant, 3))
        for variant, system in variants(folders, "best-no-slots", "best-no-own")
    }
    for metric, (fitted, scored) in stages.items():
        scores = {}
        for variant, features in inputs.items():
            model = make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000))
            is_right = model.fit(features[fitted], gold[fitted]).predict(features[scored]) == gold[scored]
            scores[variant] = accuracy(is_right, bootstrap, "wic")
        yield from rows_with_tests("wic", "wic", metric, scores, int(scored.sum()))
