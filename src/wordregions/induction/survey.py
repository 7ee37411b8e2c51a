"""Label all the usages of a word whose senses were found in a sample.

A small encoder estimates each of the others. A sense that was too rare for the sample is among those that fit
worst, so these are encoded in full, and the senses are found again. Common phrases, such as
*purchasing power*, are tried as senses too. Last, the usages that it is not sure of are encoded in full.
"""

from collections.abc import Callable, Sequence
from math import ceil
from typing import NamedTuple

import numpy as np

from wordregions.induction.assignment import Evidence, numbered
from wordregions.induction.distillation import Strangeness, Student
from wordregions.induction.induce import Inducer, Prepared
from wordregions.induction.linkage import mean_signatures, stands_apart
from wordregions.induction.presets import Preset
from wordregions.induction.tagging import Tagger

# So often, this share of the usages is encoded in full because they fit worst. Each search teaches the next.
SEARCHES, MISFITS = 3, 0.01
PHRASES, OF_A_PHRASE = 8, 8  # the most that are tried as senses, and the usages by which one is judged
RARE = 0.03  # a sense with a smaller share is encoded in full
LEEWAY = 0.5  # the part of `min_share` that a sense must have, as some of its usages are missed
EARLIEST = 3  # usages of each sense that are encoded in full, as they date it
FULL_SHARE = 0.2  # of the usages outside the sample that end up encoded in full, roughly


class Rest(NamedTuple):
    """A word's usages that have no full vectors."""

    rows: np.ndarray
    labels: np.ndarray
    small: np.ndarray  # their small vectors
    teachers: np.ndarray  # those of the word's other usages, in the order of their sample


class Surveyed(NamedTuple):
    prepared: Prepared  # the usages that have full vectors
    labels: np.ndarray
    rest: Rest | None = None


