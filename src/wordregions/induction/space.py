"""The normalised space in which `best` finds and compares senses. It is fitted to the background alone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from wordregions.induction.recipe import Recipe
from wordregions.induction.vectors import unit

if TYPE_CHECKING:
    from wordregions.induction.samples import Sample

_QUANTILES = np.linspace(0, 1, 101)
FULL_SPREAD, LEAST_CONTRAST = 0.45, 0.6  # BERT's and RoBERTa's spreads are a little over the first


def join_layers(vectors: np.ndarray, count: int) -> np.ndarray:
    """The top `count` layers of (n, layers, dimensions) end to end, so that products average over them."""
    top = vectors[:, -count:]
    return top.reshape(len(top), top.shape[1] * top.shape[2]) * top.shape[1] ** -0.5


@dataclass(frozen=True, eq=False)
class Space:
    centre: np.ndarray  # (layers, dimensions)
    scale: np.ndarray  # (layers, dimensions)
    axes: np.ndarray  # (layers, dropped, dimensions): the principal axes that are removed
    percentiles: np.ndarray  # 0 to 100, of the similarity between two occurrences of one background word
    slot_centres: np.ndarray  # (slots, dimensions): what each template gives for an average word

    def project_layer(self, vectors: np.ndarray, layer: int) -> np.ndarray:
        standard = (vectors - self.centre[layer]) / self.scale[layer]
        standard -= standard @ self.axes[layer].T @ self.axes[layer]
        return unit(standard)

    def project(self, vectors: np.ndarray) -> np.ndarray:
        """The encoder's vectors (n, layers, dimensions) as a unit vector per layer.

        An adapter's vector, which comes before the layers', is no part of the space.
        """
        return np.stack([self.project_layer(vectors[:, i], i) for i in range(-len(self.centre), 0)], axis=1)

    def level(self, quantile: float) -> float:
        """The similarity under which this share of a background word's pairs of occurrences lie."""
        return float(np.interp(quantile, _QUANTILES, self.percentiles))

    def contrast(self) -> float:
        """How far a word's usages differ, from 1 down. In multilingual BERT, they all stay near the word.

        The spread is how far the lower quartile of self-similarity falls short of the upper, as a share.
        """
        spread = 1 - self.level(0.25) / max(self.level(0.75), 1e-9)
        return float(np.clip(spread / FULL_SPREAD, LEAST_CONTRAST, 1))


def _normalisation(vectors: np.ndarray, drop: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    vectors = vectors.astype(np.float32)
    centre, scale = vectors.mean(axis=0, dtype=float), vectors.std(axis=0, dtype=float)
    scale[scale == 0] = 1
    vectors -= centre
    vectors /= scale
    axes = np.linalg.eigh(vectors.T @ vectors)[1].T[::-1]
    return centre, scale, axes[: min(drop, len(axes) // 2)]


def fit_space(background: Sequence["Sample"], recipe: Recipe, depth: int) -> Space:
    """Standardise each of `depth` layers' dimensions, and find the axes on which all words vary most."""
    layers = [
        _normalisation(np.concatenate([each.vectors[:, layer] for each in background]), recipe.drop)
        for layer in range(-depth, 0)
    ]
    centre, scale, axes = (np.stack(part).astype(np.float32) for part in zip(*layers, strict=True))
    if not recipe.normalise:
        centre, scale, axes = np.zeros_like(centre), np.ones_like(scale), axes[:, :0]
    space = Space(centre, scale, axes, np.empty(0), np.empty(0))
    slots = space.project_layer(np.stack([each.slots for each in background]), -1)
    return calibrate(replace(space, slot_centres=slots.mean(axis=0)), background, recipe)


def calibrate(space: Space, words: Sequence["Sample"], recipe: Recipe) -> Space:
    """The same space, with the percentiles of these words' self-similarity."""
    pairs = []
    for each in words:
        points = join_layers(space.project(each.vectors), recipe.sense_layers)
        pairs.append((points @ points.T)[np.triu_indices(len(points), 1)])
    return replace(space, percentiles=np.quantile(np.concatenate(pairs), _QUANTILES))
