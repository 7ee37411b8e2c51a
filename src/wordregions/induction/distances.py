"""Distances within one vector set, a block of rows at a time."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from wordregions.errors import InputError
from wordregions.induction.vectors import float_vectors, unit_vectors

METRICS = ("cosine", "euclidean")


class Distances:
    def __init__(self, vectors: ArrayLike, metric: str = "cosine") -> None:
        if metric not in METRICS:
            raise InputError(f"metric must be {' or '.join(METRICS)}, not {metric!r}")
        self.is_cosine = metric == "cosine"
        self.points = unit_vectors(vectors) if self.is_cosine else float_vectors(vectors)
        self.dtype = self.points.dtype
        if not self.is_cosine:  # centred, so that less cancels in |a|² + |b|² − 2ab
            self.centre = self.points.sum(axis=0) / max(len(self), 1)
            self.points -= self.centre
            self.squares = np.einsum("ij,ij->i", self.points, self.points)

    def __len__(self) -> int:
        return len(self.points)

    def block(self, rows: np.ndarray) -> np.ndarray:
        """From each of the ascending `rows` to every point."""
        block = (self.points if len(rows) == len(self) else self.points[rows]) @ self.points.T
        if self.is_cosine:
            np.clip(np.subtract(1, block, out=block), 0, 2, out=block)
        else:
            block *= -2
            block += self.squares[rows, None] + self.squares
            np.sqrt(block.clip(0, out=block), out=block)
        block[np.arange(len(rows)), rows] = 0
        return block

    def nearest(self, rows: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
        """Each row's `k` nearest points, itself included, and their distances, in no order."""
        block = self.block(rows)
        nearest = np.argpartition(block, k - 1)[:, :k]
        return nearest, np.take_along_axis(block, nearest, axis=1)

    def to(self, vector: np.ndarray) -> np.ndarray:
        """From a new vector to every point."""
        if self.is_cosine:
            return np.clip(1 - self.points @ unit_vectors(vector[None], self.dtype.type)[0], 0, 2)
        return np.linalg.norm(self.points - (vector - self.centre), axis=1)


class HeldDistances(Distances):
    """For a set so small that all its distances are computed once."""

    def __init__(self, vectors: ArrayLike, metric: str = "cosine") -> None:
        super().__init__(vectors, metric)
        self.whole = super().block(np.arange(len(self)))

    def block(self, rows: np.ndarray) -> np.ndarray:
        return self.whole if len(rows) == len(self) else self.whole[rows]


class TorchDistances(Distances):
    """Computes on a torch device. For the nearest points, only those come back from it."""

    def __init__(self, vectors: ArrayLike, metric: str, device: Any) -> None:
        import torch

        super().__init__(vectors, metric)
        self.tensor = torch.from_numpy(self.points).to(device)

    def _on_device(self, rows: np.ndarray) -> Any:
        import torch

        index = torch.from_numpy(rows).to(self.tensor.device)
        if self.is_cosine:
            block = (self.tensor[index] @ self.tensor.T).neg_().add_(1).clamp_(0, 2)
        else:
            block = torch.cdist(self.tensor[index], self.tensor)
        return block.scatter_(1, index[:, None], 0)

    def block(self, rows: np.ndarray) -> np.ndarray:
        return self._on_device(rows).cpu().numpy()

    def nearest(self, rows: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
        distances, nearest = self._on_device(rows).topk(k, largest=False, sorted=False)
        return nearest.cpu().numpy(), distances.cpu().numpy()


def distances_of(vectors: ArrayLike, metric: str, device: str, entries: int) -> Distances:
    """A set with over `entries` distances goes in blocks, on a GPU if `device` gives one."""
    if device not in ("cpu", "cuda", "auto"):
        raise InputError(f"device must be cpu, cuda or auto, not {device!r}")
    array = np.atleast_1d(vectors)
    if len(array) ** 2 <= entries:
        return HeldDistances(array, metric)
    if device != "cpu":
        from wordregions.encoders.hardware import choose_device

        if (chosen := choose_device(device)).type == "cuda":
            return TorchDistances(array, metric, chosen)
    return Distances(array, metric)
