"""A Gaussian mixture with diagonal covariances on unit vectors or, with the Euclidean metric, raw ones.

EM follows scikit-learn's `GaussianMixture` (k-means start, same variance floor and stopping rule), without
the overhead that dominates its fits of a hundred vectors.
"""

import math
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from wordregions.induction.vectors import float_vectors, unit_vectors

VARIANCE_FLOOR = 1e-6
TOLERANCE = 1e-3
MAX_STEPS = 100
_SAME_POINT = 1e-9  # squared distance under which two unit vectors count as one
_SAME_SHARE = 1e-12  # a change in responsibility that counts as none


class Mixture(NamedTuple):
    weights: np.ndarray  # (k,)
    means: np.ndarray  # (k, dimensions)
    variances: np.ndarray  # (k, dimensions)

    def log_joint(self, unit: np.ndarray, squares: np.ndarray | None = None) -> np.ndarray:
        """log p(vector, component), of shape (n, k)."""
        precisions = 1 / self.variances
        scaled = self.means * precisions
        constant = (np.log(2 * np.pi * self.variances) + self.means * scaled).sum(axis=1)
        squares = unit**2 if squares is None else squares
        return np.log(self.weights) - 0.5 * (constant + squares @ precisions.T) + unit @ scaled.T


class _KMeans:
    """Lloyd's algorithm from a greedy k-means++ start. Few points in many dimensions go through their Gram
    matrix, and the starts for several k share their first centres."""

    def __init__(self, unit: np.ndarray, seed: int) -> None:
        self.unit, self.seed = unit, seed
        self.gram = unit @ unit.T if len(unit) <= unit.shape[1] else None
        self.norms = np.einsum("ij,ij->i", unit, unit) if self.gram is None else self.gram.diagonal()
        self.starts: dict[int, tuple[np.random.Generator, list[np.ndarray]]] = {}

    def _from_points(self, chosen: np.ndarray) -> np.ndarray:
        products = self.unit[chosen] @ self.unit.T if self.gram is None else self.gram[chosen]
        return self.norms - 2 * products + self.norms[chosen, None]

    def _from_means(self, members: np.ndarray) -> np.ndarray:
        weights = members / members.sum(axis=1, keepdims=True)
        products = weights @ self.unit @ self.unit.T if self.gram is None else weights @ self.gram
        return self.norms - 2 * products + (products * weights).sum(axis=1, keepdims=True)

    def _start(self, k: int) -> list[np.ndarray]:
        """Each centre's squared distances to all points."""
        trials = 2 + int(math.log(k))
        if trials not in self.starts:
            rng = np.random.default_rng(self.seed)
            self.starts[trials] = rng, list(self._from_points(rng.integers(len(self.unit), size=1)))
        rng, rows = self.starts[trials]
        while len(rows) < k:
            nearest = reduce(np.minimum, rows)
            bounds = np.where(nearest < _SAME_POINT, 0, nearest).cumsum()
            if not bounds[-1]:
                break
            candidates = self._from_points(bounds.searchsorted(rng.random(trials) * bounds[-1], "right"))
            rows.append(candidates[np.minimum(candidates, nearest).sum(axis=1).argmin()])
        return rows[:k]

    def labels(self, k: int) -> np.ndarray:
        labels = np.argmin(self._start(k), axis=0)
        for _ in range(MAX_STEPS):
            previous, labels = labels, self._from_means(_members(labels)).argmin(axis=0)
            if (previous == labels).all():
                break
        return labels


def kmeans_labels(unit: np.ndarray, k: int, seed: int) -> np.ndarray:
    """The labels that EM starts from, with fewer than `k` clusters if few points are distinct."""
    return _KMeans(unit, seed).labels(k)


def _members(labels: np.ndarray) -> np.ndarray:
    """A row for each label in use."""
    return np.bincount(labels).nonzero()[0][:, None] == labels


def _step(
    unit: np.ndarray, squares: np.ndarray, shares: list[np.ndarray]
) -> Iterator[tuple[Mixture, np.ndarray]]:
    """For each of the responsibilities `shares` (k, n), their mixture and its log joint (k, n). The mixtures
    share each product, so the vectors are read once for all."""
    stacked = np.vstack(shares, dtype=float)
    sizes = stacked.sum(axis=1, keepdims=True) + 10 * np.finfo(float).eps
    stacked /= sizes
    means = stacked @ unit
    whole = Mixture(sizes[:, 0] / len(unit), means, stacked @ squares - means**2 + VARIANCE_FLOOR)
    joint = np.ascontiguousarray(whole.log_joint(unit, squares).T)
    for first, end in pairwise([0, *accumulate(map(len, shares))]):
        yield Mixture(*(part[first:end] for part in whole)), joint[first:end]


def mixture_input(vectors: ArrayLike, metric: str = "cosine") -> np.ndarray:
    return (unit_vectors if metric == "cosine" else float_vectors)(vectors, np.float64)


def fit_mixture(vectors: ArrayLike, k: int, seed: int, metric: str = "cosine") -> tuple[Mixture, np.ndarray]:
    """The mixture of at most `k` components, and each vector's most probable one.

    Components that end with no vector are dropped. Memory is two float64 copies of the vectors.
    """
    return fit_mixtures(vectors, [k], seed, metric)[0]


def fit_mixtures(
    vectors: ArrayLike, ks: Sequence[int], seed: int, metric: str = "cosine"
) -> list[tuple[Mixture, np.ndarray]]:
    """`fit_mixture` for each of `ks`."""
    unit = mixture_input(vectors, metric)
    squares, kmeans, fits = unit**2, _KMeans(unit, seed), {}
    # Per mixture that still moves: its responsibilities, its likelihood, and whether this step is its last.
    moving = {k: (_members(kmeans.labels(k)), -np.inf, False) for k in ks}
    for step in range(MAX_STEPS + 1):
        steps = _step(unit, squares, [shares for shares, _, _ in moving.values()])
        for k, (mixture, joint) in zip(list(moving), steps, strict=True):
            before, likelihood, is_last = moving.pop(k)
            highest = joint.max(axis=0)
            shares = np.exp(joint - highest)
            totals = shares.sum(axis=0)
            shares /= totals
            # In many dimensions, the start is often a fixed point already.
            if is_last or step == MAX_STEPS or np.abs(shares - before).max() < _SAME_SHARE:
                labels = joint.argmax(axis=0)
                used = np.bincount(labels).nonzero()[0]
                fits[k] = Mixture(*(part[used] for part in mixture)), used.searchsorted(labels)
            else:
                mean = (highest + np.log(totals)).mean()
                moving[k] = shares, mean, abs(mean - likelihood) < TOLERANCE
        if not moving:
            break
    return [fits[k] for k in ks]
