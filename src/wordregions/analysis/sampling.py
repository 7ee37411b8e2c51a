"""How a word's sampled usages stand for the corpus: what each weighs, and which ones belong together."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from wordregions.analysis.metadata import MISSING, coded
from wordregions.analysis.periods import Periods
from wordregions.corpus.search.weights import weights_of
from wordregions.model.lexicon import Lexicon
from wordregions.usages import Usages

_LINE = re.compile(r":[0-9]+$")


class Texts(NamedTuple):
    """The stretches of the corpus that are taken to be independent of each other. Each lies in one period."""

    kind: str  # file, document, usage, or line: a document, where whole files were due
    codes: np.ndarray  # each usage's text


class Sample(NamedTuple):
    """Those of a word's usages that have a period. Each array has an entry for each of them."""

    places: np.ndarray  # among all the word's usages
    senses: np.ndarray
    periods: np.ndarray
    weights: np.ndarray  # only their ratios count
    texts: np.ndarray  # numbered from 0


def _paired(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """A code for each distinct pair. Codes may be MISSING."""
    return pd.factorize(first * (second.max() + 2) + second)[0]


@lru_cache(16)
def texts_of(usages: Usages, periods: Periods) -> Texts:
    """Whole files, if the field is constant within each, and otherwise documents.

    Where each period is just one of these, nothing could be compared, so the next smaller kind serves.
    """
    documents, names = coded(usages.table["document"])
    files = pd.factorize(pd.Series([_LINE.sub("", name) for name in names]))[0][documents]
    kinds = {"document": documents}
    if files.max() < documents.max() and _paired(files, periods.field.codes).max() == files.max():
        kinds = {"file": files, "line": documents}
    has_period = periods.codes != MISSING
    for kind, codes in kinds.items():
        texts = _paired(codes, periods.codes)
        if len(np.unique(texts[has_period])) > len(np.unique(periods.codes[has_period])):
            return Texts(kind, texts)
    return Texts("usage", np.arange(len(usages)))


def sample_of(lexicon: Lexicon, word: str, periods: Periods, texts: Texts | None = None) -> Sample:
    """`word` is as it is stored. The usages come in an order that the corpus's own does not change.

    Give the `texts_of` the periods when asking for many words in many groupings.
    """
    usages = lexicon.usages
    own, codes = lexicon[word].lines, periods.codes[usages.rows_of(word)].tolist()
    with_period = (place for place, code in enumerate(codes) if code != MISSING)
    places = np.array(sorted(with_period, key=lambda place: (own[place], codes[place])), int)
    rows = usages.rows_of(word)[places]
    numbered = pd.factorize((texts or texts_of(usages, periods)).codes[rows])[0]
    return Sample(
        places, lexicon[word].labels[places], periods.codes[rows], weights_of(usages, word)[places], numbered
    )
