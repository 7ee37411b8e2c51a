"""How far a user can rely on a model: its confidence, "no known sense", rare senses, and stability."""

from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment
from sklearn.metrics.cluster import contingency_matrix

from wordregions.experiment.systems.inducers import usages_of
from wordregions.experiment.tasks.agreement import score_labels
from wordregions.experiment.tasks.metrics import Bootstrap, Score, resample
from wordregions.induction.vectors import NOISE
from wordregions.model.estimator import SenseModel

BANDS = {"low": (0, 0.7), "middle": (0.7, 0.9), "high": (0.9, np.inf)}
COMMON, RARE = 97, 3  # usages of the two senses from which a rare one is to be found
FEW = 20

Scores = Iterator[tuple[str, Score]]
NewModel = Callable[[], SenseModel]


def _mean(words: pd.Series, values: pd.Series, bootstrap: Bootstrap) -> Score:
    """Over all the values, with an interval over words."""
    totals = values.astype(float).groupby(words.to_numpy()).agg(["sum", "size"]).to_numpy()
    score = resample(lambda rows: np.divide(*totals[rows].sum(axis=0)), len(totals), bootstrap, "reliability")
    return score._replace(scored=len(values))


def score_confidence(rows: pd.DataFrame, model: SenseModel, bootstrap: Bootstrap) -> Scores:
    """A usage is right if people gave it the label that they gave most of the usages of its sense."""
    rows = rows.assign(sense=model.labels_, confidence=model.confidence_)
    rows["right"] = rows["gold"] == rows.groupby(["word", "sense"])["gold"].transform(
        lambda gold: gold.mode()[0]
    )
    for band, (low, high) in BANDS.items():
        own = rows[rows["confidence"].between(low, high, inclusive="left")]
        if len(own):
            yield f"confidence_{band}", _mean(own["word"], own["confidence"], bootstrap)
            yield f"right_{band}", _mean(own["word"], own["right"], bootstrap)


def _ranked(rows: pd.DataFrame) -> pd.DataFrame:
    """With each usage's `place` among those of its gold sense, and that sense's `rank` by size."""
    sizes = rows.groupby(["word", "gold"]).size()
    ranks = sizes.groupby("word").rank(method="first", ascending=False).astype(int) - 1
    return rows.assign(place=rows.groupby(["word", "gold"]).cumcount()).join(
        ranks.rename("rank"), ["word", "gold"]
    )


def score_unknown(rows: pd.DataFrame, new_model: NewModel, bootstrap: Bootstrap) -> Scores:
    """Fit to every second usage, without each gold sense in turn, and tag the others."""
    rows, trials = _ranked(rows), []
    highest = rows.groupby("word")["rank"].transform("max")
    for rank in range(highest.max() + 1 if highest.any() else 0):
        words = rows[highest >= max(rank, 1)]
        seen, later = words[words["place"] % 2 == 0], words[words["place"] % 2 == 1]
        tags = new_model().fit(usages_of(seen[seen["rank"] != rank])).predict(usages_of(later))
        trials.append(later.assign(is_new=later["rank"] == rank, refused=tags == NOISE))
    for is_new, own in pd.concat(trials, ignore_index=True).groupby("is_new") if trials else ():
        yield (
            "unknown_if_new" if is_new else "unknown_if_known",
            _mean(own["word"], own["refused"], bootstrap),
        )


def score_rare(rows: pd.DataFrame, new_model: NewModel, bootstrap: Bootstrap) -> Scores:
    """A rare sense is found if most of its usages share a sense, of which they are the greater part."""
    rows, found = _ranked(rows), []
    common = rows.query("rank == 0 and place < @COMMON")
    for _, rare in rows.query("rank > 0 and place < @RARE").groupby("rank"):
        sample = pd.concat([common, rare])
        sample = sample[sample.groupby("word")["word"].transform("size") == COMMON + RARE]
        if sample.empty:
            continue
        labels = new_model().fit_predict(usages_of(sample))
        for word, own in sample.assign(sense=labels).groupby("word"):
            hits = own.loc[own["rank"] > 0, "sense"].value_counts()
            found.append((word, 2 * hits.iloc[0] > max(RARE, (own["sense"] == hits.index[0]).sum())))
    if found:
        trials = pd.DataFrame(found, columns=["word", "found"])
        yield "rare_found", _mean(trials["word"], trials["found"], bootstrap)


def score_few(rows: pd.DataFrame, new_model: NewModel, bootstrap: Bootstrap) -> Scores:
    few = rows.groupby("word").head(FEW).reset_index(drop=True)
    labels = new_model().fit_predict(usages_of(few))
    yield "ari_of_few", score_labels(few["word"], few["gold"].to_numpy(), labels, bootstrap, "few")["ari"]


def score_halves(rows: pd.DataFrame, new_model: NewModel, bootstrap: Bootstrap) -> Scores:
    """Two models are fitted to disjoint halves of each word's usages, and both label all of them."""
    rows = rows[rows.duplicated("word", keep=False)].reset_index(drop=True)
    halves = rows.groupby(rows.groupby("word").cumcount() % 2)
    first, second = (new_model().fit(usages_of(half)).predict(usages_of(rows)) for _, half in halves)
    yield "ari_of_halves", score_labels(rows["word"], first, second, bootstrap, "halves")["ari"]


def _changed(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Which usages differ in sense, once the two labellings' senses are paired off as well as they can be."""
    first, second = (np.unique(labels, return_inverse=True)[1] for labels in (first, second))
    pairs = dict(zip(*linear_sum_assignment(contingency_matrix(first, second), maximize=True), strict=True))
    return np.array([pairs.get(one) != other for one, other in zip(first, second, strict=True)])


def score_rounding(rows: pd.DataFrame, narrow: np.ndarray, wide: np.ndarray, bootstrap: Bootstrap) -> Scores:
    """`narrow` and `wide` are the labels from bfloat16 and from float32."""
    changed = np.empty(len(rows), bool)
    for own in rows.groupby("word").indices.values():
        changed[own] = _changed(narrow[own], wide[own])
    yield "changed_by_rounding", _mean(rows["word"], pd.Series(changed), bootstrap)
