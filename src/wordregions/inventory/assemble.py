"""Turn words' samples into senses with names and examples, and into labelled usages."""

from collections.abc import Iterable, Sequence

import numpy as np
import pyarrow as pa

from wordregions.encoders import EncoderSettings, Occurrence
from wordregions.induction.clusterers import Setting
from wordregions.induction.induce import Inducer
from wordregions.induction.linkage import group_sums
from wordregions.induction.measures import Profile
from wordregions.induction.names import Namer
from wordregions.induction.samples import Sample
from wordregions.induction.space import join_layers
from wordregions.induction.vectors import NOISE, largest_first, unit
from wordregions.inventory.labelled import Labelled
from wordregions.inventory.regions import SCHEMA, Regions
from wordregions.inventory.sense_regions import SenseRegions
from wordregions.inventory.sketch import AXES, make_sketch
from wordregions.usages import Usages

EXAMPLES = 3
READABLE = 200  # characters; longer sentences are examples only if a sense has too few others


def _typical(members: Sequence[Occurrence], points: np.ndarray) -> list[dict]:
    """The members nearest to the centre, each from another sentence."""
    order = np.lexsort((-points @ points.sum(axis=0), [len(each.text) > READABLE for each in members]))
    by_text: dict[str, Occurrence] = {}
    for row in order:
        by_text.setdefault(members[row].text, members[row])
    return [each._asdict() for each in list(by_text.values())[:EXAMPLES]]


class Assembly:
    """Takes one word after another, in sorted order, and keeps none of their vectors."""

    def __init__(self, usages: Usages, inducer: Inducer) -> None:
        self.usages, self.inducer, self.occurrences = usages, inducer, usages.occurrences()
        self.senses, self.confidence = np.full(len(usages), NOISE), np.full(len(usages), np.nan, np.float32)
        self.coordinates = np.zeros((len(usages), AXES), np.float32)
        self.records: list[dict] = []
        self.means, self.slots, self.bases = list[np.ndarray](), list[np.ndarray](), list[np.ndarray]()
        self.raw_means, self.sentences = (
            dict[str, np.ndarray](),
            dict[str, list[list[str]]](),
        )  # for the names

    def add(self, samples: Iterable[Sample], given: np.ndarray | None = None) -> "Assembly":
        """`given` are the usages' clusters, where they are known already."""
        for prepared in self.inducer.prepare(samples):
            word, rows = prepared.sample.word, prepared.sample.rows
            labels = self.inducer.label(prepared) if given is None else largest_first(given[rows])
            profile = self.inducer.profile(
                prepared, labels, self.usages.origin.frequencies.get(word, len(rows))
            )
            self.senses[rows] = labels
            if measures := self.inducer.measures:
                self.confidence[rows] = measures.tag(profile, prepared.points)[1][
                    np.arange(len(rows)), labels
                ]
            self._describe(
                prepared.sample, profile, labels, unit(join_layers(prepared.points, self.inducer.layers))
            )
        return self

    def _describe(self, sample: Sample, profile: Profile, labels: np.ndarray, points: np.ndarray) -> None:
        word, rows = sample.word, sample.rows
        self.sentences[word] = []
        for number, (size, extent) in enumerate(zip(profile.sizes, profile.extents, strict=True)):
            members = [self.occurrences[row] for row in rows[labels == number]]
            self.sentences[word].append([each.text for each in members])
            self.records.append(
                {"word": word, "frequency": profile.frequency, "id": number, "size": size}
                | {"share": size / max(len(rows), 1), "extent": extent if self.inducer.measures else None}
                | {"examples": _typical(members, points[labels == number])}
            )
        last = sample.vectors[:, -1]
        self.raw_means[word] = (
            group_sums(last, labels)[0] / profile.sizes[:, None] if len(rows) else sample.alone[-1:]
        )
        basis, self.coordinates[rows] = make_sketch(
            points, unit(join_layers(profile.means, self.inducer.layers))[0]
        )
        self.means.append(profile.means.astype(np.float16) if self.inducer.measures else profile.means[:, 0])
        self.slots.append(profile.slots.astype(np.float16))
        self.bases.append(basis.astype(np.float16))

    def finish(self, encoder: EncoderSettings, language: str, namer: Namer) -> tuple[Regions, Labelled]:
        names = namer.names(self.raw_means, self.sentences)
        records = [record | {"name": name} for record, name in zip(self.records, names, strict=True)]
        table, vectors = pa.Table.from_pylist(records, SCHEMA), np.concatenate(self.means)
        clusterer, measures = self.inducer.clusterer, self.inducer.measures
        if not isinstance(clusterer, Setting):
            clusterer = Setting("best" if clusterer is None else type(clusterer).__name__)
        regions = (
            SenseRegions(table, vectors, np.stack(self.slots), encoder, measures, language, clusterer)
            if measures
            else Regions(table, vectors, encoder, max(encoder.layers), clusterer, language)
        )
        return regions, Labelled(
            self.usages, self.senses, self.confidence, self.coordinates, np.stack(self.bases)
        )