class Survey:
    """`small` and `full` give the two encoders' vectors of some rows of the usages. `rows` are those of the
    word's usages that are not in the `prepared` sample. `evidence` is that of a dictionary's senses."""

    def __init__(
        self,
        inducer: Inducer,
        prepared: Prepared,
        rows: np.ndarray,
        small: Callable[[np.ndarray], np.ndarray],
        full: Callable[[np.ndarray], np.ndarray],
        evidence: Evidence | None = None,
    ) -> None:
        self.inducer, self.prepared, self.full, self.evidence = inducer, prepared, full, evidence
        self.listed = evidence.listed if evidence else 0
        self._find_senses()
        self.rows, self.small, self.teachers = rows, small(rows), small(prepared.sample.rows)

    def _find_senses(self) -> None:
        """The `labels` are places in `senses`, which leaves out the listed senses that have no usage."""
        labels = self.inducer.label(self.prepared, self.evidence)
        self.senses, self.labels = np.unique(labels, return_inverse=True)

    @property
    def _signatures(self) -> np.ndarray:
        assert self.prepared.signatures is not None
        return self.prepared.signatures

    def _tagger(self) -> Tagger:
        assert self.inducer.measures
        means = mean_signatures(self._signatures, self.labels)
        return Tagger(means, np.bincount(self.labels), self.inducer.measures.recipe)

    def _estimates(self) -> np.ndarray:
        """For each usage that is left, the probability of each sense, then of none."""
        tagger = self._tagger()
        student = Student.fit(self.teachers, tagger.likeness(self._signatures))
        return tagger.chances(student(self.small))

    def _encode(self, is_chosen: np.ndarray) -> None:
        """Each of the chosen usages gets its full vectors, and its nearest sense."""
        if not is_chosen.any():
            return
        tagger, rows = self._tagger(), self.rows[is_chosen]
        self.prepared = self.inducer.extended(self.prepared, rows, self.full(rows))
        chances = tagger.chances(tagger.likeness(self._signatures[len(self.labels) :]))
        self.labels = np.concatenate([self.labels, chances[:, :-1].argmax(axis=1)])
        self.teachers = np.concatenate([self.teachers, self.small[is_chosen]])
        self.rows, self.small = self.rows[~is_chosen], self.small[~is_chosen]

    def _misfits(self) -> np.ndarray:
        unknown = self._estimates()[:, -1]
        return np.isin(unknown, np.unique(unknown)[::-1][: ceil(MISFITS * len(unknown))])

    def _earliest(self, labels: np.ndarray, years: np.ndarray) -> np.ndarray:
        is_early, order = np.zeros(len(labels), bool), np.argsort(years[self.rows], kind="stable")
        dated = order[np.isfinite(years[self.rows][order])]
        for sense in np.unique(labels):
            is_early[dated[labels[dated] == sense][:EARLIEST]] = True
        return is_early

    def _labels_of_rest(self) -> np.ndarray:
        return self._estimates()[:, :-1].argmax(axis=1)

    def _in_rare_senses(self) -> np.ndarray:
        """A few strays would be a large part of those, and to encode them all costs little."""
        labels = self._labels_of_rest()
        sizes = np.bincount(np.append(self.labels, labels))
        return (sizes < RARE * sizes.sum())[labels]

    def _try_phrase(self, rows: np.ndarray) -> None:
        """The usages in these `rows` become a sense if they are a small part of one, and unlike the rest."""
        lacking = max(OF_A_PHRASE - np.isin(self.prepared.sample.rows, rows).sum(), 0)
        self._encode(np.isin(self.rows, rows[np.isin(rows, self.rows)][:lacking]))
        is_member, sizes = np.isin(self.prepared.sample.rows, rows), np.bincount(self.labels)
        recipe, own = self._tagger().recipe, np.bincount(self.labels[is_member], minlength=len(sizes))
        if np.sum(self.senses >= self.listed) >= recipe.most_senses or (2 * own >= sizes).any():
            return
        if stands_apart(self._signatures, self.labels, is_member, recipe.merge, self.inducer.contrast):
            self.labels = np.where(is_member, len(sizes), self.labels)
            self.senses = np.append(self.senses, max(self.listed, self.senses[-1] + 1))

    def _drop_slight_senses(self) -> None:
        """Among the misfits of many usages, a few are always alike. They join their nearest sense."""
        sizes, tagger = np.bincount(np.append(self.labels, self._labels_of_rest())), self._tagger()
        is_kept = sizes >= min(LEEWAY * tagger.recipe.min_share * sizes.sum(), sizes.max())
        is_kept |= self.senses < self.listed
        self.senses = self.senses[is_kept]
        nearest = (tagger.likeness(self._signatures) / tagger.lengths)[:, is_kept].argmax(axis=1)
        self.labels = np.where(is_kept[self.labels], is_kept.cumsum()[self.labels] - 1, nearest)

    def run(self, preset: Preset, years: np.ndarray, phrases: Sequence[np.ndarray]) -> Surveyed:
        """`years` are those of all the usages, with NaN for none. `phrases` are the rows of common ones."""
        self._encode(Strangeness(self.teachers)(self.small) > preset.strangest)
        for _ in range(SEARCHES):
            self._encode(self._misfits())
        self._find_senses()
        for rows in phrases[:PHRASES]:
            self._try_phrase(rows)
        self._encode(self._in_rare_senses())
        # Doubtful usages lie between senses and would join them, so they come after the search.
        self._encode(~preset.accepts(self._estimates()))
        self._drop_slight_senses()
        self._encode(~preset.accepts(self._estimates()))
        self._encode(self._earliest(self._labels_of_rest(), years))
        labels = numbered(self.senses[np.append(self.labels, self._labels_of_rest())], self.listed)
        of_encoded, of_rest = np.split(labels, [len(self.labels)])
        return Surveyed(self.prepared, of_encoded, Rest(self.rows, of_rest, self.small, self.teachers))
