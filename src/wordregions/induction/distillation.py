"""Teach a small encoder one word's senses.

The word's fully encoded usages have both a small vector and a signature. A ridge regression from the one to
the other then estimates, for any usage, whatever is linear in its signature. Training the small encoder
itself, on all words at once, gained little or nothing over this.
"""

from dataclasses import dataclass

import numpy as np

from wordregions.encoders.blas import one_blas_thread
from wordregions.induction.vectors import unit

PENALTY = 0.2
GAIN = 1.4  # a regression draws its estimates toward the mean, and so toward the commonest sense
FEWEST_TEACHERS = 50  # usages; a word with fewer is labelled by the full encoder
NEIGHBOURS = 3  # teachers, by whose distance a usage is strange


def _features(small: np.ndarray, centre: np.ndarray | int = 0) -> np.ndarray:
    """A small vector's two halves, the word and its window, count alike."""
    halves = (small.astype(np.float32) - centre).reshape(len(small), 2, small.shape[1] // 2)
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
        with one_blas_thread():  # on a busy machine, the solver's threads mostly wait for each other
            return cls(centre, GAIN * np.linalg.solve(products, features.T @ (targets - mean)), mean)

    def __call__(self, small: np.ndarray) -> np.ndarray:
        return _features(small, self.centre) @ self.matrix + self.mean


def _distances(features: np.ndarray, teachers: np.ndarray, skipped: int = 0) -> np.ndarray:
    """The mean one to the nearest teachers, after the `skipped` very nearest."""
    nearest = np.sort(features @ teachers.T.astype(np.float32), axis=1)[:, ::-1][:, skipped:][:, :NEIGHBOURS]
    return np.sqrt((2 - 2 * nearest).clip(0)).mean(axis=1)


class Strangeness:
    """A regression is often sure of a usage that is like none of its teachers, such as one of a new sense.

    This says how far a usage is from the teachers, in standard deviations of their own distances.
    """

    def __init__(self, small: np.ndarray) -> None:
        features = _features(small)
        own = _distances(features, features, skipped=1)
        self.teachers, self.usual, self.spread = features.astype(np.float16), np.median(own), own.std() + 1e-3

    def __call__(self, small: np.ndarray) -> np.ndarray:
        blocks = np.array_split(small, len(small) // 4096 + 1)  # so that the products stay few
        distances = np.concatenate([_distances(_features(block), self.teachers) for block in blocks])
        return (distances - self.usual) / self.spread
