"""What the page is told of where lines come from: their metadata and their documents."""

from collections.abc import Sequence

import numpy as np

from wordregions.analysis.metadata import MISSING, Field, coded, field_of, metadata_names
from wordregions.usages import Usages

LONGEST_VALUE = 400  # characters


def _shortened(text: str) -> str:
    return text[:LONGEST_VALUE] + "…" * (len(text) > LONGEST_VALUE)


def _on_an_axis(field: Field, codes: list[int]) -> list[float | str | None]:
    """What the ends of a range are compared with: numbers, or dates in ISO form."""
    if field.kind == "date":
        return [str(field.dates[code]) if field.dates[code] else None for code in codes]
    return [float(number) if np.isfinite(number) else None for number in field.numbers[codes]]


def _column(field: Field, ranks: np.ndarray, rows: np.ndarray) -> dict:
    """The `values` that these usages have, in order, and each one's place among them. The last is ""."""
    present, places = np.unique(ranks[field.codes[rows]], return_inverse=True)
    codes = [field.order[rank] for rank in present.tolist() if rank != ranks[MISSING]]
    readings = [_on_an_axis(each, codes) for each in (field, field.read_otherwise) if each]
    return {
        "name": field.name,
        "values": [*(_shortened(field.values[code]) for code in codes), ""],
        "codes": places.tolist(),
        "kind": field.kind,
        "readings": [each for each in readings if set(each) - {None}],  # two, if the values can be read so
    }


class Sources:
    """Reads each field once, for all the page's `words`."""

    def __init__(self, usages: Usages, words: Sequence[str]) -> None:
        self.usages = usages
        shown = usages.table.take(np.concatenate([usages.rows_of(word) for word in words]))
        filled = [name for name in [*metadata_names(usages), "document"] if any(coded(shown[name])[1])]
        self.fields = [field_of(usages, name) for name in filled]
        self.ranks = [np.append(np.argsort(field.order), len(field.values)) for field in self.fields]

    def fields_of(self, word: str) -> list[dict]:
        rows = self.usages.rows_of(word)
        return [_column(field, ranks, rows) for field, ranks in zip(self.fields, self.ranks, strict=True)]
