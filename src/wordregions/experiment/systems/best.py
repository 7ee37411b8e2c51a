"""The system `best`, and its variants that each lack one ingredient."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from wordregions.experiment.systems import Answers, corpus_views
from wordregions.experiment.tasks.metrics import BEST
from wordregions.experiment.tasks.relations import predict_by_lookup
from wordregions.files import StrPath
from wordregions.induction.measures import Measures, Profile, extents
from wordregions.induction.space import join_layers
from wordregions.model.storage.reading import load_senses

MEAN = "best-mean"
INGREDIENTS = {
    MEAN: "Regions, against the plain mean",
    "best-largest": "All regions, against the largest",
    "best-raw": "Normalisation, against raw vectors",
    "best-no-drop": "Dropping axes, against standardising alone",
    "best-one-layer": "Several layers, against the top one",
    "best-no-prior": "The prior",
    "best-no-slots": "Slots",
    "best-no-own": "The occurrence's own vector",
    "best-no-extent": "Overlap and inclusion",
}


class System(NamedTuple):
    measures: Measures
    profile: Callable[[str], Profile]
    uses_extent: bool = True

    def pairs(self, pairs: pd.DataFrame) -> list[tuple[Profile, Profile]]:
        return [(self.profile(one), self.profile(two)) for one, two in pairs[["word1", "word2"]].to_numpy()]


def _merged(profile: Profile, measures: Measures) -> Profile:
    means = np.tensordot(profile.shares.astype(np.float32), profile.means, 1)[None]
    sizes = profile.sizes.sum(keepdims=True)
    radii = extents(join_layers(means, measures.recipe.sense_layers), sizes, measures.space.level(0.5))
    radii = radii if len(profile.sizes) > 1 else profile.extents
    return replace(profile, means=means, sizes=sizes, extents=radii)


def _largest(profile: Profile) -> Profile:
    return replace(profile, means=profile.means[:1], sizes=profile.sizes[:1], extents=profile.extents[:1])


def variants(folders: Mapping[str, StrPath], *also: str) -> Iterator[tuple[str, System]]:
    """`best`, the plain mean, the rebuilt variants in `folders`, and those of the others named in `also`.

    One at a time, because each keeps the words that it has read.
    """
    regions = load_senses(folders[BEST], "scoring")
    measures, read = regions.measures, regions.profile
    yield BEST, System(measures, cache(read))
    yield MEAN, System(measures, cache(lambda word: _merged(read(word), measures)))
    if len(folders) == 1:
        return
    for name in [name for name in folders if name != BEST]:
        rebuilt = load_senses(folders[name], "scoring")
        yield name, System(rebuilt.measures, cache(rebuilt.profile))
    derived = {
        "best-largest": System(measures, lambda word: _largest(read(word))),
        "best-no-slots": System(measures, lambda word: replace(each := read(word), slots=each.slots[:0])),
        "best-no-own": System(replace(measures, recipe=replace(measures.recipe, own=0)), read),
        "best-no-extent": System(measures, read, uses_extent=False),
    }
    for name in also:
        yield name, derived[name]._replace(profile=cache(derived[name].profile))


@dataclass
class BestSystems:
    folders: Mapping[str, StrPath]
    vocabulary: pd.DataFrame
    name: str = BEST

    def views(self, words: set[str]) -> dict[str, set[str]]:
        return corpus_views(self.vocabulary)

    def similarity(self, pairs: pd.DataFrame) -> Answers:
        for name, system in variants(self.folders, "best-largest", "best-no-slots"):
            yield name, np.array([system.measures.similarity(*pair) for pair in system.pairs(pairs)])

    def context(self, pairs: pd.DataFrame, vectors: np.ndarray) -> Answers:
        for name, system in variants(self.folders, "best-no-slots", "best-no-own"):
            points = np.stack(np.split(system.measures.space.project(vectors), 2), axis=1)
            similarities = map(system.measures.similarity_in_context, system.pairs(pairs), points)
            yield name, np.fromiter(similarities, float)
            if name == BEST:
                top = points[:, :, -system.measures.recipe.word_layers :]
                yield "best-own", (top[:, 0] * top[:, 1]).sum(axis=(1, 2))

    def relations(self, splits: Sequence[pd.DataFrame], options: dict) -> Answers:
        from wordregions.experiment.tasks.network import classify, features

        yield "lookup", predict_by_lookup(splits[0], pd.concat(splits[1:]))
        labels = splits[0]["label"].to_numpy(dtype=str)
        for name, system in variants(self.folders, "best-largest", "best-no-slots", "best-no-extent"):
            train, *others = features(list(map(system.pairs, splits)), system.measures, system.uses_extent)
            yield name, np.concatenate(classify(train, labels, others, options))
