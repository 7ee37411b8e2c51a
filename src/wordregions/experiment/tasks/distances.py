"""Is cosine the best distance? Word similarity with each distance for clustering and each for comparing."""

from collections.abc import Callable, Mapping, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
import pandas as pd

from wordregions.experiment.data.benchmarks import pair_words
from wordregions.experiment.tasks.metrics import Bootstrap, Metric, Score
from wordregions.experiment.tasks.ranking import read_sets, score_sets
from wordregions.experiment.vector_sets import read_vector_sets, region_members, sense_vectors
from wordregions.files import StrPath
from wordregions.induction.clusterers import Setting, cluster
from wordregions.induction.vectors import paired_cosines
from wordregions.progress import progress

Trial = tuple[Setting, str]  # how words are clustered, and the name of their comparer
_FIELDS = ["method", "eps", "min_pts", "k", "metric"]
_WHOLE = {"min_pts": "Int64", "k": "Int64"}


class Weighted(NamedTuple):
    """A word's regions, largest first."""

    vectors: np.ndarray  # (regions, dimensions)
    masses: np.ndarray  # their shares of the occurrences that are not noise


def weighted(vectors: np.ndarray, labels: np.ndarray) -> Weighted:
    sizes = np.array(list(map(len, region_members(labels))))
    return Weighted(sense_vectors(vectors, labels), sizes / sizes.sum())


def movers_distance(first: Weighted, second: Weighted) -> float:
    """Word mover's distance (Kusner et al., 2015): the least Euclidean cost of moving the first word's
    masses onto the second's."""
    import ot
    from scipy.spatial.distance import cdist

    costs = cdist(first.vectors, second.vectors)
    if 1 in costs.shape:  # only one plan exists
        return float(first.masses @ costs @ second.masses)
    return float(ot.emd2(first.masses, second.masses, costs))


# Each gives a higher number for more similar words.
COMPARERS: dict[str, Callable[[Weighted, Weighted], float]] = {
    "cosine": lambda first, second: paired_cosines(first.vectors[:1], second.vectors[:1])[0],
    "euclidean": lambda first, second: -float(np.linalg.norm(first.vectors[0] - second.vectors[0])),
    "movers": lambda first, second: -movers_distance(first, second),
}


def system_name(encoder: str, setting: Setting, comparer: str) -> str:
    """`bert+gmm-euclidean-movers` clusters by the first distance and compares by the second."""
    clustered = "" if setting.method == "mean" else f"-{setting.metric or 'cosine'}"
    return f"{encoder}+{setting.method}{clustered}-{comparer}"


def _scores(
    files: Mapping[str, StrPath], trials: Sequence[Trial], groups: Sequence[StrPath], bootstrap: Bootstrap
) -> dict[Trial, dict[str, Score]]:
    """The run's seed, which `bootstrap` carries, also starts the clustering."""
    pairs, scores = read_sets(files), {}
    words = pair_words(pairs)
    regions: dict[Setting, dict[str, Weighted]] = {setting: {} for setting, _ in trials}
    for each in progress(read_vector_sets(groups, words), "Clustering", len(words)):
        vectors = each.vectors.astype(np.float32)
        for setting, labels in cluster(vectors, list(regions), bootstrap.seed).items():
            regions[setting][each.word] = weighted(vectors, labels)
    for setting, comparer in trials:
        sides = (map(regions[setting].__getitem__, pairs[column]) for column in ("word1", "word2"))
        predicted = np.fromiter(map(COMPARERS[comparer], *sides), float)
        scores[setting, comparer] = score_sets(pairs, predicted, bootstrap)
    return scores


def sweep(
    files: Mapping[str, StrPath], settings: Sequence[Setting], groups: Sequence[StrPath], seed: int
) -> pd.DataFrame:
    """Every setting with every comparer, and its mean score on the development sets."""
    scores = _scores(files, list(product(settings, COMPARERS)), groups, Bootstrap(seed=seed))
    rows = [
        setting.fields() | {"comparer": comparer, "value": np.mean([by_set[name].value for name in files])}
        for (setting, comparer), by_set in scores.items()
    ]
    return pd.DataFrame(rows, columns=[*_FIELDS, "comparer", "value"]).astype(_WHOLE)


def choose(scores: pd.DataFrame) -> list[Trial]:
    """The best setting for each method and pair of distances; on a tie, the first."""
    table = scores.astype(_WHOLE).fillna({"value": -2})
    best = table.groupby(["method", "metric", "comparer"], dropna=False, sort=False)["value"].idxmax()
    return [
        (Setting(**{name: row[name] for name in _FIELDS if pd.notna(row[name])}), row["comparer"])
        for row in table.loc[best].to_dict("records")
    ]


def evaluate(
    files: Mapping[str, StrPath],
    encoder: str,
    trials: Sequence[Trial],
    groups: Sequence[StrPath],
    bootstrap: Bootstrap,
) -> list[Metric]:
    """Each trial's scores, and its micro average's gain over the same method with cosine throughout."""
    scores, rows = _scores(files, trials, groups, bootstrap), []
    cosine = {
        setting.method: by_set["micro"]
        for (setting, comparer), by_set in scores.items()
        if not setting.metric and comparer == "cosine"
    }
    for (setting, comparer), by_set in scores.items():
        system, own, base = system_name(encoder, setting, comparer), by_set["micro"], cosine[setting.method]
        for name, score in by_set.items():
            rows.append(score.row("similarity", name, system, "spearman", score.scored))
        if own is not base:  # both were resampled with the same pairs
            gain = Score(own.value - base.value, own.resampled - base.resampled, own.scored)
            rows.append(gain.row("similarity", "micro", system, "spearman_gain", own.scored))
    return rows
