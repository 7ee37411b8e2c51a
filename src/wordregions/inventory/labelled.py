"""The usages from which senses were found, each with its sense."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa

from wordregions.usages import COLUMNS, Usages, free_name

LABELS = ("sense", "confidence")


class Labelled(NamedTuple):
    usages: Usages
    senses: np.ndarray  # each usage's sense id; -1 is noise
    confidence: np.ndarray  # the probability that tagging gives that sense; NaN where it is not known
    coordinates: np.ndarray  # (usages, axes) and
    bases: np.ndarray  # (words, 1 + axes, width): the words' sketches

    def table(self) -> pa.Table:
        """The usages' own columns, then `sense` and `confidence`, then the metadata."""
        table = self.usages.table
        taken = [*LABELS, *table.column_names]
        table = table.rename_columns(
            [free_name(name, taken) if name in LABELS else name for name in taken[2:]]
        )
        table = table.add_column(len(COLUMNS), "sense", pa.array(self.senses, pa.int32()))
        return table.add_column(len(COLUMNS) + 1, "confidence", pa.array(self.confidence, pa.float32()))
