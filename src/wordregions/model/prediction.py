"""Give new usages the senses of a model."""

from collections.abc import Sequence

import numpy as np

from wordregions.induction.measures import Profile
from wordregions.induction.tagging import tag
from wordregions.induction.vectors import NOISE, unit_vectors
from wordregions.model.lexicon import Lexicon
from wordregions.model.word_senses import NOTHING, Summary
from wordregions.usages import Occurrence, line_key


def moved_among(summary: Summary, lines: Sequence[Occurrence]) -> dict[int, int]:
    """The positions of the lines that the user has placed, and the sense of each."""
    keys = map(line_key, lines) if summary.moved else []
    return {row: summary.moved[key] for row, key in enumerate(keys) if key in summary.moved}


def chances_of(
    lexicon: Lexicon, word: str, vectors: np.ndarray, *contexts: Sequence[Occurrence]
) -> tuple[np.ndarray, np.ndarray]:
    """For each of the encoder's `vectors`: the place of its likeliest sense among the word's, or -1 for no
    known sense; and its probability of each sense, then of none. The paper's methods give no probability.

    A usage that the user has placed, as it stands in any of the `contexts`, gets that sense.
    """
    method, summary = lexicon.method, lexicon.summary(word)
    ids, parts = summary.ids, summary.senses["parts"].to_pylist()
    places = np.array([*(place for place, sizes in enumerate(parts) for _ in sizes), NOISE])
    signatures = method.sign(vectors, method.project(vectors), method.substitutes(word, vectors))
    certain = np.eye(len(ids) + 1)
    if method.recipe:
        sizes = np.concatenate(parts)
        profile = Profile(word, 0, NOTHING, sizes, NOTHING, NOTHING, summary.signatures)
        best_parts, of_parts = tag(profile, signatures, method.recipe)
        choices, chances = places[best_parts], of_parts @ certain[places]
    else:
        choices = places[(signatures @ unit_vectors(summary.signatures).T).argmax(axis=1)]
        chances = np.full((len(vectors), len(certain)), np.nan)
    for lines in contexts:
        for row, sense in moved_among(summary, lines).items():
            choices[row] = NOISE if sense == NOISE else ids.index(sense)
            chances[row] = certain[choices[row]]
    return choices, chances
