"""Score rankings of words by change against people's. Intervals are over words."""

import numpy as np
import pandas as pd

from wordregions.experiment.data.change_sets import distances, graded_change
from wordregions.experiment.tasks.metrics import BEST, Bootstrap, Metric, rows_with_tests, spearman
from wordregions.induction.vectors import unit
from wordregions.model.estimator import SenseModel
from wordregions.usages import Usages

TASK = "change"
SYSTEMS = {
    BEST: "SenseModel.change",
    "best-jsd": "Jensen–Shannon distance between the periods' senses",
    "best-apd": "Mean cosine distance between the periods' usages",
}


def _mean_distances(model: SenseModel, periods: np.ndarray) -> pd.Series:
    """The usual baseline. It is high for a word with many senses, whether or not they changed."""
    points, is_first, found = unit(model.transform(model.usages_)), periods == periods[0], {}
    for word, rows in model.usages_.rows.items():
        if 0 < is_first[rows].sum() < len(rows):
            first, second = points[rows[is_first[rows]]], points[rows[~is_first[rows]]]
            found[word] = 1 - first.mean(axis=0) @ second.mean(axis=0)
    return pd.Series(found)


def evaluate_change(
    dataset: str, rows: pd.DataFrame, model: SenseModel, bootstrap: Bootstrap
) -> list[Metric]:
    """`model` is fitted here, to the usages without their labels."""
    model.fit(Usages.from_frame(rows.drop(columns="gold")))
    rankings = {
        BEST: model.change(by="period").set_index("word")["score"],
        "best-jsd": distances(rows.assign(sense=model.labels_), "sense"),
        "best-apd": _mean_distances(model, rows["period"].to_numpy()),
    }
    gold = graded_change(rows)
    scores = {
        system: spearman(gold.to_numpy(), ranking[gold.index].to_numpy(), bootstrap, dataset)
        for system, ranking in rankings.items()
    }
    return rows_with_tests(TASK, dataset, "spearman", scores, rows["word"].nunique())
