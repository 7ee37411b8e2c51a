"""The table that sets cosine against the other distances."""

from collections.abc import Sequence

import pandas as pd

from wordregions.experiment.report.render import Table
from wordregions.experiment.report.tables import MINOR_SETS, dataset_label, format_cell, system_label
from wordregions.experiment.tasks.distances import Trial, system_name

_LABELS = {"cosine": "cosine", "euclidean": "Euclidean", "movers": "mover's"}


def distance_table(metrics: pd.DataFrame, encoder: str, trials: Sequence[Trial], description: str) -> Table:
    rows = {(row.system, row.dataset, row.metric): row for row in metrics.itertuples()}
    columns = {
        dataset_label(name): (name, "spearman") for name in metrics["dataset"] if name not in MINOR_SETS
    }
    columns["Micro minus cosine's"] = ("micro", "spearman_gain")
    cells, values = [], []
    for setting, comparer in trials:
        system = system_name(encoder, setting, comparer)
        found = {heading: rows.get((system, *key)) for heading, key in columns.items()}
        cells.append(
            {
                "System": system_label(system),
                "Clustered by": "–" if setting.method == "mean" else _LABELS[setting.metric or "cosine"],
                "Compared by": _LABELS[comparer],
                "Settings": setting.describe(),
                **{heading: format_cell(row, True) if row else "–" for heading, row in found.items()},
            }
        )
        numbers = {"_".join(columns[heading]): getattr(row, "value", None) for heading, row in found.items()}
        values.append({"system": system, "settings": setting.describe(), **numbers})
    notes = [
        description,
        "Each row has its own settings, chosen on development data. Every pair is scored. Micro: the mean of "
        "all the run's similarity sets, weighted by pairs. Brackets: 95% bootstrap interval over pairs.",
        "Cosine and Euclidean compare the two largest regions. Mover's distance moves all regions, weighted "
        "by size, at Euclidean cost. The last column is a paired difference from the method's first row.",
    ]
    return Table("Word similarity by distance (ρ × 100)", pd.DataFrame(cells), pd.DataFrame(values), notes, 4)
