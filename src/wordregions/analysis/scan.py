"""Rank a whole vocabulary by change, from one vector a usage and without finding senses."""

from collections import Counter

import numpy as np
import pandas as pd

from wordregions.analysis.metadata import MISSING
from wordregions.analysis.periods import Periods
from wordregions.analysis.permutation import Totals, ranking, totals_of
from wordregions.analysis.sampling import Sample, texts_of
from wordregions.analysis.timeline import THIN
from wordregions.corpus.search.weights import weights_of
from wordregions.induction.phrases import is_proper_name
from wordregions.induction.sketch import make_codes
from wordregions.induction.vectors import spread, unit
from wordregions.usages import Usages

QUOTA = 50  # usages of a word in a period, after which no sentence is read for its sake
PERMUTATIONS = 199  # at first; `ranking` gives more where they count
_STANDARDISED = 20_000  # usages from which the vectors' centre and scale are taken


def counts_of(usages: Usages, word: str, periods: Periods) -> np.ndarray:
    """In each period: in the whole corpus if that was counted by the field, and otherwise in `usages`."""
    if (counts := periods.corpus_counts(word)) is not None:
        return counts.astype(int)
    codes = periods.codes[usages.rows_of(word)]
    return np.bincount(codes[codes != MISSING], minlength=len(periods.labels))


def testable(usages: Usages, periods: Periods) -> np.ndarray:
    """A mask of the usages in those periods in which their word is not thin, if it has two of them."""
    is_kept = np.zeros(len(usages), bool)
    for word, rows in usages.rows.items():
        is_thick = counts_of(usages, word, periods) >= THIN
        is_kept[rows] = np.append(is_thick, False)[periods.codes[rows]] & (is_thick.sum() > 1)
    return is_kept


def in_chosen_sentences(usages: Usages, periods: Periods, rows: np.ndarray) -> np.ndarray:
    """Some of the `rows`, sentence by sentence. Those that give most to rare words for their length come
    first. One is taken, with all its usages, if one is within its word's QUOTA for the period."""
    table = usages.table.select(["word", "text"]).take(rows).to_pandas()
    cells = pd.factorize(table["word"])[0] * len(periods.labels) + periods.codes[rows]
    needs = 1 / np.bincount(cells)[cells]
    by_text = table.groupby("text").indices
    taken, chosen = Counter[int](), [np.empty(0, int)]
    for text in sorted(by_text, key=lambda text: (-round(needs[by_text[text]].sum() / len(text), 12), text)):
        own = cells[by_text[text]].tolist()
        if any(taken[cell] < QUOTA for cell in own):
            taken.update(own)
            chosen.append(rows[by_text[text]])
    return np.concatenate(chosen)


def _is_name(usages: Usages, word: str, periods: Periods) -> bool:
    """In any one period."""
    rows, language = usages.rows_of(word), usages.origin.language or "en"
    by_period = (rows[periods.codes[rows] == period] for period in np.unique(periods.codes[rows]))
    return any(is_proper_name(usages[own].occurrences(), language) for own in by_period)


def scan_table(usages: Usages, periods: Periods, vectors: np.ndarray, seed: int) -> pd.DataFrame:
    """`vectors` go with the `usages`, each of which has a period."""
    some = vectors[spread(len(vectors), _STANDARDISED)].astype(np.float32)
    centre, spreads, texts = some.mean(axis=0), some.std(axis=0), texts_of(usages, periods)
    scale = spreads + spreads.mean() / 10 + 1e-6  # a dimension that hardly varies holds only rounding

    def totals(word: str) -> Totals | None:
        rows = usages.rows_of(word)
        codes, one_sense = periods.codes[rows], np.zeros(len(rows), int)
        if len(np.unique(codes)) < 2:
            return None
        sample = Sample(rows, one_sense, codes, weights_of(usages, word), pd.factorize(texts.codes[rows])[0])
        points = make_codes(unit((vectors[rows] - centre) / scale)).astype(np.float32)
        return totals_of(sample, one_sense[:1], points)

    table = ranking(list(usages.rows), totals, PERMUTATIONS, seed, has_p=texts.kind != "usage")
    counts = (counts_of(usages, word, periods).tolist() for word in table["word"])
    table["counts"] = [dict(zip(map(str, periods.labels), each, strict=True)) for each in counts]
    table["proper"] = [_is_name(usages, word, periods) for word in table["word"]]
    return table
