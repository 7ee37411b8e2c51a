"""Compare words over all their regions, and place an occurrence among them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from wordregions.induction.recipe import SLOTS, Recipe
from wordregions.induction.space import Space, join_layers
from wordregions.induction.vectors import NOISE, unit

_KIND, _PEER = SLOTS.index("kind"), SLOTS.index("peer")


@dataclass(frozen=True, eq=False)
class Profile:
    """One word's regions as arrays, largest first."""

    word: str
    frequency: int
    means: np.ndarray  # (regions, layers, dimensions): of the members' unit vectors
    sizes: np.ndarray
    extents: np.ndarray  # radii in degrees
    slots: np.ndarray  # (slots, dimensions): unit vectors in the top layer
    signatures: np.ndarray | None = None  # (regions, width): the members' mean signature

    @cached_property
    def centres(self) -> np.ndarray:
        """(layers, regions, dimensions), of length 1."""
        return np.ascontiguousarray(unit(self.means).swapaxes(0, 1))

    @cached_property
    def shares(self) -> np.ndarray:
        return self.sizes / self.sizes.sum()

    @cached_property
    def weights(self) -> np.ndarray:
        """The roots of the shares: people think of a minor sense more often than a corpus uses it."""
        return np.sqrt(self.shares) / np.sqrt(self.shares).sum()


def extents(means: np.ndarray, sizes: np.ndarray, typical: float) -> np.ndarray:
    """The angle from each region's centre at which a typical member lies, from joined `means`.

    Its squared cosine is the mean similarity between members. One `typical` pair is added, for tiny regions.
    """
    between_members = sizes**2 * (means**2).sum(axis=1) - sizes
    similarity = (between_members + 2 * typical) / (sizes * (sizes - 1) + 2)
    return np.degrees(np.arccos(np.sqrt(similarity.clip(0, 1 - 1e-6))))


def squared_lengths(radii: np.ndarray, sizes: np.ndarray, typical: float) -> np.ndarray:
    """Those of the means from which `extents` gives these radii."""
    similarity = np.cos(np.radians(radii)) ** 2
    return (similarity * (sizes * (sizes - 1) + 2) - 2 * typical + sizes) / sizes**2


def _layer_cosines(first: Profile, second: Profile, layers: int) -> np.ndarray:
    return first.centres[-layers:] @ second.centres[-layers:].swapaxes(1, 2)


