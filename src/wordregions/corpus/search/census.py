"""Count the words of a whole corpus by the values of its metadata, so that a sample can be scaled up."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
import pyarrow as pa

from wordregions.usages import CENSUS

MOST_VALUES = 20_000  # of a field; one with more names single documents, and is left out
LONGEST_VALUE = 200  # characters; a field with longer values holds text, and is left out


class Census:
    def __init__(self) -> None:
        self._counts: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
        self._left_out: set[str] = set()

    def _count(self, field: str, value: str | None, words: dict[str, int]) -> None:
        if field not in self._left_out:
            self._counts[field][value or ""].update(words)
            if value is None or len(value) > LONGEST_VALUE or len(self._counts[field]) > MOST_VALUES:
                self._left_out.add(field)
                del self._counts[field]

    def add(self, records: Sequence[dict], sizes: np.ndarray, found: Iterable[tuple[int, str]]) -> None:
        """`sizes` are the running words that have each of the metadata `records`. `found` has a record's
        place and the word, for each occurrence."""
        counts = [{"": int(size)} for size in sizes]
        for record, word in found:
            counts[record][word] = counts[record].get(word, 0) + 1
        for fields, words in zip(records, counts, strict=True):
            for field, value in fields.items():
                if value is not None and field not in self._left_out:
                    self._count(field, json.dumps(value), words)

    def rows(self) -> list[tuple[str, str | None, str, int]]:
        """For `of_parts`. A field that was left out has one row, without a value."""
        rows = (
            (field, value, word, count)
            for field, values in sorted(self._counts.items())
            for value, words in sorted(values.items())
            for word, count in sorted(words.items())
        )
        return [*rows, *((field, None, "", 0) for field in sorted(self._left_out))]

    @classmethod
    def of_parts(cls, parts: Iterable[Iterable[Sequence]]) -> "Census":
        whole = cls()
        for field, value, word, count in (row for rows in parts for row in rows):
            whole._count(field, value, {word: count})
        return whole

    def table(self) -> pa.Table:
        rows = [dict(zip(CENSUS.names, row, strict=True)) for row in self.rows() if row[1] is not None]
        return pa.Table.from_pylist(rows, CENSUS)
