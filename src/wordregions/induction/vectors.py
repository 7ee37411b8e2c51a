"""Checks and small operations on sets of vectors."""

import numpy as np
from numpy.typing import ArrayLike

from wordregions.errors import InputError

NOISE = -1


def _checked(vectors: ArrayLike, dtype: type | None) -> tuple[np.ndarray, np.ndarray]:
    array = np.asarray(vectors)
    if array.ndim != 2 or array.dtype.kind not in "fiub":
        raise InputError(f"vectors must be numbers of shape (n, dimensions), not {array.dtype} {array.shape}")
    narrow = array.dtype in (np.float16, np.float32)
    copy: np.ndarray = array.astype(dtype or (np.float32 if narrow else np.float64), order="C")
    lengths = np.sqrt(np.einsum("ij,ij->i", copy, copy))
    if not np.isfinite(lengths).all():
        raise InputError(f"vector {np.flatnonzero(~np.isfinite(lengths))[0]} holds NaN or infinity")
    return copy, lengths


def float_vectors(vectors: ArrayLike, dtype: type | None = None) -> np.ndarray:
    """A copy of an (n, dimensions) array of finite numbers.

    Without a `dtype`, float16 and float32 give float32, and all else float64.
    """
    return _checked(vectors, dtype)[0]


def unit_vectors(vectors: ArrayLike, dtype: type | None = None) -> np.ndarray:
    """As `float_vectors`, with rows of length 1. A zero row stays zero."""
    unit, lengths = _checked(vectors, dtype)
    lengths[lengths == 0] = 1
    unit /= lengths[:, None]
    return unit


def unit(vectors: np.ndarray) -> np.ndarray:
    """Length 1 along the last axis, without checks. A zero vector stays zero."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))
    return vectors / np.maximum(lengths, 1e-12)[..., None]


def spread(count: int, most: int) -> np.ndarray:
    """The ascending positions of a seeded sample of at most `most` among `count` rows."""
    return np.arange(count) if count <= most else np.sort(np.random.default_rng(0).permutation(count)[:most])


def largest_first(labels: np.ndarray) -> np.ndarray:
    """Number the clusters by size; of two equal ones, that with the earlier member comes first.

    Noise stays -1, unless all is noise. Then the one cluster holds every row, as in the paper.
    """
    names, first, codes, sizes = np.unique(labels, return_index=True, return_inverse=True, return_counts=True)
    is_noise = (names == NOISE) & (len(names) > 1)
    ranks = np.argsort(np.lexsort((first, -sizes, is_noise)))
    return np.where(is_noise, NOISE, ranks)[codes]


def paired_cosines(first: ArrayLike, second: ArrayLike) -> np.ndarray:
    """Row by row. Rounded, so that pairs of equal vectors tie instead of being ranked by rounding error."""
    return np.einsum("ij,ij->i", unit_vectors(first, np.float64), unit_vectors(second, np.float64)).round(12)
