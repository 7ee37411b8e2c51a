"""Lay out metrics as the paper's Tables 1 to 3, and as tables of coverage, headline scores and distances."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import pandas as pd

from wordregions.experiment.report import descriptions
from wordregions.experiment.report.descriptions import MINOR_SETS, dataset_label, format_cell, system_label
from wordregions.experiment.report.render import Table, table_of
from wordregions.experiment.report.reported import reported_setting
from wordregions.experiment.systems.paper import Named
from wordregions.experiment.tasks.distances import Trial, system_name

_STATIC = ("w2g", "w2gm", "fasttext")
_REPORTED_AS = {"fasttext-svm": "ds", "fasttext-mlp": "dsh"}
_CLASSIFIERS = {"svm": "SVM", "mlp": "network"}
_DISTANCES = {"cosine": "cosine", "euclidean": "Euclidean", "movers": "mover's"}
_HEADLINE_METRIC = {"similarity": "spearman", "relations": "f1", "context": "spearman"}
_TITLES = {
    "similarity": "Table 1. Word similarity (Spearman's ρ × 100)",
    "relations": "Table 2. Lexical relations (weighted F1)",
    "context": "Table 3. Similarity in context (Spearman's ρ)",
}
_NOTES = {
    "similarity": "mean: all of a word's vectors as one region. Micro: the sets' mean, weighted by pairs.",
    "relations": "mean: all of a word's vectors as one region. Look-up: the second word's commonest training "
    "label, with no vectors. The paper does not say which classifier its BERT and ELMo rows use.",
    "context": "First row: the occurrences' own vectors. mean: the word's mean, which ignores the context.",
}
_NOT_HELD_OUT = (
    "† Not held out: WS-353, on which settings are tuned, shares pairs with this set, "
    "which also counts in the micro average."
)


class Entry(NamedTuple):
    """The leading cells of a line of Tables 1 to 3."""

    system: str
    label: str
    settings: str
    source: str = "measured"  # or reported, or "not run"


def _by_classifier(task: str, entry: Entry) -> list[Entry]:
    """In the relations task, a system has an entry for each classifier."""
    if task != "relations":
        return [entry]
    details = {key: "; ".join(filter(None, [entry.settings, name])) for key, name in _CLASSIFIERS.items()}
    return [Entry(f"{entry.system}-{key}", entry.label, text) for key, text in details.items()]


@dataclass
class Tables:
    """The tables of a run of the paper's methods. `encoders` has each encoder's settings by task, the main
    one first. `description` says which corpus, model and cap it used; `notes` describe the other systems."""

    metrics: pd.DataFrame
    encoders: Mapping[str, Mapping[str, Named]]
    description: str
    notes: Sequence[str]

    def __post_init__(self) -> None:
        self.encoder, self.systems = next(iter(self.encoders.items()))
        self.rows = {
            (row.dataset, row.system, row.metric, row.source): row for row in self.metrics.itertuples()
        }

    def _datasets(self, task: str) -> list[str]:
        names = self.metrics.loc[self.metrics["task"] == task, "dataset"].unique().tolist()
        return names if len(names) > 2 else [name for name in names if name != "micro"]

    def _entries(self, task: str) -> Iterator[Entry]:
        """Each measured system followed by the paper's figure for it, then the paper's other rows."""
        reported = {}
        for system in self.metrics.query("task == @task and source == 'reported'")["system"].unique():
            details = setting.describe() if (setting := reported_setting(task, system)) else ""
            reported[system] = Entry(system, system_label(system), details, "reported")
        if task == "relations":
            yield Entry("lookup", "Look-up", "")
        for entries, printed in [*self._contextual(task), *self._static(task)]:
            yield from entries
            if printed in reported:
                yield reported.pop(printed)
        for entry in reported.values():
            if entry.system.startswith("elmo") and "elmo" not in self.encoders:
                yield entry._replace(source="not run")
            yield entry

    def _contextual(self, task: str) -> Iterator[tuple[list[Entry], str]]:
        """Each system's entries, and its name among the reported figures."""
        for encoder, by_task in self.encoders.items():
            if task == "context":
                yield [Entry(encoder, system_label(encoder), "")], encoder
            for system, setting in by_task[task].items():
                details = setting.describe()
                if "-tuned" in system:
                    details += f" (tuned{system.partition('-tuned')[2].replace('-', ' on ')})"
                yield _by_classifier(task, Entry(system, system_label(system), details)), system

    def _static(self, task: str) -> Iterator[tuple[list[Entry], str]]:
        measured = set(self.metrics.loc[self.metrics["source"] == "measured", "system"])
        for model in filter(measured.__contains__, _STATIC):
            for name, _, details, _ in _by_classifier(task, Entry(model, model, "")):
                details = f"fastText; {details}" if name in _REPORTED_AS else details
                yield (
                    [Entry(name, descriptions.NAMES.get(name, model), details)],
                    _REPORTED_AS.get(name, name),
                )

    def _notes(self, datasets: list[str], *more: str) -> list[str]:
        return [self.description, *descriptions.describe_sets(datasets, _NOT_HELD_OUT), *more]

    def task(self, task: str) -> Table:
        datasets, lines = self._datasets(task), []
        coverage = Entry("coverage", "Coverage", "both words in the corpus")
        for entry in [*self._entries(task), coverage]:
            shown = {"System": entry.label, "Settings": entry.settings, "Source": entry.source}
            record = {"system": entry.system, "settings": entry.settings, "source": entry.source}
            for dataset in datasets:
                if entry is coverage:
                    row = self.rows[dataset, self.encoder, "coverage", "measured"]
                    shown[dataset_label(dataset)] = f"{row.scored:,.0f} of {row.total:,.0f}"
                else:
                    row = self.rows.get((dataset, entry.system, _HEADLINE_METRIC[task], entry.source))
                    shown[dataset_label(dataset)] = format_cell(row, percent=task == "similarity")
                record |= descriptions.cell_numbers(row, dataset)
            lines.append((shown, record))
        note = (
            "Every pair is scored. Brackets: 95% bootstrap interval over pairs. "
            "Tuned: chosen on development data. Reported: as printed in the paper, on its own corpus."
        )
        return table_of(_TITLES[task], lines, self._notes(datasets, note, _NOTES[task], *self.notes), 3)

    def _by_dbscan(self) -> Iterator[tuple[str, str, str, str]]:
        """Each set, with its metric, its task's first system with DBSCAN, and the classifier's ending."""
        for task, metric in _HEADLINE_METRIC.items():
            system = next(name for name, setting in self.systems[task].items() if setting.method == "dbscan")
            for dataset in self._datasets(task):
                yield dataset, metric, system, "-svm" * (task == "relations")

    def coverage(self) -> Table:
        """How the DBSCAN scores depend on which pairs are scored."""
        views = {"": "All pairs", "_covered": "Covered pairs", "_one_piece": "Covered, one piece a word"}
        lines = []
        for dataset, metric, system, svm in self._by_dbscan():
            shown = {"Set": dataset_label(dataset), "System": system + svm}
            record: dict[str, Any] = {"dataset": dataset, "system": system + svm}
            for suffix, heading in views.items():
                row = self.rows.get((dataset, system + svm, metric + suffix, "measured"))
                shown[heading] = (
                    f"{descriptions.format_number(row.value)} (n={row.scored:,.0f})" if row else "–"
                )
                record[f"value{suffix}"] = getattr(row, "value", None)
                record[f"pairs{suffix}"] = getattr(row, "scored", None)
            lines.append((shown, record))
        note = (
            "A pair is covered if both words occur in the sampled articles; any other word is encoded alone. "
            "One piece: the model's tokenizer does not split the word."
        )
        notes = self._notes([record["dataset"] for _, record in lines], note)
        return table_of("Scores by coverage (ρ or F1, × 100)", lines, notes, 2)

    def headline(self) -> Table:
        """DBSCAN beside the paper's figure and the plain mean, on the main sets."""
        label, lines = system_label(f"{self.encoder}+dbscan"), []
        for dataset, metric, system, svm in self._by_dbscan():
            if dataset in MINOR_SETS:
                continue
            name = "Similarity, micro average" if dataset == "micro" else dataset_label(dataset)
            shown = {"Set": f"{name} ({'F1' if svm else 'ρ'})"}
            record: dict[str, Any] = {"dataset": dataset}
            for heading, method, scored, source in (
                (f"{label}, paper", "dbscan", system, "reported"),
                (f"{label}, measured", "dbscan", system + svm, "measured"),
                ("Plain mean, measured", "mean", f"{self.encoder}+mean{svm}", "measured"),
            ):
                row = self.rows.get((dataset, scored, metric, source))
                shown[heading], record[f"{method}_{source}"] = format_cell(row), getattr(row, "value", None)
            lines.append((shown, record))
        note = "Untuned settings. Relations use the SVM. Brackets: 95% bootstrap interval."
        notes = self._notes([record["dataset"] for _, record in lines], note)
        return table_of("Headline scores (× 100)", lines, notes)

    def make(self, name: str) -> Table:
        """A table by the stem of its files."""
        tasks = {f"table{number}": task for number, task in enumerate(_TITLES, 1)}
        return self.task(tasks[name]) if name in tasks else getattr(self, name)()


