"""The year in which a sense is first attested. One stray line is no history."""

import numpy as np

SURE = 0.6  # the confidence from which a line dates a sense, or makes it gained or lost
_FOLLOWING = 8  # years with the sense, which tell how common it was at first
_BY_CHANCE = 0.002  # a gap that is less likely than this parts a stray year from the sense's history


def is_sure(confidence: np.ndarray) -> np.ndarray:
    """The paper's methods give no confidence, so all their lines count."""
    return ~(confidence < SURE)


def first_year(years: np.ndarray, is_evidence: np.ndarray) -> int | None:
    """`years` are those of all of a word's lines, with NaN for none, and `is_evidence` marks the sense's.

    A first year with one line is passed over if the word then goes on for so long without the sense, given
    how common that is afterwards, that the line is likelier to be mislabelled.
    """
    has_year = np.isfinite(years)
    of_word = np.unique(years[has_year])
    own, lines = np.unique(years[has_year & is_evidence], return_counts=True)
    places = np.searchsorted(of_word, own)
    for step, place in enumerate(places):
        later = places[step + 1 :][:_FOLLOWING]
        if lines[step] > 1 or len(later) < 2:
            return int(own[step])
        rate, gap = (len(later) - 1) / (later[-1] - later[0] + 1), later[0] - place - 1
        if (1 - rate) ** gap >= _BY_CHANCE:
            return int(own[step])
    return None
