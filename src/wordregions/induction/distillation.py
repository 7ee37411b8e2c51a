"""Teach a small encoder one word's senses.

The word's fully encoded usages have both a small vector and a signature. A ridge regression from the one to
the other then estimates, for any usage, whatever is linear in its signature. Training the small encoder
itself, on all words at once, gained little or nothing over this.
"""

from dataclasses import dataclass

import numpy as np

from wordregions.induction.vectors import unit

PENALTY = 0.2
GAIN = 1.4  # a regression draws its estimates toward the mean, and so toward the commonest sense
FEWEST_TEACHERS = 50  # usages; a word with fewer is labelled by the full encoder


def _features(small: np.ndarray, centre: np.ndarray) -> np.ndarray:
    """A small vector's two halves, the word and its window, count alike."""
    halves = (small - centre).reshape(len(small), 2, len(centre) // 2)
    return unit(halves).reshape(small.shape) * np.float32(0.5**0.5)


@dataclass(frozen=True, eq=False)
class Student:
    centre: np.ndarray  # of the small vectors
    matrix: np.ndarray  # (dimensions, targets)
    mean: np.ndarray  # of the targets

    @classmethod
    def fit(cls, small: np.ndarray, targets: np.ndarray) -> "Student":
        """From small vectors (usages, dimensions), and the `targets` (usages, targets) of the same usages."""
        centre, mean = small.mean(axis=0, dtype=np.float32), targets.mean(axis=0, dtype=np.float32)
        features = _features(small, centre)
        products = features.T @ features + PENALTY * np.eye(len(centre), dtype=np.float32)
        return cls(centre, GAIN * np.linalg.solve(products, features.T @ (targets - mean)), mean)

    def __call__(self, small: np.ndarray) -> np.ndarray:
        return _features(small, self.centre) @ self.matrix + self.mean
