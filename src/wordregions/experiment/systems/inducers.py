"""The systems that are scored against sense labels. Each is a `SenseModel`, as a user would make it."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from sklearn.cluster import AgglomerativeClustering
from sklearn.metrics import silhouette_score

from wordregions.experiment.data.sense_sets import COLUMNS
from wordregions.experiment.tasks.metrics import BEST, FINE
from wordregions.induction.clusterers import Setting
from wordregions.model.estimator import SenseModel
from wordregions.usages import Usages

Options = dict[str, Any]  # arguments of SenseModel
ONE_SENSE = "one-sense"
# Each ablation's name and what it changes in the recipe. The one without labels is always scored.
NO_LENS = {"no-lens": {"by_lens": 0}}
ABLATIONS = NO_LENS | {
    "no-substitutes": {"by_substitutes": 0},
    "no-space": {"by_space": 0},
    "space-alone": {"by_lens": 0, "by_substitutes": 0},
    "lens-alone": {"by_space": 0, "by_substitutes": 0},
    "as-written": {"plain_forms": False},
}
MOST_CLUSTERS = 10


class WardWithSilhouette:
    """The usual script: Ward's method, cut into the number of clusters that has the best silhouette."""

    def fit_predict(self, vectors: np.ndarray) -> np.ndarray:
        counts = range(2, min(MOST_CLUSTERS + 1, len(np.unique(vectors, axis=0))))
        cuts = [AgglomerativeClustering(count).fit_predict(vectors) for count in counts]
        return max(cuts, key=lambda cut: silhouette_score(vectors, cut), default=np.zeros(len(vectors), int))


def baselines(encoder_name: str, papers_settings: Sequence[Mapping[str, Any]]) -> dict[str, Options]:
    clusterers: dict[str, Any] = {each["method"]: Setting(**each) for each in papers_settings}
    clusterers["ward"] = WardWithSilhouette()
    return {
        f"{encoder_name}+{name}": {"clusterer": each, "space": "raw"} for name, each in clusterers.items()
    }


def for_pairs(encoder_name: str) -> dict[str, Options]:
    """Pairs are rated by the cosine of `sense_vectors`, in which no clusterer plays a part."""
    return {
        BEST: {},
        f"{BEST}-no-lens": {"recipe": NO_LENS["no-lens"]},
        f"{encoder_name}+cosine": {"clusterer": AgglomerativeClustering(1), "space": "raw"},
    }


def ours(granularity: str, ablation: bool, merges: Sequence[float]) -> dict[str, Options]:
    """Both granularities; the one that aims at the set without an ingredient; and other values of `merge`."""
    systems: dict[str, Options] = {BEST: {}, FINE: {"granularity": "fine"}}
    whole = FINE if granularity == "fine" else BEST
    for name, changes in (ABLATIONS if ablation else NO_LENS).items():
        systems[f"{whole}-{name}"] = {"granularity": granularity, "recipe": changes}
    return systems | {f"best-merge{value:g}": {"recipe": {"merge": value}} for value in merges}


def usages_of(rows: pd.DataFrame) -> Usages:
    """Without the labels."""
    return Usages.from_frame(rows[COLUMNS])


def make_model(shared: Options, own: Options) -> SenseModel:
    """`shared` are the run's arguments, and `own` the system's."""
    recipe = shared["recipe"] | own.get("recipe", {})
    return SenseModel(**shared | own | {"recipe": recipe}, progress=False)
