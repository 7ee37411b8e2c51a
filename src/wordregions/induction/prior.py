"""Guess a word's mean vector without the corpus, to steady rare words and to stand in for absent ones."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from wordregions.induction.samples import Sample
from wordregions.induction.space import Space
from wordregions.induction.vectors import unit

PENALTY = 5.0
SLOT_SCALE = 0.5  # of a slot's vector among the inputs, beside 1 for a layer of the word alone


def _features(
    samples: Sequence[Sample], space: Space, alone_centre: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    alone = unit(space.project(np.stack([each.alone for each in samples])) - alone_centre)
    slots = space.project_layer(np.stack([each.slots for each in samples]), -1)
    slots = SLOT_SCALE * unit(slots - space.slot_centres)
    return alone, np.concatenate([alone, slots], axis=1).reshape(len(samples), -1)


@dataclass(frozen=True, eq=False)
class Prior:
    """Ridge regression from a word's probes to its mean in the corpus, fitted to the background's words.

    It is shrunk toward a multiple of the vector of the word alone, so a small background does no harm.
    """

    alone_centre: np.ndarray  # (layers, dimensions)
    gain: np.ndarray  # (layers, 1): that multiple
    offset: np.ndarray  # (layers, dimensions)
    inward: np.ndarray  # (rank, features); the regression's matrix is inward.T @ outward
    outward: np.ndarray  # (rank, layers × dimensions)

    @classmethod
    def fit(cls, background: Sequence[Sample], space: Space) -> "Prior":
        alone_centre = space.project(np.stack([each.alone for each in background])).mean(axis=0)
        alone, inputs = _features(background, space, alone_centre)
        means = np.stack([space.project(each.vectors).mean(axis=0) for each in background])
        gain = (means * alone).sum(axis=2).mean(axis=0)[:, None]
        residuals = means - gain * alone
        offset = residuals.mean(axis=0)
        kernel = inputs @ inputs.T + PENALTY * np.eye(len(background), dtype=np.float32)
        weights = np.linalg.solve(kernel, (residuals - offset).reshape(len(background), -1))
        return cls(alone_centre, gain, offset, inputs, weights)

    def reduced(self, rank: int) -> "Prior":
        """Small enough to ship: only the `rank` directions in which the background's guesses vary most."""
        directions = np.linalg.svd(self.inward @ self.inward.T @ self.outward, full_matrices=False)[2][:rank]
        inward = directions @ self.outward.T @ self.inward
        return replace(self, inward=inward.astype(np.float16), outward=directions.astype(np.float16))

    def guess(self, samples: Sequence[Sample], space: Space) -> np.ndarray:
        """(words, layers, dimensions)"""
        alone, inputs = _features(samples, space, self.alone_centre)
        return self.gain * alone + self.offset + (inputs @ self.inward.T @ self.outward).reshape(alone.shape)
