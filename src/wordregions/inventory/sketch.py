"""Keep enough of a word's vectors to draw its usages, alone or beside other words'."""

from functools import cache

import numpy as np

from wordregions.induction.vectors import spread

DRAWN = 200  # usages of a word that fix its axes, and that the explorer shows
AXES = 8
WIDTH = 256  # of the random projection in which words are placed against each other


@cache
def _projection(dimensions: int) -> np.ndarray:
    """Random orthogonal directions, which keep distances: exactly up to WIDTH dimensions, nearly above."""
    size = max(dimensions, WIDTH)
    directions = np.linalg.qr(np.random.default_rng(0).normal(size=(size, WIDTH)))[0]
    return (directions[:dimensions] * (size / WIDTH) ** 0.5).astype(np.float32)


def make_sketch(points: np.ndarray, stand_in: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A `basis` (1 + AXES, WIDTH) and `coordinates` (points, AXES) for joined vectors.

    Point `i` lies near `basis[0] + coordinates[i] @ basis[1:]`. `stand_in` places a word that has none.
    """
    drawn = points[spread(len(points), DRAWN)]
    centre = drawn.mean(axis=0) if len(points) else stand_in
    centred, axes = drawn - centre, np.zeros((AXES, len(centre)), np.float32)
    variances, loadings = np.linalg.eigh((centred @ centred.T).astype(float))
    strong = np.flatnonzero(variances > 1e-6)[::-1][:AXES]
    axes[: len(strong)] = (loadings[:, strong] / np.sqrt(variances[strong])).T.astype(np.float32) @ centred
    return np.vstack([centre, axes]) @ _projection(len(centre)), (points - centre) @ axes.T