@dataclass(frozen=True, eq=False)
class Measures:
    space: Space
    recipe: Recipe

    def _soft_maximum(self, cosines: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """Along the last axis: between the weighted mean, at sharpness 0, and the maximum."""
        return np.log(np.exp(self.recipe.sharpness * cosines.astype(float)) @ weights) / self.recipe.sharpness

    def matching(self, first: Profile, second: Profile) -> np.ndarray:
        """The part that each pair of regions has in `resemblance`; the parts sum to 1."""
        cosines = _layer_cosines(first, second, self.recipe.word_layers).mean(axis=0, dtype=float)
        parts = np.exp(self.recipe.sharpness * cosines) * np.outer(first.weights, second.weights)
        return parts / parts.sum()

    def resemblance(self, first: Profile, second: Profile, weights: Sequence[np.ndarray] = ()) -> float:
        """A soft maximum of the cosines between the two words' regions. `weights` replace the words' own."""
        cosines = _layer_cosines(first, second, self.recipe.word_layers).mean(axis=0)
        return float(
            self._soft_maximum(cosines.ravel(), np.outer(*weights or (first.weights, second.weights)).ravel())
        )

    def fits(
        self, asked: Profile, filler: Profile, centred: bool, weights: np.ndarray | None = None
    ) -> np.ndarray:
        """How well the regions of `filler` fill each slot of the templates around the word `asked`."""
        slots = unit(asked.slots - self.space.slot_centres[: len(asked.slots)]) if centred else asked.slots
        return self._soft_maximum(
            slots @ filler.centres[-1].T, filler.weights if weights is None else weights
        )

    def evidence(self, first: Profile, second: Profile, weights: Sequence[np.ndarray] = ()) -> np.ndarray:
        """The two words' fits to each other's slots, averaged; zeros without slots."""
        if first.word == second.word or not len(first.slots):
            return np.zeros(len(SLOTS))
        one, two = weights or (first.weights, second.weights)
        return (self.fits(first, second, True, two) + self.fits(second, first, True, one)) / 2

    def combine(self, resemblance: np.ndarray | float, evidence: np.ndarray) -> np.ndarray:
        """The slots' evidence closes, or widens, a share of the gap between the resemblance and 1."""
        share = evidence @ [self.recipe.synonym, self.recipe.kind, self.recipe.peer, self.recipe.opposite, 0]
        return np.clip(resemblance + (1 - resemblance) * share, -1, 1)

    def similarity(self, first: Profile, second: Profile) -> float:
        if first.word == second.word:
            return 1.0
        return float(self.combine(self.resemblance(first, second), self.evidence(first, second)))

    def hypernymy(self, narrow: Profile, broad: Profile) -> float:
        """How strongly `narrow` is a kind of `broad`. Without slots, its inclusion in `broad`."""
        if not len(narrow.slots):
            return self.inclusion(narrow, broad)
        forward, backward = self.fits(narrow, broad, False), self.fits(broad, narrow, False)
        against = self.recipe.hypernym_reverse * backward[_KIND] + self.recipe.hypernym_peer * forward[_PEER]
        return float(forward[_KIND] - against)

    def _shared_arcs(self, first: Profile, second: Profile) -> np.ndarray:
        """For each pair of regions, the degrees that both cover on the great circle through their centres."""
        cosines = _layer_cosines(first, second, self.recipe.sense_layers).mean(axis=0, dtype=float)
        apart = np.degrees(np.arccos(cosines.round(5).clip(-1, 1)))
        reach = np.add.outer(first.extents, second.extents) - apart
        return reach.clip(0, 2 * np.minimum.outer(first.extents, second.extents))

    def inclusion(self, inner: Profile, outer: Profile) -> float:
        """The share of `inner` that lies within a region of `outer`: 0 if apart, 1 if enclosed."""
        return float(inner.shares @ (self._shared_arcs(inner, outer).max(axis=1) / (2 * inner.extents)))

    def overlap(self, first: Profile, second: Profile) -> float:
        """Intersection over union of each region and its best match in the other word, averaged by share."""
        shared = self._shared_arcs(first, second)
        ratios = shared / (2 * np.add.outer(first.extents, second.extents) - shared)
        return float(first.shares @ ratios.max(axis=1) + second.shares @ ratios.max(axis=0)) / 2

    def posterior(self, profile: Profile, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For projected occurrences: each region's probability if the sense is known, and that it is not."""
        layers, focus = self.recipe.sense_layers, self.recipe.focus
        joined, means = join_layers(points, layers), join_layers(profile.means, layers)
        likeness = joined @ means.T  # the mean similarity to a region's members
        logits = focus * likeness / np.linalg.norm(means, axis=1).clip(1e-9) + np.log(profile.weights)
        doubt = focus * (self.space.level(self.recipe.unknown) - likeness.max(axis=1))
        return np.exp(logits - np.logaddexp.reduce(logits, axis=1)[:, None]), np.exp(-np.logaddexp(0, -doubt))

    def tag(self, profile: Profile, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each occurrence's likeliest region, or -1 for none; and its probability of each, then of none."""
        known, unknown = self.posterior(profile, points)
        chances = np.column_stack([known * (1 - unknown[:, None]), unknown])
        return np.where(unknown > 0.5, NOISE, known.argmax(axis=1)), chances

    def in_context(self, profile: Profile, point: np.ndarray) -> tuple[Profile, np.ndarray]:
        """The regions and their weights for one occurrence. An unknown sense is a region of itself alone."""
        extended = replace(profile, means=np.concatenate([profile.means, point[None]]))
        return extended, self.tag(profile, point[None])[1][0]

    def similarity_in_context(self, profiles: Sequence[Profile], points: np.ndarray) -> float:
        """Two occurrences' similarity by their probable regions, mixed with their own vectors' cosine."""
        (first, one), (second, two) = map(self.in_context, profiles, points)
        regions = self.combine(
            self.resemblance(first, second, (one, two)), self.evidence(first, second, (one, two))
        )
        own = np.dot(*join_layers(points, self.recipe.word_layers))
        return float(self.recipe.own * own + (1 - self.recipe.own) * regions)
