"""The paper's clusterers split one word's vector set. A `Setting` names a clusterer and its parameters."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import groupby
from typing import Any

import numpy as np

from wordregions.errors import InputError
from wordregions.induction.dbscan import DensityGraph
from wordregions.induction.gmm import fit_mixtures, mixture_input
from wordregions.induction.vectors import NOISE


@dataclass(frozen=True)
class Setting:
    method: str
    eps: float | None = None
    min_pts: int | None = None
    k: int | None = None
    metric: str | None = None  # cosine, unless this is "euclidean"

    def fields(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if value is not None}

    @property
    def name(self) -> str:
        return "_".join(map(str, self.fields().values()))

    def describe(self) -> str:
        symbols = {"eps": "ε", "min_pts": "MinPts", "k": "K"}
        shown = [f"{symbols[name]}={value:g}" for name, value in self.fields().items() if name in symbols]
        return ", ".join(shown)

    def fit_predict(self, vectors: np.ndarray) -> np.ndarray:
        """Lets a setting stand where a scikit-learn clusterer does."""
        if self.method not in CLUSTERERS:
            raise InputError(f"a saved model does not keep its {self.method}; set `clusterer` before you fit")
        return cluster(vectors, [self], seed=0)[self]


MEAN = Setting("mean")


@dataclass
class Clusterer(ABC):
    """A fit of one vector set (n, dimensions) at several settings of one method and metric."""

    vectors: np.ndarray
    settings: Sequence[Setting]
    seed: int
    device: str = "cpu"

    @abstractmethod
    def labels(self) -> list[np.ndarray]:
        """Per setting, n labels; noise is -1."""

    @abstractmethod
    def sense_vectors(self, vector: np.ndarray) -> list[np.ndarray]:
        """Per setting, the sense vector that a new occurrence takes."""


class Mean(Clusterer):
    """The control: all of a word's vectors form one region."""

    def labels(self) -> list[np.ndarray]:
        return [np.zeros(len(self.vectors), dtype=int)] * len(self.settings)

    def sense_vectors(self, vector: np.ndarray) -> list[np.ndarray]:
        return [self.vectors.mean(axis=0, dtype=np.float64)] * len(self.settings)


@dataclass
class Dbscan(Clusterer):
    def __post_init__(self) -> None:
        self.points: list[Any] = [(setting.eps, setting.min_pts) for setting in self.settings]
        self.graph = DensityGraph(self.vectors, self.points, self.settings[0].metric or "cosine", self.device)

    def labels(self) -> list[np.ndarray]:
        labels = self.graph.labels()
        return [labels[point] for point in self.points]

    def sense_vectors(self, vector: np.ndarray) -> list[np.ndarray]:
        """Cluster again with `vector` added: the mean of its region, itself included, or itself if noise."""
        refits, senses = self.graph.labels_with(vector), []
        for labels in map(refits.__getitem__, self.points):
            others = self.vectors[(labels[:-1] == labels[-1]) & (labels[-1] != NOISE)]
            senses.append((others.sum(axis=0, dtype=np.float64) + vector) / (len(others) + 1))
        return senses


@dataclass
class Gmm(Clusterer):
    def __post_init__(self) -> None:
        self.metric, ks = self.settings[0].metric or "cosine", [setting.k or 1 for setting in self.settings]
        self.fits = fit_mixtures(self.vectors, ks, self.seed, self.metric)

    def labels(self) -> list[np.ndarray]:
        return [labels for _, labels in self.fits]

    def sense_vectors(self, vector: np.ndarray) -> list[np.ndarray]:
        """The mean of the raw members of the most probable component."""
        unit = mixture_input(vector[None], self.metric)
        return [
            self.vectors[labels == mixture.log_joint(unit).argmax()].mean(axis=0, dtype=np.float64)
            for mixture, labels in self.fits
        ]


CLUSTERERS: dict[str, type[Clusterer]] = {"mean": Mean, "dbscan": Dbscan, "gmm": Gmm}


def _kind(setting: Setting) -> tuple[str, str]:
    return setting.method, setting.metric or ""


def fit(
    vectors: np.ndarray, settings: Sequence[Setting], seed: int, device: str = "cpu"
) -> Iterator[tuple[list[Setting], Clusterer]]:
    """One fit per method and metric, with the distinct settings that it answers, in their order."""
    vectors = vectors.astype(np.float32, copy=False)
    for (method, _), group in groupby(sorted(dict.fromkeys(settings), key=_kind), key=_kind):
        members = list(group)
        yield members, CLUSTERERS[method](vectors, members, seed, device)


def cluster(
    vectors: np.ndarray, settings: Sequence[Setting], seed: int, device: str = "cpu"
) -> dict[Setting, np.ndarray]:
    """The labels of one vector set at each setting."""
    labels: dict[Setting, np.ndarray] = {}
    for members, clusterer in fit(vectors, settings, seed, device):
        labels.update(zip(members, clusterer.labels(), strict=True))
        del clusterer  # its copy of the vectors is freed before the next fit makes one
    return labels
