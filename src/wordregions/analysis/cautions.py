"""What a reader of a timeline or of a ranking by change has to be told."""

from collections.abc import Iterator, Sequence
from math import lgamma, log

import numpy as np

from wordregions.analysis.metadata import MISSING
from wordregions.analysis.periods import Periods, default_bins
from wordregions.analysis.sampling import texts_of
from wordregions.analysis.timeline import THIN
from wordregions.corpus.dates import NO_CENTURY
from wordregions.errors import some_of
from wordregions.usages import Usages


def _left_out(usages: Usages, words: Sequence[str], periods: Periods) -> Iterator[str]:
    field, rows = periods.field, np.concatenate([usages.rows_of(word) for word in words])
    codes = field.codes[rows][periods.codes[rows] == MISSING]
    if empty := int((codes == MISSING).sum()):
        yield f"Left out, with no value for {field.name}: {empty:,} of {len(rows):,} usages."
    if len(others := codes[codes != MISSING]):
        values = some_of([field.values[code] for code in np.unique(others)], 5)
        yield f"Left out, as {field.name} fits no bin ({values}): {len(others):,} of {len(rows):,} usages."


def _sampled(usages: Usages, word: str, periods: Periods) -> np.ndarray:
    codes = periods.codes[usages.rows_of(word)]
    return np.bincount(codes[codes != MISSING], minlength=len(periods.labels))


def _thinned(usages: Usages, word: str, periods: Periods) -> list[str]:
    """The periods that are thin in the sample and would not be in the whole corpus."""
    counts = periods.corpus_counts(word)
    if counts is None:
        return []
    is_thinned = (_sampled(usages, word, periods) < THIN) & (counts >= THIN)
    return [str(periods.labels[period]) for period in np.flatnonzero(is_thinned)]


def _remedy(usages: Usages, periods: Periods) -> str:
    name = periods.field.name
    balancing = f"--balance {name} or " * (usages.origin.balance != name)
    return f"Build with {balancing}a higher --max-occurrences."


def _unweighted(usages: Usages) -> Iterator[str]:
    balance = usages.origin.balance
    if balance and balance not in usages.origin.census["field"].unique().to_pylist():
        yield f"Shares are the sample's own: it is balanced by {balance}, whose values were not counted."


def _about_the_values(periods: Periods) -> Iterator[str]:
    field = periods.field
    if field.read_otherwise:
        yield f"Note that {field.doubt}. The periods are the same either way."
    if short := next(filter(NO_CENTURY.match, field.values), None):
        yield f"Dates such as {short} lack their century, and so have no order. Write years in full."


def about_timeline(usages: Usages, word: str, periods: Periods) -> Iterator[str]:
    yield from _left_out(usages, [word], periods)
    yield from _about_the_values(periods)
    yield from _unweighted(usages)
    sampled, counts = _sampled(usages, word, periods), periods.corpus_counts(word)
    thin = int(((sampled > 0) & (sampled < THIN)).sum())
    if thinned := _thinned(usages, word, periods):
        yield f"Thin only because {word} was sampled: {some_of(thinned, 8)}. {_remedy(usages, periods)}"
    elif thin and counts is None and usages.origin.frequencies.get(word, 0) > len(usages.rows_of(word)):
        yield f"Periods may be thin only because {word} was sampled. {_remedy(usages, periods)}"
    if counts is not None and len(unseen := np.flatnonzero((sampled == 0) & (counts > 0))):
        labels = some_of([str(periods.labels[period]) for period in unseen], 8)
        yield f"Not shown, as none of their usages of {word} was sampled: {labels}."
    if unnamed := periods.field.unnamed.get(word):
        yield f"Not shown, as their {periods.field.name} has no sampled line: {unnamed:,} usages of {word}."
    if thin and len(periods.labels) == len(periods.field.values) and (bins := default_bins(periods.field)):
        yield f"Thin periods: {thin:,} of {(sampled > 0).sum():,}. Try --bins {bins}."


def _about_the_test(usages: Usages, periods: Periods) -> Iterator[str]:
    texts, has_period = texts_of(usages, periods), periods.codes != MISSING
    _, firsts = np.unique(texts.codes[has_period], return_index=True)
    sizes = np.unique(periods.codes[has_period][firsts], return_counts=True)[1]
    # The number of ways to deal the texts into groups of these sizes, as its logarithm.
    alike = np.unique(sizes, return_counts=True)[1]
    ways = lgamma(sizes.sum() + 1) - sum(lgamma(size + 1) for size in [*sizes, *alike])
    if texts.kind == "usage":
        yield "Each period is one document, so change cannot be told from chance, and p is 1."
    elif texts.kind == "line":
        yield "Each period is one file, so its lines are shuffled. If they are alike, p is too small."
    elif ways <= log(20) + 1e-9:
        yield f"With only {len(firsts)} {texts.kind}s to shuffle, no word can reach p < 0.05."


def about_scan(usages: Usages, periods: Periods) -> Iterator[str]:
    yield from _left_out(usages, list(usages.rows), periods)
    yield from _about_the_values(periods)
    yield from _about_the_test(usages, periods)


def about_change(usages: Usages, words: Sequence[str], periods: Periods) -> Iterator[str]:
    yield from _left_out(usages, words, periods)
    yield from _about_the_values(periods)
    yield from _unweighted(usages)
    yield from _about_the_test(usages, periods)
    if not periods.is_ordered:
        yield (
            f"The values of {periods.field.name} have no order, so no sense is gained or lost. To give them "
            "one, list them in --bins, the earliest first."
        )
    if lone := [word for word in words if np.count_nonzero(_sampled(usages, word, periods)) < 2]:
        yield f"In fewer than two periods, and so scored 0: {some_of(lone, 8)}."
    if thinned := [word for word in words if _thinned(usages, word, periods)]:
        yield f"Sampling made some periods thin for {some_of(thinned, 8)}. {_remedy(usages, periods)}"
