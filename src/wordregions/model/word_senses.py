"""One word of a model: its usages, their vectors and their labels, and what follows from those."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from wordregions.induction.sketch import Sketch
from wordregions.induction.vectors import NOISE
from wordregions.inventory.listed import Listed
from wordregions.usages import Occurrence, Usages, line_key, with_labels

EXAMPLES = 3  # of a sense
LABELS = ("sense", "confidence")
SENSES = pa.schema(
    {
        "word": pa.string(),
        "frequency": pa.int64(),
        "id": pa.int32(),
        "size": pa.int64(),
        "share": pa.float64(),
        "examples": pa.list_(pa.struct({"text": pa.string(), "start": pa.int32(), "end": pa.int32()})),
        "extent": pa.float64(),
        "name": pa.string(),
        "proper": pa.bool_(),
        "lines": pa.int64(),  # of the word, noise included; fewer than `frequency` if they are a sample
        "first": pa.int32(),  # the year
        "parts": pa.list_(pa.int64()),  # their sizes; a merged sense has the parts that it was made of
        **dict.fromkeys(["key", "definition", "pos", "label"], pa.string()),
        "parent": pa.int32(),
        "pinned": pa.int32(),  # how many of the examples are; they come first
    }
)
NOTHING, NO_ROWS = np.empty(0, np.float32), np.empty(0, int)


class Summary(NamedTuple):
    """What looking up and tagging need of a word."""

    senses: pa.Table  # SENSES, largest first
    vectors: np.ndarray  # (senses, layers, dimensions)
    signatures: np.ndarray  # (parts, width): the means with which new usages are compared
    slots: np.ndarray
    moved: Mapping[str, int]  # the sense that the user gave a line, by its `line_key`
    unused_id: int

    @classmethod
    def blank(cls, slots: np.ndarray) -> "Summary":
        return cls(SENSES.empty_table(), NOTHING, NOTHING, slots.astype(np.float16), {}, 0)

    @property
    def ids(self) -> list[int]:
        return self.senses["id"].to_pylist()


class Found(NamedTuple):
    """The senses before any correction."""

    labels: np.ndarray
    names: Mapping[int, tuple[str, bool]]  # each id's name, and whether that is a proper one; largest first
    unused_id: int
    weights: np.ndarray = NOTHING  # of a balanced sample: how many of the corpus's usages each stands for
    clarity: np.ndarray = NOTHING  # how well each usage would do as an example
    listed: Mapping[int, Listed] = {}  # the inventory's senses, in its order; some may have no usage


class Given(NamedTuple):
    """Senses that cannot be worked out again, as the word lacks usages, or these lack their vectors."""

    labels: np.ndarray
    confidence: np.ndarray
    senses: list[dict]  # rows of SENSES
    vectors: np.ndarray
    signatures: np.ndarray


class Encoded(NamedTuple):
    """What the encoder made of a word. The first three have a row for each usage that was encoded in full."""

    vectors: np.ndarray = NOTHING  # (usages, layers, dimensions)
    substitutes: np.ndarray = NOTHING  # the view of the signatures that needs the masked-word head
    small: np.ndarray = NOTHING  # the small encoder's vectors, if it labelled the other usages
    rows: np.ndarray = NO_ROWS  # the places of those usages among the word's, rising
    prior: np.ndarray = NOTHING  # (layers, dimensions): the word's mean, were there no usages
    groups: np.ndarray = NOTHING  # of like usages, for each usage
    guesses: Sequence[str] = ()  # for each group, words that could stand in its place, best first
    listed_points: np.ndarray = NOTHING  # for each listed sense, the means of its definition and examples
    listed_signatures: np.ndarray = NOTHING


@dataclass(frozen=True, eq=False)
class WordSenses:
    """`summarise` fills in the last three fields. The usages are in the corpus's order."""

    word: str
    frequency: int
    usages: Usages
    rows: np.ndarray  # among the usages of all words
    encoded: Encoded
    sketch: Sketch
    found: Found
    given: Sequence[Given]  # those that were found come first
    summary: Summary
    labels: np.ndarray = field(default_factory=NOTHING.copy)
    confidence: np.ndarray = field(default_factory=NOTHING.copy)

    @cached_property
    def lines(self) -> list[Occurrence]:
        return self.usages.occurrences()

    @cached_property
    def keys(self) -> list[str]:
        """Each line's id, which is the same in every build. Copies of a line are numbered."""
        keys, copies = [], Counter[str]()
        for key in map(line_key, self.lines):
            keys.append(f"{key}-{copies[key]}" if copies[key] else key)
            copies[key] += 1
        return keys

    @cached_property
    def row_of_key(self) -> dict[str, int]:
        return {key: row for row, key in enumerate(self.keys)}

    @cached_property
    def ids(self) -> list[str | int]:
        """The usages' own."""
        return self.usages.table["id"].to_pylist()

    @cached_property
    def row_of_id(self) -> dict[str, int]:
        return {str(usage): row for row, usage in enumerate(self.ids)}

    @cached_property
    def key_ranks(self) -> np.ndarray:
        """Each line's place in the order of the keys."""
        return np.argsort(np.argsort(self.keys))

    @cached_property
    def forms(self) -> tuple[list[str], np.ndarray]:
        """The ways in which the word is written, sorted, and each line's place among them."""
        written = [line.parts(0)[1] for line in self.lines]
        places = {form: place for place, form in enumerate(sorted(set(written)))}
        return list(places), np.array([places[form] for form in written], int)

    def take_over(self, earlier: "WordSenses") -> None:
        """Spare working out again the cached properties that an `earlier` state of these lines has."""
        vars(self).update(vars(earlier) | vars(self))

    @property
    def has_vectors(self) -> bool:
        return len(self.encoded.vectors) > 0

    @property
    def points(self) -> np.ndarray:
        """A short vector for each usage, by which usages are compared."""
        return self.sketch.codes.astype(np.float32) if len(self.sketch.codes) else self.sketch.coordinates

    def members(self) -> tuple[np.ndarray, np.ndarray]:
        """Each member's place among the found senses, or NOISE, and its weight. The members are the usages,
        and then one for all the usages of a given sense that the model does not hold."""
        places = {sense: place for place, sense in enumerate(self.found.names)}
        origins = np.array([places.get(label, NOISE) for label in self.found.labels.tolist()], int)
        sizes = [sense["size"] for given in self.given[:1] for sense in given.senses]
        unheld = np.array([size - np.sum(origins == place) for place, size in enumerate(sizes)], int)
        weights = np.concatenate([np.ones(len(origins), int), unheld[unheld > 0]])
        return np.concatenate([origins, np.flatnonzero(unheld > 0)]), weights

    def table(self) -> pa.Table:
        """The usages' own columns, then `sense` and `confidence`, then the metadata."""
        labels = pa.array(self.labels, pa.int32()), pa.array(self.confidence, pa.float32())
        return with_labels(self.usages.table, dict(zip(LABELS, labels, strict=True)))
