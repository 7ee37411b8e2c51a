"""Find a word's senses from its vectors."""

from collections.abc import Iterable, Iterator
from itertools import islice
from numbers import Integral
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from wordregions.errors import InputError
from wordregions.induction.assignment import FINER, Evidence, assign
from wordregions.induction.linkage import group_sums, link_senses, mean_signatures
from wordregions.induction.measures import Measures, Profile, extents
from wordregions.induction.recipe import Recipe
from wordregions.induction.samples import Sample
from wordregions.induction.signatures import Signer
from wordregions.induction.space import join_layers
from wordregions.induction.vectors import largest_first

if TYPE_CHECKING:
    from wordregions.induction.background import Background

ADAPTERS_CONTRAST = 0.9  # chosen on the German, Russian and Norwegian development sets together
_BATCH = 256  # words whose priors are guessed at once
# scikit-learn's clusterers refuse fewer points than these parameters ask for.
_FEWEST_POINTS = ("n_clusters", "n_components", "min_samples", "min_cluster_size", "n_neighbors")


class Prepared(NamedTuple):
    sample: Sample
    points: np.ndarray  # (usages, layers, dimensions), in the space
    guess: np.ndarray  # (layers, dimensions): its mean, were there no usages
    signatures: np.ndarray | None = None  # (usages, width); of the word alone, if it has no usages
    substitutes: np.ndarray | None = None  # one of the signatures' views


def _clustered(clusterer: Any, word: str, points: np.ndarray) -> np.ndarray:
    """A copy of the user's clusterer labels one word. With too few usages for it, they are one sense."""
    from sklearn.base import clone

    try:
        return np.asarray(clone(clusterer, safe=False).fit_predict(points.astype(float)))
    except InputError:
        raise
    except (ValueError, TypeError) as error:
        parameters = clusterer.get_params() if hasattr(clusterer, "get_params") else {}
        needs = [
            n for name, n in parameters.items() if name.endswith(_FEWEST_POINTS) and isinstance(n, Integral)
        ]
        if len(points) <= max([1, *map(int, needs)]):
            return np.zeros(len(points), int)
        raise InputError(f"{clusterer!r} fails on the {len(points)} usages of {word!r}: {error}") from error


class Inducer:
    """A word's senses depend on the background, the recipe and its own sample, and on no other word.

    Without a background it works as the paper does: on the top layer's raw vectors, with no `measures`.
    """

    def __init__(
        self,
        background: "Background | None",
        recipe: Recipe,
        clusterer: Any = None,
        signer: Signer | None = None,
    ) -> None:
        self.signer = (signer or Signer(recipe)) if background else None
        self.background, self.clusterer = background, clusterer
        self.measures = Measures(background.space, recipe) if background else None
        self.layers = recipe.sense_layers if background else 1

    def prepare(self, samples: Iterable[Sample]) -> Iterator[Prepared]:
        stream = iter(samples)
        if not self.background:
            yield from (Prepared(each, each.vectors[:, -1:].astype("f4"), each.alone[-1:]) for each in stream)
            return
        space, prior = self.background.space, self.background.prior
        while batch := list(islice(stream, _BATCH)):
            for sample, guess in zip(batch, prior.guess(batch, space), strict=True):
                yield Prepared(sample, space.project(sample.vectors), guess, *self._signed(sample))

    def _signed(self, sample: Sample) -> tuple[np.ndarray, np.ndarray]:
        assert self.signer and self.measures
        vectors = sample.vectors if len(sample.vectors) else sample.alone[None]
        points = join_layers(self.measures.space.project(vectors), self.layers)
        substitutes = self.signer.substitutes(sample.word, vectors)
        return self.signer.sign(vectors, points, substitutes), substitutes

    def extended(self, prepared: Prepared, rows: np.ndarray, vectors: np.ndarray) -> Prepared:
        """With further usages after its own."""
        sample = prepared.sample
        assert self.measures and prepared.signatures is not None and prepared.substitutes is not None
        signatures, substitutes = self._signed(sample._replace(vectors=vectors))
        return Prepared(
            sample._replace(
                rows=np.append(sample.rows, rows), vectors=np.concatenate([sample.vectors, vectors])
            ),
            np.concatenate([prepared.points, self.measures.space.project(vectors)]),
            prepared.guess,
            np.concatenate([prepared.signatures, signatures]),
            np.concatenate([prepared.substitutes, substitutes]),
        )

    @property
    def contrast(self) -> float:
        assert self.measures and self.signer
        return ADAPTERS_CONTRAST if self.signer.is_adapted else self.measures.space.contrast()

    def label(self, prepared: Prepared, evidence: Evidence | None = None) -> np.ndarray:
        """Each usage's sense, with 0 for the largest and -1 for noise. A dictionary's senses come first."""
        clusters = self._clusters(prepared, evidence)
        if not (evidence and len(clusters)):
            return clusters
        assert prepared.signatures is not None
        return assign(prepared.signatures, clusters, evidence)

    def _clusters(self, prepared: Prepared, evidence: Evidence | None) -> np.ndarray:
        joined = join_layers(prepared.points, self.layers)
        if not len(joined):
            return np.empty(0, int)
        if self.clusterer is not None:
            return largest_first(_clustered(self.clusterer, prepared.sample.word, joined))
        assert self.measures and prepared.signatures is not None
        recipe = self.measures.recipe
        merge, most = recipe.merge, recipe.most_senses
        if evidence:
            merge, most = merge + FINER, most + max(most, evidence.listed)
        return link_senses(prepared.signatures, merge, recipe.min_share, most, self.contrast)


def sense_means(
    points: np.ndarray, labels: np.ndarray, guess: np.ndarray, measures: Measures | None
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each label's mean of the `points`, drawn toward the prior's `guess`; its size; and its extent."""
    sums, sizes = group_sums(points, labels)
    means = sums / sizes.astype(np.float32)[:, None, None]
    if not measures:
        return means, sizes, np.full(len(sizes), np.nan)
    space, recipe = measures.space, measures.recipe
    radii = extents(join_layers(means, recipe.sense_layers), sizes, space.level(0.5))
    return _toward(guess, means, len(points), recipe), sizes, radii


def _toward(guess: np.ndarray, means: np.ndarray, usages: int, recipe: Recipe) -> np.ndarray:
    return means + recipe.prior / (recipe.prior + usages) * (guess - means) if recipe.prior else means


def profile_of(prepared: Prepared, labels: np.ndarray, measures: Measures | None) -> Profile:
    """The senses that `labels` give. A word without usages gets one, from its probes."""
    sample, points, guess, signatures, _ = prepared
    slots = measures.space.project_layer(sample.slots, -1) if measures else sample.slots
    if len(points):
        signatures = None if signatures is None else mean_signatures(signatures, labels)
        return Profile(
            sample.word, len(points), *sense_means(points, labels, guess, measures), slots, signatures
        )
    one = np.ones(1, int)
    if not measures:
        return Profile(sample.word, 0, guess[None].astype(np.float32), one, np.full(1, np.nan), slots)
    space, recipe = measures.space, measures.recipe
    alone = space.project(sample.alone[None])
    radii = extents(join_layers(alone, recipe.sense_layers), one, space.level(0.5))
    return Profile(sample.word, 0, _toward(guess, alone, 0, recipe), one, radii, slots, signatures)