def distance_table(metrics: pd.DataFrame, encoder: str, trials: Sequence[Trial], description: str) -> Table:
    """Cosine against the other distances."""
    rows = {(row.system, row.dataset, row.metric): row for row in metrics.itertuples()}
    columns = {
        dataset_label(name): (name, "spearman") for name in metrics["dataset"] if name not in MINOR_SETS
    }
    columns["Micro minus cosine's"] = ("micro", "spearman_gain")
    lines = []
    for setting, comparer in trials:
        system = system_name(encoder, setting, comparer)
        shown = {
            "System": system_label(system),
            "Clustered by": "–" if setting.method == "mean" else _DISTANCES[setting.metric or "cosine"],
            "Compared by": _DISTANCES[comparer],
            "Settings": setting.describe(),
        }
        record: dict[str, Any] = {"system": system, "settings": setting.describe()}
        for heading, (dataset, metric) in columns.items():
            row = rows.get((system, dataset, metric))
            shown[heading], record[f"{dataset}_{metric}"] = format_cell(row), getattr(row, "value", None)
        lines.append((shown, record))
    notes = [
        description,
        "Each row has its own settings, chosen on development data. Every pair is scored. Micro: the mean of "
        "all the run's similarity sets, weighted by pairs. Brackets: 95% bootstrap interval over pairs.",
        "Cosine and Euclidean compare the two largest regions. Mover's distance moves all regions, weighted "
        "by size, at Euclidean cost. The last column is a paired difference from the method's first row.",
    ]
    return table_of("Word similarity by distance (ρ × 100)", lines, notes, 4)
