"""Give usages the probability of each of a word's senses, and of a sense that the word does not have yet."""

import numpy as np
from scipy.special import expit, logit, softmax

from wordregions.induction.linkage import cohesion
from wordregions.induction.recipe import Recipe
from wordregions.induction.vectors import NOISE

# A usage's closeness to a sense is its mean similarity to the members, as a share of theirs to one another.
# At UNDECIDED it is no evidence for or against an unknown sense, whose log odds fall by STEEPNESS a unit.
# Both were fitted to CoarseWSD-20's training split, with one sense of a word left out at a time.
UNDECIDED, STEEPNESS = 0.88, 9


class Tagger:
    """Of one word, from each sense's mean signature and its size."""

    def __init__(self, means: np.ndarray, sizes: np.ndarray, recipe: Recipe) -> None:
        self.means, self.sizes, self.recipe = means.astype(float), sizes, recipe
        self.lengths = np.linalg.norm(self.means, axis=1)

    def likeness(self, signatures: np.ndarray) -> np.ndarray:
        """(usages, senses)"""
        return signatures @ self.means.T

    def chances(self, likeness: np.ndarray, lengths: np.ndarray | None = None) -> np.ndarray:
        """Each usage's probability of each sense, then of none. `lengths` are those of the means."""
        lengths, recipe = self.lengths if lengths is None else lengths, self.recipe
        known = softmax(recipe.focus * likeness / lengths.clip(1e-9) + np.log(self.sizes) / 2, axis=1)
        cohesions = cohesion((self.sizes * self.lengths) ** 2, self.sizes)
        closeness = (likeness / cohesions).max(axis=1, keepdims=True)
        unknown = expit(logit(recipe.unknown) + STEEPNESS * (UNDECIDED - closeness))
        return np.hstack([known * (1 - unknown), unknown])

    def fitted_chances(self, signatures: np.ndarray, labels: np.ndarray) -> np.ndarray:
        """The same for the senses' own usages. Each is left out of its sense, as it is no evidence for
        itself. A sense's only usage stays in."""
        sums = self.means * self.sizes[:, None]
        is_left_out = (labels[:, None] == np.arange(len(sums))) & (self.sizes > 1)
        products, others = signatures @ sums.T - is_left_out, self.sizes - is_left_out
        squares = (sums**2).sum(axis=1) - is_left_out * (2 * products + 1)
        return self.chances(products / others, np.sqrt(squares.clip(0)) / others)


def likeliest(chances: np.ndarray) -> np.ndarray:
    """Each usage's likeliest sense, or -1 for none."""
    return np.where(chances[:, -1] > 0.5, NOISE, chances[:, :-1].argmax(axis=1))
