"""What is kept of each usage's vectors, so that senses can be corrected without the encoder.

A usage's *code* is its signature on its word's principal axes: it tells which usages are alike. Its
*residual* is its distance from its sense's means, at one bit a dimension. That is rough for one usage, but
the errors cancel in the mean of a few, which is all that a corrected sense needs.
"""

import hashlib
import tempfile
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pyarrow as pa

from wordregions.induction.linkage import cut_parts, group_sums
from wordregions.induction.space import join_layers
from wordregions.induction.vectors import spread, unit

if TYPE_CHECKING:  # they bring pandas, which a look-up does without
    from wordregions.induction.induce import Prepared
    from wordregions.induction.names import Namer

AXES = 64
SUBSTITUTES = pa.schema(
    {"word": pa.string(), "groups": pa.list_(pa.int8()), "substitutes": pa.list_(pa.string())}
)
_FITTED = 500  # usages of a word that fix its axes
_GROUPS = 12, 4  # the most groups of like usages that keep their substitutes, and their least mean size
_OWN_AXES = 256
_STEP = 256  # a residual is padded to a multiple of this
_BATCH = 256


class Traces(NamedTuple):
    """The arrays hold the usages word by word, in the words' sorted order."""

    codes: np.ndarray  # float16 (usages, AXES)
    residuals: np.ndarray  # uint8 (usages, bytes): a float32 scale, then the bits
    substitutes: pa.Table  # for each word: its usages' groups, and the words that suit each group


def residual_bytes(width: int) -> int:
    return 4 + -(-width // _STEP) * _STEP // 8


@cache
def _signs(width: int) -> np.ndarray:
    """With the cosine transform, each of these rows makes a rotation after which all dimensions vary alike.
    The usages take the rows in turn: under one rotation, like usages would have like errors."""
    bits = np.unpackbits(
        np.frombuffer(hashlib.shake_128(b"wordregions").digest(_BATCH * width // 8), np.uint8)
    )
    return bits.reshape(_BATCH, width).astype(np.float32) * 2 - 1


def pack(differences: np.ndarray) -> np.ndarray:
    """The scale is that at which products with other vectors come out right on average."""
    from scipy.fft import dct

    padded = np.pad(differences, ((0, 0), (0, -differences.shape[1] % _STEP)))
    rotated = dct(padded * _signs(padded.shape[1])[np.arange(len(padded)) % _BATCH], norm="ortho")
    scales = (rotated**2).sum(axis=1) / np.abs(rotated).sum(axis=1).clip(1e-12)
    return np.hstack([scales.astype("<f4")[:, None].view(np.uint8), np.packbits(rotated > 0, axis=1)])


def unpack_sums(weights: np.ndarray, residuals: np.ndarray) -> np.ndarray:
    """`weights` (sums, usages) times the differences that were packed, with their padding."""
    from scipy.fft import idct

    sums = np.zeros((len(weights), 8 * (residuals.shape[1] - 4)), np.float32)
    for first in range(0, len(residuals), _BATCH):
        batch = np.array(residuals[first : first + _BATCH])
        scales, bits = batch[:, :4].copy().view("<f4"), np.unpackbits(batch[:, 4:], axis=1)
        differences = idct(scales * 2 * bits - scales, norm="ortho") * _signs(sums.shape[1])[: len(batch)]
        sums += weights[:, first : first + _BATCH].astype(np.float32) @ differences
    return sums


def make_codes(signatures: np.ndarray) -> np.ndarray:
    fitted = signatures[spread(len(signatures), _FITTED)]
    variances, loadings = np.linalg.eigh((fitted @ fitted.T).astype(float))
    strong = np.flatnonzero(variances > 1e-4)[::-1][:AXES]
    axes = (loadings[:, strong] / np.sqrt(variances[strong])).T.astype(np.float32) @ fitted
    return np.pad(signatures @ axes.T, ((0, 0), (0, AXES - len(axes)))).astype(np.float16)


def as_unit(codes: np.ndarray) -> np.ndarray:
    """Codes of length 1, as signatures are. What one lacks goes on an axis that few but its copies share."""
    copies = np.unique(codes, axis=0, return_inverse=True)[1]
    own = np.zeros((len(codes), min(len(codes), _OWN_AXES)), np.float32)
    own[np.arange(len(codes)), copies % _OWN_AXES] = np.sqrt((1 - (codes**2).sum(axis=1)).clip(0))
    return unit(np.hstack([codes, own]))


def end_to_end(means: np.ndarray, signatures: np.ndarray | None) -> np.ndarray:
    """What a residual is taken of: all the layers of (n, layers, dimensions), and then the signature."""
    joined = join_layers(means, means.shape[1])
    return np.hstack([joined] if signatures is None else [joined, signatures], dtype=np.float32)


class Tracer:
    """Takes the words in sorted order. The residuals wait on disk, as a million fill most of a gigabyte."""

    def __init__(self, namer: "Namer", layers: int) -> None:
        self.namer, self.layers = namer, layers
        self.codes: list[np.ndarray] = []
        self.substitutes: list[dict] = []
        self.spool = tempfile.TemporaryFile()  # noqa: SIM115 (`finish` closes it)

    def add(self, prepared: "Prepared", labels: np.ndarray) -> None:
        sample, points, _, signatures = prepared
        if not len(points):
            return
        likeness = unit(join_layers(points, self.layers)) if signatures is None else signatures
        codes, as_given = make_codes(likeness), np.argsort(sample.rows)  # the traces follow the usages' order
        self.codes.append(codes[as_given])
        senses = np.clip(labels, 0, None)  # noise is measured from the largest sense
        means = end_to_end(*(self._means(each, labels) for each in (points, signatures)))
        for first in range(0, len(points), _BATCH):
            rows = as_given[first : first + _BATCH]
            whole = end_to_end(points[rows], None if signatures is None else signatures[rows])
            self.spool.write(pack(whole - means[senses[rows]]).tobytes())
        if self.namer.head:
            groups = np.unique(cut_parts(unit(codes.astype("f4")), *_GROUPS), return_inverse=True)[1]
            lists = self.namer.substitutes(self._means(sample.vectors[:, -1].astype(np.float32), groups))
            self.substitutes.append(
                {"word": sample.word, "groups": groups[as_given], "substitutes": list(map(" ".join, lists))}
            )

    @staticmethod
    def _means(vectors: np.ndarray | None, labels: np.ndarray) -> np.ndarray:
        if vectors is None:
            return np.empty((labels.max() + 1, 0), np.float32)
        sums, sizes = group_sums(vectors, labels)
        return (sums.T / sizes.astype(np.float32)).T

    def finish(self) -> Traces:
        codes = np.concatenate(self.codes)
        with self.spool:
            self.spool.flush()
            residuals = np.memmap(self.spool, np.uint8, "r").reshape(len(codes), -1)
        return Traces(codes, residuals, pa.Table.from_pylist(self.substitutes, SUBSTITUTES))
