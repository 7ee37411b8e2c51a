"""Give usages the probability of each of a word's senses, and of a sense that the word does not have yet."""

import numpy as np
from scipy.special import expit, logit, softmax

from wordregions.induction.linkage import cohesion
from wordregions.induction.measures import Profile
from wordregions.induction.recipe import Recipe
from wordregions.induction.vectors import NOISE

# A usage's closeness to a sense is its mean similarity to the members, as a share of theirs to one another.
# At UNDECIDED it is no evidence for or against an unknown sense, whose log odds fall by STEEPNESS a unit.
# Both were fitted to CoarseWSD-20's training split, with one sense of a word left out at a time.
UNDECIDED, STEEPNESS = 0.88, 9


def _chances(likeness: np.ndarray, lengths: np.ndarray, profile: Profile, recipe: Recipe) -> np.ndarray:
    """`likeness` (usages, senses) is the product with each sense's mean signature, of length `lengths`."""
    known = softmax(recipe.focus * likeness / lengths.clip(1e-9) + np.log(profile.weights), axis=1)
    pair_sums = (profile.sizes * np.linalg.norm(_means(profile), axis=1)) ** 2
    closeness = (likeness / cohesion(pair_sums, profile.sizes)).max(axis=1, keepdims=True)
    unknown = expit(logit(recipe.unknown) + STEEPNESS * (UNDECIDED - closeness))
    return np.hstack([known * (1 - unknown), unknown])


def _means(profile: Profile) -> np.ndarray:
    assert profile.signatures is not None
    return profile.signatures.astype(float)


def tag(profile: Profile, signatures: np.ndarray, recipe: Recipe) -> tuple[np.ndarray, np.ndarray]:
    """Each new usage's likeliest sense, or -1 for none; and its probability of each, then of none."""
    means = _means(profile)
    chances = _chances(signatures @ means.T, np.linalg.norm(means, axis=1), profile, recipe)
    return np.where(chances[:, -1] > 0.5, NOISE, chances[:, :-1].argmax(axis=1)), chances


def fitted_chances(
    profile: Profile, signatures: np.ndarray, labels: np.ndarray, recipe: Recipe
) -> np.ndarray:
    """The probabilities of `tag` for fitted usages. Each is left out of its sense, as it is no evidence for
    itself. A sense's only usage stays in."""
    sums = _means(profile) * profile.sizes[:, None]
    is_left_out = (labels[:, None] == np.arange(len(sums))) & (profile.sizes > 1)
    products, others = signatures @ sums.T - is_left_out, profile.sizes - is_left_out
    squares = (sums**2).sum(axis=1) - is_left_out * (2 * products + 1)
    return _chances(products / others, np.sqrt(squares.clip(0)) / others, profile, recipe)
