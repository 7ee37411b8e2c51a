"""Short forms of a word's vectors, by which its usages are drawn and compared."""

from functools import cache
from typing import NamedTuple

import numpy as np

from wordregions.induction.vectors import spread

DRAWN = 200  # usages of a word that fix its axes
AXES = 8
WIDTH = 256  # of the random projection in which words are placed against each other
CODE_AXES, _FITTED = 64, 500  # of a code, and the usages of a word that fix them


class Sketch(NamedTuple):
    basis: np.ndarray  # float16 (1 + AXES, WIDTH)
    coordinates: np.ndarray  # float32 (usages, AXES)
    codes: np.ndarray  # float16 (usages, CODE_AXES), or no rows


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


def make_codes(signatures: np.ndarray) -> np.ndarray:
    """A word's signatures on their principal axes. These are not centred, so products stay much the same."""
    fitted = signatures[spread(len(signatures), _FITTED)]
    variances, loadings = np.linalg.eigh((fitted @ fitted.T).astype(float))
    strong = np.flatnonzero(variances > 1e-4)[::-1][:CODE_AXES]
    axes = (loadings[:, strong] / np.sqrt(variances[strong])).T.astype(np.float32) @ fitted
    return np.pad(signatures @ axes.T, ((0, 0), (0, CODE_AXES - len(axes)))).astype(np.float16)
