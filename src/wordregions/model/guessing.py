"""Guess a usage's sense from a glance, by a ridge regression on the labels of the word's own sample."""

from dataclasses import dataclass

import numpy as np

from wordregions.induction.vectors import unit

PENALTY = 0.3


@dataclass(frozen=True, eq=False)
class Guesser:
    senses: np.ndarray
    centre: np.ndarray
    scale: np.ndarray
    matrix: np.ndarray  # (dimensions, senses)
    shares: np.ndarray

    @classmethod
    def fit(cls, glances: np.ndarray, labels: np.ndarray, confidence: np.ndarray) -> "Guesser":
        """A usage's target is its `confidence` for its own label, and 0 for the others."""
        senses = np.unique(labels)
        targets = (labels[:, None] == senses) * confidence[:, None]
        centre, scale, shares = glances.mean(axis=0), glances.std(axis=0) + 1e-4, targets.mean(axis=0)
        features = unit((glances - centre) / scale)
        kernel = features @ features.T + PENALTY * np.eye(len(features))
        return cls(senses, centre, scale, features.T @ np.linalg.solve(kernel, targets - shares), shares)

    def __call__(self, glances: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each usage's sense, and an estimate of the probability that tagging would give it."""
        scores = unit((glances - self.centre) / self.scale) @ self.matrix + self.shares
        return self.senses[scores.argmax(axis=1)], scores.max(axis=1).clip(0, 1)
