"""Lay out the metrics.csv of a run of `best`, and some of its regions, as tables."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import pandas as pd

from wordregions.experiment.report import descriptions
from wordregions.experiment.report.descriptions import MINOR_SETS, cell_numbers, dataset_label, format_cell
from wordregions.experiment.report.render import Line, Table, table_of
from wordregions.experiment.systems.best import INGREDIENTS, MEAN
from wordregions.experiment.tasks.hypernymy import SUITE
from wordregions.experiment.tasks.metrics import BEST
from wordregions.model.regions import Regions

SIGNIFICANT = 0.05
_SYMBOLS = {"spearman": "ρ", "f1": "F1", "accuracy": "accuracy"}
_WITH_MEAN = {BEST: "best", MEAN: "Plain mean"}
_NOT_HELD_OUT = "† Not held out: WS-353, on which settings are chosen, shares pairs with this set."
_INTERVALS = "Scores × 100, with 95% bootstrap intervals."
_MEAN_NOTE = "Plain mean: each word's regions merged into one, with all else unchanged."


class Column(NamedTuple):
    heading: str
    dataset: str
    metric: str


@dataclass
class BestTables:
    """`description` says which corpus, model and cap the run used. The senses of `words` are listed."""

    metrics: pd.DataFrame
    description: str
    regions: Regions
    words: Sequence[str]

    def __post_init__(self) -> None:
        self.rows = {(row.dataset, row.system, row.metric): row for row in self.metrics.itertuples()}

    def _columns(self, task: str | None = None) -> list[Column]:
        """Each set's headline metric."""
        rows = self.metrics[(self.metrics["system"] == BEST) & self.metrics["metric"].isin(list(_SYMBOLS))]
        if (rows["task"] == "similarity").sum() == 2:  # the micro average of one set
            rows = rows[rows["dataset"] != "micro"]
        micro = "Micro" if task else "Similarity, micro average"
        names = {"micro": micro, "hyperlex": "HyperLex nouns"}
        return [
            Column(names.get(row.dataset) or dataset_label(row.dataset), row.dataset, row.metric)
            for row in rows.itertuples()
            if task in (None, row.task)
        ]

    def _table(
        self, title: str, lines: list[Line], columns: list[Column], *notes: str, text: int = 1
    ) -> Table:
        warnings = descriptions.describe_sets([column.dataset for column in columns], _NOT_HELD_OUT)
        return table_of(title, lines, [self.description, *warnings, *self._left_out(columns), *notes], text)

    def _left_out(self, columns: list[Column]) -> list[str]:
        """A note on the sets that are not scored whole, if there are any."""
        rows = {column.heading: self.rows[column.dataset, BEST, column.metric] for column in columns}
        counts = [
            f"{row.scored:,.0f} of {row.total:,.0f} in {heading}"
            for heading, row in rows.items()
            if row.task == "hypernymy" and row.scored < row.total
        ]
        note = f"Pairs that stand in a development set are left out, which leaves {', '.join(counts)}."
        return [note] if counts else []

    def _by_system(self, title: str, columns: list[Column], labels: Mapping[str, str], *notes: str) -> Table:
        """A line for each system in `labels` that was scored, then for each that the paper reports."""
        labels, lines = dict(labels), []
        for system in self.metrics.loc[self.metrics["source"] == "reported", "system"].unique():
            labels[system] = ", ε=".join([descriptions.system_label(system), *system.split("-eps")[1:]])
        for system, label in labels.items():
            found = {column: self.rows.get((column.dataset, system, column.metric)) for column in columns}
            if source := next((row.source for row in found.values() if row), None):
                shown, record = {"System": label, "Source": source}, {"system": system, "source": source}
                for column, row in found.items():
                    shown[column.heading] = format_cell(row)
                    record |= cell_numbers(row, f"{column.dataset}_{column.metric}")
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
                shown[label] = format_cell(row)
                record |= cell_numbers(row, name)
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
                "Gain": format_cell(gain),
                "p": f"{p.value:.3f}",
            }
            record = {"dataset": dataset, "metric": metric, BEST: best.value, MEAN: mean.value}
            lines.append((shown, record | cell_numbers(gain, "gain") | {"p": p.value}))
        note = (
            "Paired bootstrap over pairs: 95% interval and two-sided p, not corrected "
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
                record |= cell_numbers(gain, dataset)
            lines.append((shown, record))
        notes = (
            "Each cell is the score of best minus the score without that ingredient, × 100. Nothing is "
            "tuned again, apart from classifiers and thresholds. A dash: the task does not use it.",
            f"* p < {SIGNIFICANT} in a paired bootstrap, which leaves out the variation from training. The "
            "CSV file has the intervals.",
        )
        return self._table("What each ingredient is worth", lines, columns, *notes)

    def senses(self) -> Table:
        fields, lines = ("word", "id", "name", "size", "share", "extent"), []
        for region in (region for word in dict.fromkeys(self.words) for region in self.regions[word]):
            record = {field: getattr(region, field) for field in fields}
            shown = {
                "Word": "" if region.id else region.word,
                "Sense": region.name,
                "Occurrences": str(region.size if region.frequency else 0),
                "Share": f"{region.share:.0%}",
                "Extent": f"{region.extent:.0f}°",
            }
            lines.append((shown, record))
        return self._table("Some words' senses", lines, [], "Names are made by the method.", text=2)

    def table1(self) -> Table:
        title = "Table 1. Word similarity (Spearman's ρ)"
        return self._by_system(title, self._columns("similarity"), _WITH_MEAN, _MEAN_NOTE)

    def table2(self) -> Table:
        title, labels = "Table 2. Lexical relations (weighted F1)", _WITH_MEAN | {"lookup": "Look-up"}
        note = f"{_MEAN_NOTE} Look-up: the second word's commonest training label, with no vectors."
        return self._by_system(title, self._columns("relations"), labels, note)

    def table3(self) -> Table:
        title = "Table 3. Similarity in context (Spearman's ρ)"
        own = {"best-no-own": "Regions without the own vectors", "best-own": "The occurrences' own vectors"}
        return self._by_system(title, self._columns("context"), _WITH_MEAN | own, _MEAN_NOTE)

    def hypernymy(self) -> Table:
        title = "Unsupervised hypernymy (HyperLex: Spearman's ρ; the others: accuracy)"
        labels = _WITH_MEAN | {
            "frequency": "Frequency ratio",
            "best-cosine": "Cosine",
            "best-overlap": "Overlap",
            "best-inclusion": "Inclusion",
            "best-asymmetry": "Inclusion minus its reverse",
            "best-extent": "Difference in extent",
        }
        note = (
            "Thresholds come from WBLESS's validation split. best scores how well the second word's regions "
            "fill the first word's slot for a hypernym; the rows from Cosine down use geometry alone."
        )
        published = (
            "† All pairs, under hypernymysuite's protocol, in which random splits choose the thresholds. "
            "Not held out: these pairs overlap our development data."
        )
        held_out = self._columns("hypernymy")
        whole = [Column(f"{heading}†", dataset, metric + SUITE) for heading, dataset, metric in held_out]
        return self._by_system(title, held_out + whole, labels, note, published)

    def make(self, name: str) -> Table:
        """A table by the stem of its files."""
        return getattr(self, name)()
