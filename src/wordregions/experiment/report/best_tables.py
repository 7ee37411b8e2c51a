"""Lay out the metrics.csv of a run of `best`, and some of its regions, as tables."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import pandas as pd

from wordregions.config.catalog import BENCHMARKS, is_sample
from wordregions.experiment.report.render import Table
from wordregions.experiment.report.tables import (
    MINOR_SETS,
    NOT_HELD_OUT,
    dataset_label,
    format_cell,
    system_label,
)
from wordregions.experiment.systems.best import INGREDIENTS, MEAN
from wordregions.experiment.tasks.metrics import BEST
from wordregions.inventory.regions import Regions

SIGNIFICANT = 0.05
_SYMBOLS = {"spearman": "ρ", "f1": "F1", "accuracy": "accuracy", "fv_mean": "√(F·V)"}
_LABELS = {
    BEST: "best",
    MEAN: "Plain mean",
    "best-own": "The occurrences' own vectors",
    "best-no-own": "Regions without the own vectors",
    "lookup": "Look-up",
    "frequency": "Frequency ratio",
    "best-cosine": "Cosine",
    "best-overlap": "Overlap",
    "best-inclusion": "Inclusion",
    "best-asymmetry": "Inclusion minus its reverse",
    "best-extent": "Difference in extent",
    "best-tag": "The corpus's regions alone",
    "best-fresh": "The instances alone",
    "one-sense": "One sense a word",
    "one-per-instance": "One sense an instance",
    "random": "Four random senses",
}
_INTERVALS = "Scores × 100 on every pair, with 95% bootstrap intervals."
_MEAN_NOTE = "Plain mean: each word's regions merged into one, with all else unchanged."


class Column(NamedTuple):
    heading: str
    dataset: str
    metric: str


def _numbers(row: Any, name: str) -> dict[str, Any]:
    return {name + end: getattr(row, end[1:] or "value", None) for end in ("", "_ci_low", "_ci_high")}


class BestTables:
    """`description` says which corpus, model and cap the run used. The senses of `words` are listed."""

    def __init__(
        self, metrics: pd.DataFrame, description: str, regions: Regions, words: Sequence[str]
    ) -> None:
        self.metrics, self.description, self.regions, self.words = metrics, description, regions, words
        self.rows = {(row.dataset, row.system, row.metric): row for row in metrics.itertuples()}

    def _columns(self, task: str | None = None) -> list[Column]:
        """Each set's headline metric."""
        rows = self.metrics[(self.metrics["system"] == BEST) & self.metrics["metric"].isin(list(_SYMBOLS))]
        if (rows["task"] == "similarity").sum() == 2:  # the micro average of one set
            rows = rows[rows["dataset"] != "micro"]
        names = {
            "micro": "Similarity, micro average" if task is None else "Micro",
            "hyperlex": "HyperLex nouns",
        }
        return [
            Column(names.get(row.dataset) or dataset_label(row.dataset), row.dataset, row.metric)
            for row in rows.itertuples()
            if task in (None, row.task)
        ]

    def _table(
        self,
        title: str,
        lines: Sequence[tuple[dict, dict]],
        columns: Sequence[Column],
        *notes: str,
        text: int = 1,
    ) -> Table:
        datasets, general = {column.dataset for column in columns}, [self.description]
        if any(map(is_sample, datasets)):
            general.append(
                "A sample is a small model-labelled set that exercises the workflow. It is no benchmark."
            )
        if datasets & set(NOT_HELD_OUT):
            general.append(
                "† Not held out: WS-353, on which settings are chosen, shares pairs with this set."
            )
        cells, values = (pd.DataFrame(side) for side in zip(*lines, strict=True))
        return Table(title, cells, values, [*general, *notes], text)

    def _by_system(self, title: str, columns: Sequence[Column], systems: Sequence[str], *notes: str) -> Table:
        """A line for each of `systems` that was scored, then for each that the paper reports."""
        reported = self.metrics.loc[self.metrics["source"] == "reported", "system"].unique()
        lines = []
        for system in [*systems, *reported]:
            found = {column: self.rows.get((column.dataset, system, column.metric)) for column in columns}
            if sources := [row.source for row in found.values() if row]:
                label = _LABELS.get(system) or ", ε=".join([system_label(system), *system.split("-eps")[1:]])
                shown, record = (
                    {"System": label, "Source": sources[0]},
                    {"system": system, "source": sources[0]},
                )
                for column, row in found.items():
                    shown[column.heading] = format_cell(row, True) if row else "–"
                    record |= _numbers(row, f"{column.dataset}_{column.metric}")
                lines.append((shown, record))
        return self._table(title, lines, columns, _INTERVALS, *notes, text=2)

    def _papers_best(self, column: Column) -> Any:
        rows = self.metrics.query("source == 'reported' and dataset == @column.dataset")
        own = rows[rows["system"].str.startswith(("bert", "elmo"))]
        return max(own.itertuples(), key=lambda row: row.value, default=None)

    def headline(self) -> Table:
        columns, lines = [column for column in self._columns() if column.dataset not in MINOR_SETS], []
        for column in columns:
            heading, dataset, metric = column
            shown, record = {"Set": f"{heading} ({_SYMBOLS[metric]})"}, {"dataset": dataset, "metric": metric}
            for label, name, row in (
                ("The paper's best, reported", "paper", self._papers_best(column)),
                ("best, measured", BEST, self.rows[dataset, BEST, metric]),
            ):
                shown[label] = format_cell(row, True) if row else "–"
                record |= _numbers(row, name)
            lines.append((shown, record))
        note = "The paper's best: the highest of its BERT and ELMo rows, on its own corpus."
        return self._table("Headline scores", lines, columns, _INTERVALS, note)

    def paired(self) -> Table:
        columns, lines = self._columns(), []
        for heading, dataset, metric in columns:
            best, mean = self.rows[dataset, BEST, metric], self.rows[dataset, MEAN, metric]
            gain, p = (self.rows[dataset, MEAN, f"{metric}_{end}"] for end in ("gain", "p"))
            shown = {
                "Set": f"{heading} ({_SYMBOLS[metric]})",
                "Regions": f"{100 * best.value:.1f}",
                "Plain mean": f"{100 * mean.value:.1f}",
                "Gain": format_cell(gain, True),
                "p": f"{p.value:.3f}",
            }
            record = {"dataset": dataset, "metric": metric, BEST: best.value, MEAN: mean.value}
            lines.append((shown, record | _numbers(gain, "gain") | {"p": p.value}))
        note = (
            "Paired bootstrap over pairs, or SemEval's words: 95% interval and two-sided p, not corrected "
            "for the number of tests. p cannot fall below 2 / (resamples + 1)."
        )
        return self._table("Regions against the plain mean (× 100)", lines, columns, _MEAN_NOTE, note)

    def ablation(self) -> Table:
        columns, lines = [column for column in self._columns() if column.dataset not in MINOR_SETS], []
        for system, ingredient in INGREDIENTS.items():
            shown, record = {"Ingredient": ingredient}, {"system": system}
            for heading, dataset, metric in columns:
                gain, p = (self.rows.get((dataset, system, f"{metric}_{end}")) for end in ("gain", "p"))
                text = f"{100 * gain.value:+.1f}" + "*" * (p.value < SIGNIFICANT) if gain and p else "–"
                shown["Micro" if dataset == "micro" else heading] = text
                record |= _numbers(gain, dataset)
            lines.append((shown, record))
        notes = (
            "Each cell is the score of best minus the score without that ingredient, × 100. Nothing is "
            "tuned again, apart from classifiers and thresholds. A dash: the task does not use it.",
            f"* p < {SIGNIFICANT} in a paired bootstrap, which leaves out the variation from training. The "
            "CSV file has the intervals.",
        )
        return self._table("What each ingredient is worth", lines, columns, *notes)

    def senses(self) -> Table:
        lines = []
        for region in (region for word in dict.fromkeys(self.words) for region in self.regions[word]):
            record = {
                name: getattr(region, name) for name in ("word", "id", "name", "size", "share", "extent")
            }
            shown = {
                "Word": "" if region.id else region.word,
                "Sense": region.name,
                "Occurrences": str(region.size if region.frequency else 0),
                "Share": f"{region.share:.0%}",
                "Extent": f"{region.extent:.0f}°",
            }
            lines.append((shown, record))
        return self._table("Some words' senses", lines, [], "Names are made by the method.", text=2)

    def make(self, name: str) -> Table:
        """A table by the stem of its files."""
        if name in ("headline", "paired", "ablation", "senses"):
            return getattr(self, name)()
        if name == "induction":
            metrics = {"v_measure": "V-measure", "paired_f": "Paired F", "fv_mean": _SYMBOLS["fv_mean"]}
            columns = [Column(heading, "semeval2010", metric) for metric, heading in metrics.items()]
            systems = [BEST, "best-tag", "best-fresh", "one-sense", "one-per-instance", "random"]
            note = (
                "best links the test instances with the corpus's regions. The corpus's regions alone: each "
                "instance is tagged, and those of no known sense form one group. The instances alone: they "
                "are split in the same space. Intervals are over words."
            )
            return self._by_system(
                f"Sense induction on {BENCHMARKS['semeval2010'].label}", columns, systems, note
            )
        task, title, systems, note = _BY_TASK[name]
        return self._by_system(title, self._columns(task), systems, note)


_BY_TASK: Mapping[str, tuple[str, str, list[str], str]] = {
    "table1": ("similarity", "Table 1. Word similarity (Spearman's ρ)", [BEST, MEAN], _MEAN_NOTE),
    "table2": (
        "relations",
        "Table 2. Lexical relations (weighted F1)",
        [BEST, MEAN, "lookup"],
        f"{_MEAN_NOTE} Look-up: the second word's commonest training label, with no vectors.",
    ),
    "table3": (
        "context",
        "Table 3. Similarity in context (Spearman's ρ)",
        [BEST, MEAN, "best-no-own", "best-own"],
        _MEAN_NOTE,
    ),
    "hypernymy": (
        "hypernymy",
        "Unsupervised hypernymy (HyperLex: Spearman's ρ; the others: accuracy)",
        [
            BEST,
            MEAN,
            "frequency",
            "best-cosine",
            "best-overlap",
            "best-inclusion",
            "best-asymmetry",
            "best-extent",
        ],
        "Pairs that stand in any development set are left out. Thresholds come from WBLESS's validation "
        "split. best scores how well the second word's regions fill the first word's slot for a hypernym; "
        "the rows from Cosine down use geometry alone.",
    ),
}
