"""Score each of the paper's settings on development data, and choose one per task and method."""

from collections.abc import Callable, Mapping, Sequence

import pandas as pd

from wordregions.experiment.data.benchmarks import pair_words, read_relations, read_similarity
from wordregions.experiment.systems.paper import largest_cosines
from wordregions.experiment.tasks.classifiers import fit_svm
from wordregions.experiment.tasks.metrics import Bootstrap, spearman
from wordregions.experiment.tasks.relations import features
from wordregions.experiment.vector_sets import Senses, read_vector_sets, senses_at
from wordregions.files import StrPath
from wordregions.induction.clusterers import Setting
from wordregions.progress import progress

PARAMETERS = ["method", "eps", "min_pts", "k"]


def _similarity(tables: list[pd.DataFrame], senses: Senses, options: dict) -> float:
    return spearman(tables[0]["score"].to_numpy(), largest_cosines(tables[0], senses), Bootstrap()).value


def _relations(splits: list[pd.DataFrame], senses: Senses, options: dict) -> float:
    """The SVM's F1 on the validation split, at its best C."""
    train, validation = features(splits, senses)
    return fit_svm(train, validation, options).validation_f1


# Each task's reader of a development file, and its score of a set's files.
DEVELOPMENT: dict[str, tuple[Callable, Callable]] = {
    "similarity": (read_similarity, _similarity),
    "relations": (read_relations, _relations),
}


def score_settings(
    task: str,
    files: Mapping[str, Sequence[StrPath]],
    settings: Sequence[Setting],
    groups: Sequence[StrPath],
    labels: Sequence[StrPath],
    options: dict,
) -> pd.DataFrame:
    """One row per development set in `files` and setting."""
    read, score = DEVELOPMENT[task]
    sets, rows = {name: list(map(read, paths)) for name, paths in files.items()}, []
    words = pair_words(*(table for tables in sets.values() for table in tables))
    for setting in progress(settings, "Scoring settings", len(settings)):
        senses = senses_at(read_vector_sets(groups, words, labels, [setting]), setting)
        for name, tables in sets.items():
            value = score(tables, senses, options)
            rows.append({"task": task, "dataset": name, **setting.fields(), "value": value})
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
