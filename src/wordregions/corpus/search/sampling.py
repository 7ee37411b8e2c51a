"""Give each word its first occurrences in the sentences' seeded order.

That is a uniform sample for every word. Frequent words share sentences, and a smaller cap is a prefix of a
larger one. In a balanced sample, the groups take turns. Copies of a sentence wait behind all other
sentences. In Wikipedia they do so only with `distinct`, as each has an order of its own there.
"""

from collections.abc import Iterable

import numpy as np
import pandas as pd

FOUND = np.dtype(
    [
        ("word", "i4"),
        ("order", "u8"),
        ("tie", "u8"),  # a hash of the metadata, which decides among copies of a sentence
        ("start", "i4"),
        ("end", "i4"),
        ("part", "i4"),
        ("row", "i8"),
        ("wording", "u4"),
        ("group", "u4"),  # a hash of the value of the field that is balanced, or 0
    ]
)


def _is_copy(rows: np.ndarray, distinct: bool = True) -> np.ndarray:
    """Whether an earlier one of the rows has the same word in the same place of the same sentence."""
    same = {name: rows[name] for name in ("word", "group", "wording" if distinct else "order", "start")}
    return pd.DataFrame(same).duplicated().to_numpy()


def first_of_each_word(parts: Iterable[np.ndarray], cap: int | None, distinct: bool = False) -> np.ndarray:
    """Each word's first `cap` rows. With a cap, memory does not grow with the number of parts."""
    kept = np.empty(0, FOUND)
    if cap is None:
        return np.concatenate([kept, *parts])
    for part in parts:
        rows = np.concatenate([kept, part])
        rows = rows[np.lexsort((rows["start"], rows["tie"], rows["order"], rows["word"]))]
        waits = _is_copy(rows, distinct)
        turn = pd.Series(waits).groupby([rows["word"], rows["group"], waits]).cumcount().to_numpy()
        rows = rows[np.lexsort((rows["group"], turn, waits, rows["word"]))]
        rank = np.arange(len(rows)) - np.searchsorted(rows["word"], rows["word"])
        kept = rows[rank < cap]
    return kept


def without_copies(kept: np.ndarray, counts: np.ndarray, cap: int | None) -> np.ndarray:
    """A word that has to be sampled takes no sentence twice. One within the cap keeps all its usages."""
    return kept if cap is None else kept[~(_is_copy(kept) & (counts[kept["word"]] > cap))]
