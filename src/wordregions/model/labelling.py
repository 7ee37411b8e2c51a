"""Which of a word's usages belong together, and what the user has said about them."""

import numpy as np

from wordregions.induction.vectors import NOISE
from wordregions.model.descriptions import Descriptions
from wordregions.model.word_senses import WordSenses


class Labelling:
    """It starts as the senses were found, and corrections change it.

    A sense is made of *parts*: one at first, and after a merge those of both. New usages are compared with
    the parts, so a merged sense takes what either would have taken.
    """

    def __init__(self, word: WordSenses) -> None:
        self.word = word
        self.origins, self.weights = word.members()
        self.parts = self.origins.copy()  # of each member
        self.owners = list(word.found.names)  # each part's sense
        self.unused_id = word.found.unused_id
        self.names: dict[int, str] = {}  # that the user gave
        self.reshaped: set[int] = set()  # the senses that were merged, split or made
        self.moved: dict[str, int] = {}  # the row of each line that the user has placed, by its key
        self.moved_outside: dict[str, int] = {}  # the part of each such line that the model lacks
        self.descriptions = Descriptions(word.found.listed)
        self.pinned: list[int] = []  # rows

    @property
    def senses(self) -> np.ndarray:
        """Of each member."""
        return np.array([*self.owners, NOISE])[self.parts]

    @property
    def labels(self) -> np.ndarray:
        return self.senses[: len(self.word.usages)]

    @property
    def ids(self) -> list[int]:
        """Largest first. A sense that has a key stays without usages."""
        return list(dict.fromkeys([*self.attested, *self.descriptions.ids.values()]))

    @property
    def attested(self) -> list[int]:
        """The senses that have members, largest first."""
        senses = self.senses
        in_order_of_age = dict.fromkeys([*self.word.found.names, *self.owners])
        sizes = {sense: self.weights[senses == sense].sum() for sense in in_order_of_age}
        return sorted(filter(sizes.__getitem__, sizes), key=lambda sense: -sizes[sense])

    def rows_in(self, sense: int) -> np.ndarray:
        return np.flatnonzero(self.labels == sense)

    def share(self, sense: int) -> float:
        return float(self.weights[self.senses == sense].sum() / self.weights.sum())

    def live_parts(self) -> list[int]:
        """Those that have members, sense by sense."""
        parts = np.unique(self.parts[self.parts != NOISE]).tolist()
        return [part for sense in self.attested for part in parts if self.owners[part] == sense]

    def senses_of_moved(self) -> dict[str, int]:
        """By `line_key`, which is a line's key without the number of a copy."""
        owners, labels, known = [*self.owners, NOISE], self.labels, [*self.ids, NOISE]
        moved = {key: owners[part] for key, part in self.moved_outside.items() if owners[part] in known}
        moved |= {key: int(labels[row]) for key, row in self.moved.items()}
        return {key.partition("-")[0]: sense for key, sense in moved.items()}
