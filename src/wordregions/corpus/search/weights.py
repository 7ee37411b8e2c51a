"""How many of the corpus's usages each one of a balanced sample stands for."""

import json
from collections import Counter

import numpy as np
import pyarrow.compute as pc

from wordregions.usages import OTHER_VALUES, Usages, as_label


def _chances_of_a_line(sizes: np.ndarray, drawn: int) -> np.ndarray:
    """Where only some groups get a line, it is those with the lowest hashes, so large ones are likelier."""
    if drawn >= np.count_nonzero(sizes):
        return np.ones(len(sizes))
    from scipy.optimize import brentq  # slow to import, and few samples come here

    def chances(rate: float) -> np.ndarray:
        return 1 - (1 - rate) ** sizes

    return chances(brentq(lambda rate: chances(rate).sum() - drawn, 0, 1))


def _group_sizes(usages: Usages, word: str) -> Counter[str]:
    """The word's count in the corpus under each value of the balanced field. "" is for no value."""
    origin, sizes = usages.origin, Counter[str]()
    rows = origin.census.filter((pc.field("field") == origin.balance) & (pc.field("word") == word))
    for value, count in zip(rows["value"].to_pylist(), rows["count"].to_pylist(), strict=True):
        if value != OTHER_VALUES:
            sizes[as_label(json.loads(value))] += count
    if len(rows):
        sizes[""] += max(origin.frequencies[word] - pc.sum(rows["count"]).as_py(), 0)
    return sizes


def weights_of(usages: Usages, word: str) -> np.ndarray:
    """For each of the word's usages. All weigh 1 unless they are a balanced sample of counted groups."""
    rows, origin = usages.rows_of(word), usages.origin
    is_sample = 0 < len(rows) < origin.frequencies.get(word, 0)
    names = [name for name in (f"meta_{origin.balance}", origin.balance) if name in usages.table.column_names]
    if not (is_sample and origin.balance and names and (sizes := _group_sizes(usages, word))):
        return np.ones(len(rows))
    values = list(map(as_label, usages.table[names[0]].take(rows).to_pylist()))
    sampled = Counter(values)
    chances = dict(zip(sizes, _chances_of_a_line(np.array(list(sizes.values())), len(sampled)), strict=True))
    return np.array(
        [max(sizes[each] / sampled[each] / (chances.get(each) or 1), 1) for each in values], float
    )
