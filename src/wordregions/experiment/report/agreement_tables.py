"""Lay out the scores against sense labels as tables. A method makes the table of its name."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import pandas as pd

from wordregions.config.catalog import SENSE_SETS
from wordregions.experiment.data.labelled_sets import COARSEWSD_CAP
from wordregions.experiment.report.descriptions import cell_numbers, format_cell
from wordregions.experiment.report.render import Table, table_of
from wordregions.experiment.systems.inducers import ONE_SENSE
from wordregions.experiment.tasks.agreement import TASK
from wordregions.experiment.tasks.metrics import BEST, FINE
from wordregions.experiment.tasks.reliability import BANDS, COMMON, FEW, RARE

_SYMBOLS = {
    "ari": "ARI",
    "bcubed": "B³",
    "fv_mean": "√(F·V)",
    "v_measure": "V-measure",
    "paired_f": "paired F",
    "spearman": "ρ",
}
_OURS = {
    BEST: "best, coarse",
    "best-no-lens": "best, coarse, without sense labels",
    FINE: "best, fine",
    f"{FINE}-no-lens": "best, fine, without sense labels",
}
_BASELINES = {
    "ward": "Ward with silhouette",
    "dbscan": "The paper's DBSCAN",
    "gmm": "The paper's GMM",
    "cosine": "Cosine of the raw vectors",
}
_INGREDIENTS = {
    "no-lens": "The lens",
    "no-substitutes": "Substitutes",
    "no-space": "The space",
    "space-alone": "The lens and substitutes together",
    "lens-alone": "The space and substitutes together",
    "as-written": "Plain forms",
}
_CHECKS = {
    "unknown_if_new": "No known sense, for usages of a sense that was left out",
    "unknown_if_known": "No known sense, for usages of the other senses",
    "rare_found": f"A sense with {RARE} of {COMMON + RARE} usages is found",
    "ari_of_few": f"ARI with {FEW} usages a word",
    "ari_of_halves": "ARI between the labels from two disjoint halves",
    "changed_by_rounding": "Usages whose sense differs between bfloat16 and float32",
}
_INTERVALS = "Scores × 100, with 95% bootstrap intervals over words."


class Column(NamedTuple):
    heading: str
    dataset: str
    metric: str


class AgreementTables:
    """`encoders` has the settings of each trial's encoder."""

    def __init__(self, metrics: pd.DataFrame, encoders: Mapping[str, Mapping]) -> None:
        metrics = metrics[metrics["task"] == TASK]
        self.rows = {(row.dataset, row.system, row.metric): row for row in metrics.itertuples()}
        self.systems, self.encoders = list(metrics["system"].unique()), encoders
        self.sets = {name: each for name, each in SENSE_SETS.items() if name in encoders}
        self.labelled = {name: each for name, each in self.sets.items() if not each.has_pairs}

    def _headlines(self, is_test: bool | None = None) -> list[Column]:
        return [
            Column(f"{each.label}, {_SYMBOLS[each.metric]}", name, each.metric)
            for name, each in self.sets.items()
            if is_test in (None, each.is_test)
        ]

    def _compared(self) -> dict[str, str]:
        named = {
            system: _BASELINES.get(system.partition("+")[2]) for system in sorted(self.systems, reverse=True)
        }
        return (
            _OURS
            | {each: each.replace("best@", "coarse with ") for each in self.systems if "@" in each}
            | {system: label for system, label in named.items() if label}
            | {ONE_SENSE: "One sense a word"}
        )

    def _table(
        self,
        title: str,
        cells: Mapping[str, Sequence],
        columns: Sequence[Column],
        *notes: str,
        percent: bool = True,
    ) -> Table:
        """`cells` has, for each line's label, the key of a row of metrics.csv for each column."""
        lines = []
        for label, keys in cells.items():
            found = list(map(self.rows.get, keys))
            shown, record = {"": label}, {"row": label}
            for column, row in zip(columns, found, strict=True):
                shown[column.heading] = format_cell(row) if percent or not row else f"{row.value:.1f}"
                record |= cell_numbers(row, f"{column.dataset}_{column.metric}")
            lines += [(shown, record)] * any(found)
        models = dict.fromkeys(self.encoders[column.dataset]["model"] for column in columns)
        method = (
            f"Each word's usages are clustered by SenseModel, with {' or '.join(models)} and no other text."
        )
        if any(column.dataset.startswith("coarsewsd") for column in columns):
            method += f" CoarseWSD-20 has at most {COARSEWSD_CAP} usages a word."
        return table_of(title, lines, [method, *notes])

    def _by_system(
        self,
        title: str,
        labels: Mapping[str, str],
        columns: Sequence[Column],
        *notes: str,
        percent: bool = True,
    ) -> Table:
        cells = {
            label: [(column.dataset, system, column.metric) for column in columns]
            for system, label in labels.items()
        }
        return self._table(title, cells, columns, *notes, percent=percent)

    def agreement(self) -> Table:
        note = (
            "Without sense labels: without the lens or the adapter. The baselines take the top layer's raw "
            "vectors, and DBSCAN's noise counts as one sense."
        )
        if "semeval2010" in self.sets:
            note += (
                " fine aims at SemEval-2010, coarse at the rest. One sense a word has a √(F·V) of 0 by "
                "construction; the table on SemEval-2010 has paired F apart."
            )
        columns = self._headlines(is_test=True) or self._headlines()
        return self._by_system("Agreement with people's senses", self._compared(), columns, _INTERVALS, note)

    def induction(self) -> Table:
        metrics = "v_measure", "paired_f", "fv_mean"
        columns = [Column(_SYMBOLS[metric], "semeval2010", metric) for metric in metrics]
        return self._by_system("Sense induction on SemEval-2010", self._compared(), columns, _INTERVALS)

    def sense_counts(self) -> Table:
        columns = [Column(each.label, name, "senses") for name, each in self.labelled.items()]
        labels = {"gold": "People", **self._compared()}
        return self._by_system("Senses a word, on average", labels, columns, percent=False)

    def development(self) -> Table:
        merges = {each: each.replace("best-merge", "merge ") for each in self.systems if "-merge" in each}
        note = "Only the defaults have learnt from sense labels, so compare others with the row without."
        labels, columns = self._compared() | merges, self._headlines(is_test=False)
        return self._by_system("Agreement on the development sets", labels, columns, _INTERVALS, note)

    def ingredients(self) -> Table:
        columns = [column for column in self._headlines() if column.dataset in self.labelled]
        columns += [
            Column(f"{each.label}, ARI between two halves", name, "ari_of_halves")
            for name, each in self.sets.items()
            if name.startswith("coarsewsd")
        ]
        wholes = [FINE if self.sets[column.dataset].granularity == "fine" else BEST for column in columns]
        cells = {
            label: [
                (column.dataset, whole + ending, column.metric)
                for column, whole in zip(columns, wholes, strict=True)
            ]
            for ending, label in {
                "": "Nothing",
                **{f"-{key}": text for key, text in _INGREDIENTS.items()},
            }.items()
        }
        note = "Each set at the granularity that aims at it. merge is not tuned again."
        return self._table("Agreement without one ingredient", cells, columns, _INTERVALS, note)

    def reliability(self) -> Table:
        checks: dict[str, str] = {}
        for band, (low, high) in BANDS.items():
            name = f"Confidence from {low:g} to {min(high, 1):g}"
            checks |= {
                f"confidence_{band}": f"{name}: its mean",
                f"right_{band}": f"{name}: usages that are right",
            }
        columns = [Column(each.label, name, "share") for name, each in self.labelled.items()]
        cells = {
            label: [(column.dataset, BEST, metric) for column in columns]
            for metric, label in (checks | _CHECKS).items()
        }
        note = (
            "All at the granularity coarse. A usage is right if people gave it the label that they gave most "
            "of the usages of its sense. For no known sense, a model is fitted to half of a word's usages, "
            "without each of its senses in turn, and tags the other half."
        )
        return self._table("Confidence, unknown senses and rare senses", cells, columns, _INTERVALS, note)
