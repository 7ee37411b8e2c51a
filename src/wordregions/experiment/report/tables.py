"""Lay out metrics.csv as the paper's Tables 1 to 3, a coverage table and a headline table."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import pandas as pd

from wordregions.config.catalog import BENCHMARKS, is_sample
from wordregions.experiment.report.render import Table
from wordregions.experiment.report.reported import reported_setting
from wordregions.experiment.systems.paper import Named

_NAMES = {"bert": "BERT", "elmo": "ELMo", "dbscan": "DBSCAN", "gmm": "GMM", "ds": "DS", "dsh": "DSh"}
_NAMES |= {"fasttext": "fastText", "fasttext-svm": "DS", "fasttext-mlp": "DSh"}
_NAMES |= {"elmo-random": "Random LSTM", "elmo-other": "Other LSTM"}
_STATIC = ("w2g", "w2gm", "fasttext")
_REPORTED_AS = {"fasttext-svm": "ds", "fasttext-mlp": "dsh"}
_CLASSIFIERS = {"svm": "SVM", "mlp": "network"}
NOT_HELD_OUT = ("mc", "rg")
MINOR_SETS = ("mc", "rg", "yp", "mturk287")  # left out of the headline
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


class Line(NamedTuple):
    system: str
    label: str
    settings: str
    source: str  # measured, reported or "not run"


def system_label(system: str) -> str:
    encoder, _, rest = system.partition("+")
    return "+".join(_NAMES.get(part, part) for part in (encoder, rest.split("-")[0]) if part)


def dataset_label(dataset: str) -> str:
    if dataset in BENCHMARKS:
        return BENCHMARKS[dataset].label + "†" * (dataset in NOT_HELD_OUT)
    return "Micro" if dataset == "micro" else dataset


def _number(value: float, percent: bool) -> str:
    return "undefined" if pd.isna(value) else f"{100 * value:.1f}" if percent else f"{value:.3f}"


def format_cell(row: Any, percent: bool) -> str:
    interval = (
        "" if pd.isna(row.ci_low) else f" [{_number(row.ci_low, percent)}, {_number(row.ci_high, percent)}]"
    )
    return _number(row.value, percent) + interval


class Tables:
    """The tables of a run of the paper's methods. `encoders` has each encoder's settings by task, the main
    one first. `description` says which corpus, model and cap it used; `notes` describe the other systems."""

    def __init__(
        self,
        metrics: pd.DataFrame,
        encoders: Mapping[str, Mapping[str, Named]],
        description: str,
        notes: Sequence[str],
    ) -> None:
        self.metrics, self.encoders, self.description, self.notes = metrics, encoders, description, notes
        self.encoder, self.systems = next(iter(encoders.items()))
        self.rows = {(row.dataset, row.system, row.metric, row.source): row for row in metrics.itertuples()}

    def _datasets(self, task: str) -> list[str]:
        names = self.metrics.loc[self.metrics["task"] == task, "dataset"].unique().tolist()
        return names if len(names) > 2 else [name for name in names if name != "micro"]

    def _lines(self, task: str) -> Iterator[Line]:
        """Each measured system followed by the paper's figure for it, then the paper's other rows."""
        rows = self.metrics[(self.metrics["task"] == task) & (self.metrics["source"] == "reported")]
        reported = {}
        for system in rows["system"].unique():
            setting = reported_setting(task, system)
            reported[system] = Line(
                system, system_label(system), setting.describe() if setting else "", "reported"
            )
        if task == "relations":
            yield Line("lookup", "Look-up", "", "measured")
        for lines, printed in [*self._contextual(task), *self._static(task)]:
            yield from lines
            if printed in reported:
                yield reported.pop(printed)
        for line in reported.values():
            if line.system.startswith("elmo") and "elmo" not in self.encoders:
                yield line._replace(source="not run")
            yield line

    def _contextual(self, task: str) -> Iterator[tuple[list[Line], str]]:
        """Each system's lines, and its name among the reported figures."""
        for encoder, by_task in self.encoders.items():
            raw: dict = {encoder: None} if task == "context" else {}
            for system, setting in (raw | by_task[task]).items():
                parts = [setting.describe()] if setting else []
                if "-tuned" in system:
                    parts[0] += f" (tuned{system.partition('-tuned')[2].replace('-', ' on ')})"
                variants = {f"{system}-{key}": [*parts, name] for key, name in _CLASSIFIERS.items()}
                lines = [
                    Line(name, system_label(system), "; ".join(filter(None, details)), "measured")
                    for name, details in (variants if task == "relations" else {system: parts}).items()
                ]
                yield lines, system

    def _static(self, task: str) -> Iterator[tuple[list[Line], str]]:
        measured = set(self.metrics.loc[self.metrics["source"] == "measured", "system"])
        for model in filter(measured.__contains__, _STATIC):
            variants = {f"{model}-{key}": name for key, name in _CLASSIFIERS.items()}
            for name, details in (variants if task == "relations" else {model: ""}).items():
                details = f"fastText; {details}" if name in _REPORTED_AS else details
                yield [Line(name, _NAMES.get(name, model), details, "measured")], _REPORTED_AS.get(name, name)

    def _notes(self, datasets: list[str]) -> list[str]:
        notes = [self.description]
        if any(map(is_sample, datasets)):
            notes.append(
                "A sample is a small model-labelled set that exercises the workflow. It is no benchmark."
            )
        if set(datasets) & set(NOT_HELD_OUT):
            notes.append(
                "† Not held out: WS-353, on which settings are tuned, shares pairs with this set, "
                "which also counts in the micro average."
            )
        return notes

    def task(self, task: str) -> Table:
        datasets, percent = self._datasets(task), task == "similarity"
        cells, values = [], []
        for line in self._lines(task):
            shown = {"System": line.label, "Settings": line.settings, "Source": line.source}
            record: dict[str, Any] = {"system": line.system, "settings": line.settings, "source": line.source}
            for dataset in datasets:
                row = self.rows.get((dataset, line.system, _HEADLINE_METRIC[task], line.source))
                shown[dataset_label(dataset)] = format_cell(row, percent) if row else "–"
                for suffix, column in (("", "value"), ("_ci_low", "ci_low"), ("_ci_high", "ci_high")):
                    record[dataset + suffix] = getattr(row, column, None)
            cells.append(shown)
            values.append(record)
        covered = {name: self.rows[name, self.encoder, "coverage", "measured"] for name in datasets}
        heading = ("Coverage", "both words in the corpus", "measured")
        counts = [f"{row.scored:,.0f} of {row.total:,.0f}" for row in covered.values()]
        cells.append(dict(zip(cells[0], [*heading, *counts], strict=True)))
        shares = {name: row.value for name, row in covered.items()}
        values.append({"system": "coverage", "settings": heading[1], "source": heading[2], **shares})
        notes = [
            "Every pair is scored. Brackets: 95% bootstrap interval over pairs. "
            "Tuned: chosen on development data. Reported: as printed in the paper, on its own corpus.",
            _NOTES[task],
            *self.notes,
        ]
        return Table(
            _TITLES[task], pd.DataFrame(cells), pd.DataFrame(values), self._notes(datasets) + notes, 3
        )

    def _dbscan(self, task: str) -> str:
        """The task's first system with DBSCAN at fixed settings."""
        return next(name for name, setting in self.systems[task].items() if setting.method == "dbscan")

    def coverage(self) -> Table:
        """How the DBSCAN scores depend on which pairs are scored."""
        views = {"": "All pairs", "_covered": "Covered pairs", "_one_piece": "Covered, one piece a word"}
        cells, values, datasets = [], [], []
        for task, metric in _HEADLINE_METRIC.items():
            system = self._dbscan(task) + "-svm" * (task == "relations")
            for dataset in self._datasets(task):
                datasets.append(dataset)
                shown = {"Set": dataset_label(dataset), "System": system}
                record: dict[str, Any] = {"dataset": dataset, "system": system}
                for suffix, heading in views.items():
                    row = self.rows.get((dataset, system, metric + suffix, "measured"))
                    shown[heading] = f"{_number(row.value, True)} (n={row.scored:,.0f})" if row else "–"
                    record[f"value{suffix}"] = getattr(row, "value", None)
                    record[f"pairs{suffix}"] = getattr(row, "scored", None)
                cells.append(shown)
                values.append(record)
        notes = [
            "A pair is covered if both words occur in the sampled articles; any other word is encoded alone. "
            "One piece: the model's tokenizer does not split the word."
        ]
        title = "Scores by coverage (ρ or F1, × 100)"
        return Table(title, pd.DataFrame(cells), pd.DataFrame(values), self._notes(datasets) + notes, 2)

    def headline(self) -> Table:
        """DBSCAN beside the paper's figure and the plain mean, on the main sets."""
        label = system_label(f"{self.encoder}+dbscan")
        headings = [f"{label}, paper", f"{label}, measured", "Plain mean, measured"]
        cells, values, datasets = [], [], []
        for task, metric in _HEADLINE_METRIC.items():
            system, suffix = self._dbscan(task), "-svm" * (task == "relations")
            keys = [
                (system, "reported"),
                (system + suffix, "measured"),
                (f"{self.encoder}+mean{suffix}", "measured"),
            ]
            for dataset in [name for name in self._datasets(task) if name not in MINOR_SETS]:
                datasets.append(dataset)
                rows = [self.rows.get((dataset, name, metric, source)) for name, source in keys]
                name = "Similarity, micro average" if dataset == "micro" else dataset_label(dataset)
                cells.append(
                    [
                        f"{name} ({'F1' if suffix else 'ρ'})",
                        *(format_cell(row, True) if row else "–" for row in rows),
                    ]
                )
                values.append([dataset, *(getattr(row, "value", None) for row in rows)])
        return Table(
            "Headline scores (× 100)",
            pd.DataFrame(cells, columns=["Set", *headings]),
            pd.DataFrame(values, columns=["dataset", "dbscan_reported", "dbscan_measured", "mean_measured"]),
            [
                *self._notes(datasets),
                "Untuned settings. Relations use the SVM. Brackets: 95% bootstrap interval.",
            ],
            1,
        )

    def make(self, name: str) -> Table:
        """A table by the stem of its files."""
        tasks = {f"table{number}": task for number, task in enumerate(_TITLES, 1)}
        return self.task(tasks[name]) if name in tasks else getattr(self, name)()
