"""Score every setting on development data, and choose one per task and method."""

from collections.abc import Mapping, Sequence

import pandas as pd

from wordregions.clustering import Setting
from wordregions.files import StrPath
from wordregions.progress import progress
from wordregions.regions.senses import senses_at
from wordregions.regions.vector_sets import read_vector_sets
from wordregions.tasks import DEVELOPMENT

PARAMETERS = ["method", "eps", "min_pts", "k"]


def score_settings(
    task: str,
    files: Mapping[str, Sequence[StrPath]],
    settings: Sequence[Setting],
    groups: Sequence[StrPath],
    labels: Sequence[StrPath],
    options: dict,
) -> pd.DataFrame:
    """One row per development set in `files` and setting."""
    sets = {name: DEVELOPMENT[task](paths, options) for name, paths in files.items()}
    words = set().union(*(development.words for development in sets.values()))
    rows = []
    for setting in progress(settings, "settings", len(settings)):
        senses = senses_at(read_vector_sets(groups, words, labels, [setting]), [setting])[setting]
        for name, development in sets.items():
            rows.append(
                {"task": task, "dataset": name, **setting.fields(), "value": development.score(senses)}
            )
    table = pd.DataFrame(rows, columns=["task", "dataset", *PARAMETERS, "value"])
    return table.astype({"eps": float, "min_pts": "Int64", "k": "Int64", "value": float})


def mean_scores(sweep: pd.DataFrame) -> pd.DataFrame:
    """Each task's settings in ascending order, with the mean over its development sets."""
    return sweep.groupby(["task", *PARAMETERS], dropna=False)["value"].mean().reset_index()


def choose(sweep: pd.DataFrame) -> dict[str, list[dict]]:
    """Per task, each method's setting with the best mean score; on a tie, the smallest parameters."""
    choice: dict[str, list[dict]] = {}
    for (task, _), rows in mean_scores(sweep).groupby(["task", "method"]):
        [best] = rows.loc[[rows["value"].fillna(-2).idxmax()], PARAMETERS].dropna(axis=1).to_dict("records")
        choice.setdefault(task, []).append(best)
    return choice
