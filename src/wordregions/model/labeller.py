"""Label usages in stages, cheapest first: as the model has them, by a small encoder, or by the full one."""

import logging
from collections import Counter
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wordregions.encoders.blas import one_blas_thread
from wordregions.encoders.source import VectorSource
from wordregions.induction.distillation import FEWEST_TEACHERS, Strangeness, Student
from wordregions.induction.forms import for_encoder
from wordregions.induction.presets import DEFAULT_PRESET, PRESETS, check_preset
from wordregions.induction.tagging import Tagger
from wordregions.induction.vectors import NOISE, spread
from wordregions.model.lexicon import Lexicon
from wordregions.model.prediction import chances_of, known_lines, tagger_of
from wordregions.usages import Usages, line_key

LABEL = np.dtype([("sense", "<i4"), ("confidence", "<f4")])
MOST_TEACHERS = 2000  # usages of a word from which the small encoder learns it

log = logging.getLogger(__name__)


class Lesson(NamedTuple):
    """What the small encoder has learnt of one word."""

    student: Student
    strangeness: Strangeness
    tagger: Tagger
    owners: np.ndarray  # the sense of each of the tagger's parts, as a matrix (parts + 1, senses + 1)


class Labeller:
    """Gives a LABEL to each of a batch of usages."""

    def __init__(self, lexicon: Lexicon, preset: str = DEFAULT_PRESET) -> None:
        self.lexicon, self.regions, self.preset = lexicon, lexicon.regions, check_preset(preset)
        self.settled = Counter[str]()  # how many usages each stage has answered for
        self._lessons: dict[str, Lesson] = {}
        self._known: dict[str, dict[str, tuple[int, float]]] = {}

    @cached_property
    def _small(self) -> VectorSource | None:
        source = self.lexicon.method.small_source() if PRESETS[self.preset] else None
        if not source and self.preset == "fast":
            log.warning("The fast preset does not suit this model or its encoder, so the labels are exact.")
        return source

    def __call__(self, usages: Usages) -> np.ndarray:
        labels, waiting = np.zeros(len(usages), LABEL), np.arange(len(usages))
        stages = {"model": self._look_up, "small": self._estimate, "full": self._tag}
        with one_blas_thread():  # so that the number of cores does not change the rounding
            for name, stage in stages.items():
                if len(waiting):
                    labels[waiting], is_settled = stage(usages[waiting])
                    self.settled[name] += int(is_settled.sum())
                    waiting = waiting[~is_settled]
        return labels

    def _look_up(self, usages: Usages) -> tuple[np.ndarray, np.ndarray]:
        labels, is_settled = np.zeros(len(usages), LABEL), np.zeros(len(usages), bool)
        keys = list(map(line_key, usages.occurrences()))
        for word, rows in usages.rows.items():
            if word not in self._known:
                self._known[word] = known_lines(self.lexicon[self.regions.headword(word)])
            for row in rows.tolist():
                if label := self._known[word].get(keys[row]):
                    labels[row], is_settled[row] = label, True
        return labels, is_settled

    def _small_vectors(self, usages: Usages) -> np.ndarray:
        assert self._small and self.lexicon.method.signer
        words, forms = usages.table["word"].to_pylist(), self.lexicon.method.signer.forms
        return self._small.vectors(for_encoder(words, usages.occurrences(), forms))[:, 0]

    def _lesson(self, word: str) -> Lesson:
        if word not in self._lessons:
            method, own = self.lexicon.method, self.lexicon[word]
            encoded, (tagger, owners) = own.encoded, tagger_of(self.lexicon, word)
            places = spread(len(encoded.rows), MOST_TEACHERS)
            vectors = encoded.vectors[places]
            signatures = method.sign(vectors, method.project(vectors), encoded.substitutes[places])
            has_small = len(encoded.small) > 0
            small = (
                encoded.small[places] if has_small else self._small_vectors(own.usages[encoded.rows[places]])
            )
            student = Student.fit(small, tagger.likeness(signatures))
            self._lessons[word] = Lesson(student, Strangeness(small), tagger, owners)
        return self._lessons[word]

    def _estimate(self, usages: Usages) -> tuple[np.ndarray, np.ndarray]:
        labels, is_settled = np.zeros(len(usages), LABEL), np.zeros(len(usages), bool)
        preset, has_teachers = PRESETS[self.preset], np.zeros(len(usages), bool)
        for word, rows in usages.rows.items():
            has_teachers[rows] = (
                len(self.lexicon[self.regions.headword(word)].encoded.rows) >= FEWEST_TEACHERS
            )
        if not (preset and self._small and has_teachers.any()):
            return labels, is_settled
        taught = np.flatnonzero(has_teachers)
        small = self._small_vectors(chosen := usages[taught])
        for word, places in chosen.rows.items():
            student, strangeness, tagger, owners = self._lesson(stored := self.regions.headword(word))
            chances, rows = tagger.chances(student(small[places])) @ owners, taught[places]
            labels["sense"][rows] = np.array(self.regions.ids(stored))[chances[:, :-1].argmax(axis=1)]
            labels["confidence"][rows] = chances[:, :-1].max(axis=1)
            is_settled[rows] = preset.accepts(chances, strangeness(small[places]))
        return labels, is_settled

    def _tag(self, usages: Usages) -> tuple[np.ndarray, np.ndarray]:
        labels, vectors = np.empty(len(usages), LABEL), self.lexicon.method.encode(usages)
        for word, rows in usages.rows.items():
            choices, chances = chances_of(self.lexicon, stored := self.regions.headword(word), vectors[rows])
            labels["sense"][rows] = np.array([*self.regions.ids(stored), NOISE])[choices]
            labels["confidence"][rows] = chances[np.arange(len(rows)), choices]
        return labels, np.ones(len(usages), bool)
