"""The usages from which senses were found, each with its sense."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pyarrow as pa

from wordregions.usages import Usages, with_labels

if TYPE_CHECKING:
    from wordregions.inventory.correction import Correction
    from wordregions.inventory.traces import Traces
    from wordregions.inventory.word_senses import WordSenses

LABELS = ("sense", "confidence")


class Labelled(NamedTuple):
    usages: Usages
    senses: np.ndarray  # each usage's sense id; -1 is noise
    confidence: np.ndarray  # the probability that tagging gives that sense; NaN where it is not known
    coordinates: np.ndarray  # (usages, axes) and
    bases: np.ndarray  # (words, 1 + axes, width): the words' sketches
    traces: "Traces | None" = None  # folders before format 4 have none
    corrections: "tuple[Correction, ...]" = ()
    uncorrected: "Mapping[str, WordSenses]" = {}  # noqa: RUF012 (the corrected words as they were found)

    def traced_rows(self, word: str) -> slice:
        """The place of a stored word's usages in the arrays of `traces`."""
        first = sum(len(rows) for other, rows in self.usages.rows.items() if other < word)
        return slice(first, first + len(self.usages.rows_of(word)))

    def signatures_of(self, word: str) -> np.ndarray | None:
        """float32 (usages, 64) for a stored word's usages, in their order. Their products come near those of
        the signatures, but their lengths fall short of 1. None if the folder is too old to have them."""
        return self.traces.codes[self.traced_rows(word)].astype(np.float32) if self.traces else None

    def table(self) -> pa.Table:
        """The usages' own columns, then `sense` and `confidence`, then the metadata."""
        labels = pa.array(self.senses, pa.int32()), pa.array(self.confidence, pa.float32())
        return with_labels(self.usages.table, dict(zip(LABELS, labels, strict=True)))
