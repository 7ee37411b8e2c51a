"""From cluster labels to sense vectors."""

from collections.abc import Iterable, Sequence

import numpy as np

from wordregions.clustering import Setting
from wordregions.clustering.vectors import NOISE
from wordregions.regions.vector_sets import VectorSet

Senses = dict[str, np.ndarray]  # word → its sense vectors (regions, dimensions), largest region first


def region_members(labels: np.ndarray) -> list[np.ndarray]:
    """Each region's rows, largest region first. If all is noise, the one region holds every row.

    Of two regions of equal size, the one with the earlier occurrence comes first.
    """
    if labels.max() == NOISE:
        return [np.arange(len(labels))]
    order = np.argsort(labels, kind="stable")
    members = np.split(order, np.flatnonzero(np.diff(labels[order])) + 1)
    return sorted(
        (rows for rows in members if labels[rows[0]] != NOISE), key=lambda rows: (-len(rows), rows[0])
    )


def sense_vectors(vectors: np.ndarray, labels: np.ndarray) -> np.ndarray:
    return np.stack([vectors[rows].mean(axis=0, dtype=np.float32) for rows in region_members(labels)])


def senses_at(vector_sets: Iterable[VectorSet], settings: Sequence[Setting]) -> dict[Setting, Senses]:
    """Every word's sense vectors at each setting."""
    senses: dict[Setting, Senses] = {setting: {} for setting in settings}
    for vector_set in vector_sets:
        vectors = vector_set.vectors.astype(np.float32)
        for setting, by_word in senses.items():
            by_word[vector_set.word] = sense_vectors(vectors, vector_set.labels[setting])
    return senses
