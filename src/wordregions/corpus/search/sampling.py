"""Give each word its first occurrences in the sentences' seeded order.

That is a uniform sample for every word. Frequent words share sentences, and a smaller cap is a prefix of a
larger one. In a balanced sample, the groups take turns. A sample `over_time` draws in turn from the uniform
one and from one that is balanced by year, and starts with a line of the earliest year. Copies of a sentence
wait behind all other sentences. In Wikipedia they do so only with `distinct`, as there each has an
order of its own.
"""

from collections.abc import Collection, Iterable, Sequence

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
        ("group", "u4"),  # a hash of the value of the field that is balanced, or 0; over time, `year_group`
    ]
)
UNDATED = 2**32 - 1
Cap = int | np.ndarray | None  # for all words, or for each


def year_group(year: object) -> int:
    """It rises with the year, which may be before 0."""
    text = str(year).strip().removesuffix(".0")
    return 10_000 + int(text) if text.removeprefix("-").isdecimal() and len(text.lstrip("-")) < 5 else UNDATED


def caps_of(words: Sequence[str], cap: int | None, others: Collection[str], of_others: int | None) -> Cap:
    """The `others` among the `words` have a cap of their own, if it is given."""
    if not (others and of_others):
        return cap
    return np.array([of_others if word in others else cap or UNDATED for word in words])


def _for_rows(cap: int | np.ndarray, rows: np.ndarray) -> int | np.ndarray:
    return cap[rows["word"]] if isinstance(cap, np.ndarray) else cap


def _is_copy(rows: np.ndarray, distinct: bool = True) -> np.ndarray:
    """Whether an earlier one of the rows has the same word in the same place of the same sentence."""
    same = {name: rows[name] for name in ("word", "group", "wording" if distinct else "order", "start")}
    return pd.DataFrame(same).duplicated().to_numpy()


def _ranks(rows: np.ndarray, *keys: np.ndarray) -> np.ndarray:
    """Each row's place among its word's, by the `keys` and then as they stand."""
    order = np.lexsort((*keys[::-1], rows["word"]))
    words, ranks = rows["word"][order], np.empty(len(rows), int)
    ranks[order] = np.arange(len(rows)) - np.searchsorted(words, words)
    return ranks


def _ranked(rows: np.ndarray, distinct: bool, over_time: bool) -> tuple[np.ndarray, np.ndarray]:
    """The rows in the sample's order, and the better of each one's places in the samples that are drawn."""
    rows = rows[np.lexsort((rows["start"], rows["tie"], rows["order"], rows["word"]))]
    waits = _is_copy(rows, distinct)
    turns = pd.Series(waits).groupby([rows["word"], rows["group"], waits]).cumcount().to_numpy()
    if over_time:
        is_earliest = _ranks(rows, rows["group"]) == 0
        ranks = np.minimum(_ranks(rows, ~is_earliest, waits, turns), _ranks(rows, ~is_earliest, waits))
    else:
        ranks = _ranks(rows, waits, turns)
    order = np.lexsort((ranks, rows["word"]))
    return rows[order], ranks[order]


def first_of_each_word(
    parts: Iterable[np.ndarray], cap: Cap, distinct: bool = False, over_time: bool = False
) -> np.ndarray:
    """Each word's first `cap` rows, in order. With a cap, memory does not grow with the number of parts.

    Over time it keeps up to twice as many, as further parts may change which come first.
    """
    kept = np.empty(0, FOUND)
    if cap is None:
        return np.concatenate([kept, *parts])
    for part in parts:
        rows, ranks = _ranked(np.concatenate([kept, part]), distinct, over_time)
        kept = rows[ranks < _for_rows(cap, rows)]
    return kept


def final_sample(kept: np.ndarray, counts: np.ndarray, cap: Cap) -> np.ndarray:
    """From the first rows of the whole corpus. A word that has to be sampled takes no sentence twice. One
    within the cap keeps all its usages."""
    if cap is None:
        return kept
    kept = kept[_ranks(kept) < _for_rows(cap, kept)]
    return kept[~(_is_copy(kept) & (counts[kept["word"]] > _for_rows(cap, kept)))]
