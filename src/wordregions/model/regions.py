"""Look up and compare words' senses."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from wordregions.induction.vectors import paired_cosines, unit_vectors
from wordregions.model.index import Index
from wordregions.model.lexicon import Lexicon
from wordregions.usages import Occurrence, Usages

_BLOCK = 256  # rows that are converted or multiplied at once


@dataclass(frozen=True, eq=False)
class Region:
    """One sense: a cluster of a word's usages.

    Attributes
    ----------
    word
        As it is stored.
    frequency
        The word's count in the corpus; 0 if it was encoded alone.
    id
        From 0, by size or in the inventory's order, in a first build; a rebuild keeps the ids.
    size
        The usages in the sense; 0 for a sense of an inventory that the corpus lacks.
    share
        Of the word's usages, noise included; from a sample, an estimate for the whole corpus.
    examples
        The `(text, start, end)` of the usages that make the best dictionary examples.
    vector
        The sense vector.
    extent
        Its radius in degrees; the paper's methods give none.
    name
        Made by the method, or given by `rename`.
    proper
        Whether it is written as a proper name.
    lines
        The word's usages in the model; fewer than `frequency` if they are a sample.
    first
        The year in which those first attest it, if they are dated.
    key
        The inventory's; None for a sense that it lacks.
    definition, pos, label
        From the inventory, or given by `describe`.
    parent
        The id of the sense of which it is a subsense.
    pinned
        How many of the `examples`, which then come first, were chosen by `pin`.
    """

    word: str
    frequency: int
    id: int
    size: int
    share: float
    examples: tuple[Occurrence, ...] = field(repr=False)
    vector: np.ndarray = field(repr=False)
    extent: float | None = None
    name: str = ""
    proper: bool = False
    lines: int = 0
    first: int | None = None
    key: str | None = None
    definition: str | None = None
    pos: str | None = None
    label: str | None = None
    parent: int | None = None
    pinned: int = 0


class Neighbour(NamedTuple):
    """The `word`, `id` and `name` of another word's sense, and as `similarity` the cosine between its sense
    vector and the one asked about."""

    word: str
    id: int
    name: str
    similarity: float


class Regions(Index, Mapping[str, list[Region]]):
    """Maps a word, in any letter case, to its senses, largest first. `wordregions.load` makes one.

    Wherever it takes a word, `run#5` stands for that word with only the sense of that id.
    """

    def __init__(self, lexicon: Lexicon) -> None:
        super().__init__(lexicon.table, lexicon.method.language, lexicon.method.matching)
        self.lexicon, self.method = lexicon, lexicon.method
        self.encoder, self.clustering = self.method.encoder, self.method.clustering

    def get(self, word: str, default: Any = None) -> Any:
        return self[word] if word in self else default  # noqa: SIM401 (a miss looks for near spellings)

    def __getitem__(self, word: str) -> list[Region]:
        rows = self._locate(word)[1]
        records = self.table.slice(rows.start, len(rows)).drop_columns("parts").to_pylist()
        for record in records:
            record["examples"] = tuple(Occurrence(**example) for example in record["examples"])
        vectors = self._sense_vectors(rows)
        return [Region(**record, vector=vector) for record, vector in zip(records, vectors, strict=True)]

    def _sense_vectors(self, rows: range) -> np.ndarray:
        return np.array(self.lexicon.vectors[rows.start : rows.stop, 0])

    def _unit_vectors(self, rows: range) -> np.ndarray:
        return unit_vectors(self._sense_vectors(rows))

    def neighbours(self, word: str, count: int = 5) -> list[list[Neighbour]]:
        """For each of the word's senses, the nearest senses of other words."""
        return next(self.all_neighbours([word], count))

    def all_neighbours(self, words: Sequence[str], count: int = 5) -> Iterator[list[list[Neighbour]]]:
        """`neighbours` of each word in turn, with one pass over the vectors for many words."""
        for first in range(0, len(words), 2 * _BLOCK):
            found = list(map(self._locate, words[first : first + 2 * _BLOCK]))
            asked = np.concatenate([self._unit_vectors(rows) for _, rows in found])
            blocks = (self._unit_vectors(range(row, row + _BLOCK)) for row in range(0, self.count(), _BLOCK))
            with threadpool_limits(1 if len(words) == 1 else None):  # on a busy machine, threads only wait
                cosines = iter(np.hstack([asked @ block.T for block in blocks]))
            for word, rows in found:
                yield [self._nearest(next(cosines), self._rows[word], count) for _ in rows]

    def _nearest(self, cosines: np.ndarray, own: range, count: int) -> list[Neighbour]:
        cosines[own.start : own.stop] = -np.inf
        count = max(0, min(count, len(cosines) - len(own)))
        rows = sorted(np.argpartition(-cosines, count)[:count].tolist(), key=lambda row: (-cosines[row], row))
        columns = [self.table[name] for name in ("word", "id", "name")]
        return [
            Neighbour._make([*(each[row].as_py() for each in columns), float(cosines[row])]) for row in rows
        ]

    def similarity(self, word1: str, word2: str) -> float:
        """The cosine between the sense vectors of the two words' largest senses."""
        return float(paired_cosines([self[word1][0].vector], [self[word2][0].vector])[0])

    def _points(self, occurrences: Sequence[Occurrence]) -> np.ndarray:
        """Of the occurrences as they are written."""
        words = [each.parts(0)[1] for each in occurrences]
        return self.method.project(self.method.encoding.vectors(Usages.of(words, occurrences), None))

    def similarity_in_context(
        self, text1: str, span1: tuple[int, int], text2: str, span2: tuple[int, int]
    ) -> float:
        """The cosine between the senses of two words in their contexts. The first call loads the model.

        Each word takes its sense vector nearest to the occurrence, or, if it has no senses from the
        corpus, the occurrence's own vector. Spans are character offsets (start, end).
        """
        occurrences = [Occurrence(text1, *span1), Occurrence(text2, *span2)]
        first, second = map(self._nearest_sense, occurrences, self.method.joined(self._points(occurrences)))
        return float(paired_cosines([first], [second])[0])

    def _nearest_sense(self, occurrence: Occurrence, vector: np.ndarray) -> np.ndarray:
        senses = [region.vector for region in self.get(occurrence.parts(0)[1], []) if region.frequency]
        return senses[(unit_vectors(senses) @ vector).argmax()] if senses else vector
