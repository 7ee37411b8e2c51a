"""Label usages in stages, cheapest first. A stage passes on the usages of which it is not sure."""

import logging
from collections import Counter
from collections.abc import Callable
from functools import cached_property
from math import ceil
from typing import TYPE_CHECKING

import numpy as np

from wordregions.encoders import Occurrence
from wordregions.encoders.blas import one_blas_thread
from wordregions.encoders.models import ENGLISH
from wordregions.errors import InputError
from wordregions.induction.encoding import ModelEncoding
from wordregions.induction.forms import for_encoder
from wordregions.induction.vectors import NOISE
from wordregions.model.guessing import Guesser
from wordregions.model.lexicon import Lexicon
from wordregions.model.prediction import chances_of, moved_among
from wordregions.usages import Usages

if TYPE_CHECKING:
    from wordregions.encoders.shortcuts import Shortcuts

# The stages before the exact pass, each with the confidence from which its answer stands.
# They were chosen on the development sets of benchmarks/presets.py.
PRESETS: dict[str, dict[str, float]] = {
    "exact": {},
    "balanced": {"skim": 0.7},
    "fast": {"guess": 0.6, "skim": 0.6},
}
LABEL = np.dtype([("sense", "<i4"), ("confidence", "<f4")])
CROWDED = 3  # usages in one sentence, from which one exact pass costs less than a skim for each
TEACHERS = 1000  # the most usages of a word that its guesser learns from

log = logging.getLogger(__name__)


def check_preset(preset: str) -> str:
    if not isinstance(preset, str) or preset not in PRESETS:
        raise InputError(f"preset must be one of {', '.join(PRESETS)}, not {preset!r}")
    return preset


class Labeller:
    """Gives a LABEL to each of a batch of usages."""

    def __init__(self, lexicon: Lexicon, preset: str = "exact") -> None:
        self.lexicon, self.regions, self.preset = lexicon, lexicon.regions, check_preset(preset)
        self.signer = lexicon.method.signer
        self.settled = Counter[str]()  # how many usages each stage has answered for
        self._guessers: dict[str, Guesser] = {}

    @cached_property
    def _shortcuts(self) -> "Shortcuts | None":
        """Senses without signatures have no confidence by which to tell a safe answer."""
        encoding, found = self.lexicon.method.encoding, None
        if self.signer and isinstance(encoding, ModelEncoding):
            from wordregions.encoders.shortcuts import Shortcuts  # with torch

            found = Shortcuts.of(encoding.source.encoder)
        if not found and self.preset == "fast":
            log.warning("The fast preset does not suit this model or its encoder, so the labels are exact.")
        return found

    def _thresholds(self) -> dict[str, float]:
        """A skim is tuned to the English default. With multilingual BERT, it is often sure and wrong."""
        may_skim = self.regions.encoder.model == ENGLISH and self.regions.language == "en"
        return {name: sure for name, sure in PRESETS[self.preset].items() if may_skim or name != "skim"}

    def __call__(self, usages: Usages) -> np.ndarray:
        with one_blas_thread():  # so that the number of cores does not change the rounding
            return self._in_stages(usages)

    def _in_stages(self, usages: Usages) -> np.ndarray:
        labels, waiting = np.zeros(len(usages), LABEL), np.arange(len(usages))
        stages: dict[str, Callable] = {"guess": self._guess, "skim": self._skim}
        for name, sure in self._thresholds().items():
            if len(waiting) and (shortcuts := self._shortcuts):
                labels[waiting] = found = stages[name](shortcuts, usages[waiting])
                is_settled = found["confidence"] >= sure
                self.settled[name] += int(is_settled.sum())
                waiting = waiting[~is_settled]
        if len(waiting):
            rest = usages[waiting]
            labels[waiting] = self._tag(rest, self.lexicon.method.encode(rest))
            self.settled["exact"] += len(rest)
        return labels

    def _as_encoded(self, usages: Usages) -> list[Occurrence]:
        assert self.signer
        return for_encoder(usages.table["word"].to_pylist(), usages.occurrences(), self.signer.forms)

    def _tag(self, usages: Usages, vectors: np.ndarray) -> np.ndarray:
        labels, occurrences = np.empty(len(usages), LABEL), usages.occurrences()
        for word, rows in usages.rows.items():
            stored, own = self.regions.headword(word), [occurrences[row] for row in rows.tolist()]
            choices, chances = chances_of(self.lexicon, stored, vectors[rows], own)
            labels["sense"][rows] = np.array([*self.regions.ids(stored), NOISE])[choices]
            labels["confidence"][rows] = chances[np.arange(len(rows)), choices]
        return labels

    def _skim(self, shortcuts: "Shortcuts", usages: Usages) -> np.ndarray:
        """The usages of a crowded sentence get a confidence of 0, and so the exact pass."""
        labels, occurrences = np.zeros(len(usages), LABEL), self._as_encoded(usages)
        counts = Counter(each.text for each in occurrences)
        rows = np.flatnonzero([counts[each.text] < CROWDED for each in occurrences])
        labels[rows] = self._tag(usages[rows], shortcuts.skim([occurrences[row] for row in rows]))
        return labels

    def _guesser(self, shortcuts: "Shortcuts", word: str) -> Guesser:
        if word not in self._guessers:
            sample = self.lexicon[word]
            rows = slice(None, None, ceil(len(sample.usages) / TEACHERS))
            glances = shortcuts.glance(self._as_encoded(sample.usages[rows]))
            confidence = np.nan_to_num(sample.confidence[rows], nan=1)
            self._guessers[word] = Guesser.fit(glances, sample.labels[rows], confidence)
        return self._guessers[word]

    def _guess(self, shortcuts: "Shortcuts", usages: Usages) -> np.ndarray:
        """A word without a sample is passed on, and so is a usage that the user has moved."""
        labels, occurrences = np.zeros(len(usages), LABEL), usages.occurrences()
        glances = shortcuts.glance(self._as_encoded(usages))
        for word, rows in usages.rows.items():
            if len(self.lexicon[stored := self.regions.headword(word)].usages):
                senses, confidence = self._guesser(shortcuts, stored)(glances[rows])
                own = [occurrences[row] for row in rows.tolist()]
                confidence[list(moved_among(self.lexicon.summary(stored), own))] = 0
                labels["sense"][rows], labels["confidence"][rows] = senses, confidence
        return labels
