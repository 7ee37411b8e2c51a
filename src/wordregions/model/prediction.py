"""Give new usages the senses of a model."""

import numpy as np

from wordregions.induction.tagging import Tagger, likeliest
from wordregions.induction.vectors import NOISE, unit_vectors
from wordregions.model.lexicon import Lexicon
from wordregions.model.word_senses import Summary, WordSenses


def known_lines(word: WordSenses) -> dict[str, tuple[int, float]]:
    """By `line_key`, the sense and confidence of the model's own lines, and of those that the user placed."""
    own = dict(zip(word.keys, zip(word.labels.tolist(), word.confidence.tolist(), strict=True), strict=True))
    return own | {key: (sense, 1.0) for key, sense in word.summary.moved.items()}


def _places(summary: Summary) -> np.ndarray:
    """Of each part's sense among the word's, then -1 for no known sense."""
    parts = summary.senses["parts"].to_pylist()
    return np.array([*(place for place, sizes in enumerate(parts) for _ in sizes), NOISE])


def tagger_of(lexicon: Lexicon, word: str) -> tuple[Tagger, np.ndarray]:
    """It tells the parts of senses apart. The matrix adds their probabilities up to those of the senses."""
    summary, recipe = lexicon.summary(word), lexicon.method.recipe
    assert recipe
    sizes = np.concatenate(summary.senses["parts"].to_pylist()).clip(1)  # a listed sense may have no line
    tagger = Tagger(summary.signatures, sizes, recipe)
    return tagger, np.eye(len(summary.ids) + 1)[_places(summary)]


def chances_of(lexicon: Lexicon, word: str, vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each of the encoder's `vectors`: the place of its likeliest sense among the word's, or -1 for no
    known sense; and its probability of each sense, then of none. The paper's methods give no probability."""
    method, summary = lexicon.method, lexicon.summary(word)
    signatures = method.sign(vectors, method.project(vectors), method.substitutes(word, vectors))
    if not method.recipe:
        nearest = (signatures @ unit_vectors(summary.signatures).T).argmax(axis=1)
        return _places(summary)[nearest], np.full((len(vectors), len(summary.ids) + 1), np.nan)
    tagger, owners = tagger_of(lexicon, word)
    of_parts = tagger.chances(tagger.likeness(signatures))
    return _places(summary)[likeliest(of_parts)], of_parts @ owners
