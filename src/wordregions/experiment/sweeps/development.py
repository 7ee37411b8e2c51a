"""The development data of `best`: all that its sweep sees of the benchmarks."""

from collections.abc import Mapping, Sequence

import pandas as pd

from wordregions.config.catalog import BENCHMARKS, Benchmark
from wordregions.experiment.data.benchmarks import read_relations, read_similarity
from wordregions.experiment.data.hypernymy import HYPERNYMY_SETS, read_hypernymy
from wordregions.experiment.data.sense_sets import read_wic
from wordregions.files import StrPath


def read_development(
    files: Mapping[str, Sequence[StrPath]], catalog: Mapping[str, Benchmark] = BENCHMARKS
) -> pd.DataFrame:
    """The development rows of the benchmarks in `files`, with their `task` and `dataset`."""
    tables = []
    for name, paths in files.items():
        benchmark = catalog[name]
        if name in HYPERNYMY_SETS:
            task, table = "hypernymy", read_hypernymy(name, files).query("is_validation")
        elif benchmark.layout == "wic":
            task, table = "wic", read_wic(paths[0], ("train", "dev")).rename(columns={"same": "gold"})
        elif benchmark.role == "relations.datasets":
            task, table = "relations", read_relations(paths[1])
        elif benchmark.role == "similarity.dev" or benchmark.layout == "simverb":
            pairs = read_similarity(paths[0], 3 if benchmark.layout == "simverb" else 2)
            task, table = "similarity", pairs.rename(columns={"score": "gold"})
        else:
            continue
        tables.append(
            table.assign(task=task, dataset=name, gold=table.get("gold", 0)).astype({"gold": float})
        )
    return pd.concat(tables, ignore_index=True)


def sets_of(development: pd.DataFrame, task: str) -> dict[str, pd.DataFrame]:
    """One task's tables by name."""
    kinds = {"start1": int, "end1": int, "start2": int, "end2": int, "is_validation": bool}
    sets = {}
    for name, rows in development[development["task"] == task].groupby("dataset"):
        table = rows.dropna(axis=1, how="all").reset_index(drop=True)
        sets[name] = table.astype({column: kind for column, kind in kinds.items() if column in table})
    return sets
