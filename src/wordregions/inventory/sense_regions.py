"""Look up, compare and tag with senses that lie in a fitted space."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pyarrow as pa

from wordregions.corpus.documents import Document
from wordregions.encoders import EncoderSettings, Occurrence
from wordregions.encoders.source import VectorSource
from wordregions.induction.clusterers import Setting
from wordregions.induction.forms import for_encoder
from wordregions.induction.measures import Measures, Profile
from wordregions.induction.signatures import Signer
from wordregions.induction.space import join_layers
from wordregions.induction.vectors import NOISE, unit
from wordregions.inventory.regions import Regions


@dataclass(frozen=True)
class Tag:
    """The sense of one occurrence in a text.

    Attributes
    ----------
    start, end : the word is `text[start:end]`
    sense : a sense's id, or None for no known sense
    confidence : the probability of that answer
    probabilities : of each sense, by id; what they lack of 1 is that of no known sense
    """

    start: int
    end: int
    sense: int | None
    confidence: float
    probabilities: tuple[float, ...]


class SenseRegions(Regions):
    """`Regions` with extents, in a fitted space. `wordregions.load` gives these for a build."""

    def __init__(
        self,
        table: pa.Table,
        vectors: np.ndarray,
        slots: np.ndarray,
        encoder: EncoderSettings,
        measures: Measures,
        language: str,
        clustering: Setting,
    ) -> None:
        super().__init__(table, vectors, encoder, max(encoder.layers), clustering, language)
        self.slots, self.measures = slots, measures
        self._slots = dict(zip(self, np.asarray(slots), strict=True))
        self.signer: Signer | None = None  # senses that were found with `split` tag in the space

    def _sense_vectors(self, rows: range) -> np.ndarray:
        top = self.vectors[rows.start : rows.stop, -self.measures.recipe.sense_layers :]
        return self.joined(unit(np.array(top, np.float32)))

    _unit_vectors = _sense_vectors

    def profile(self, word: str) -> Profile:
        stored, rows = self._locate(word)
        frequency, sizes, extents = (
            np.array(self._column(name, rows)) for name in ("frequency", "size", "extent")
        )
        means, slots = np.array(self.vectors[rows.start : rows.stop], np.float32), self._slots[stored]
        signatures = self.signatures[rows.start : rows.stop] if self.signer else None
        return Profile(stored, int(frequency[0]), means, sizes, extents, slots.astype(np.float32), signatures)

    def similarity(self, word1: str, word2: str) -> float:
        """From -1 to 1, over all the senses of both words."""
        first, second = self.profile(word1), self.profile(word2)
        if first.word == second.word and self.ids(word1) != self.ids(word2):  # two senses of one word
            return self.measures.resemblance(first, second)
        return self.measures.similarity(first, second)

    def overlap(self, word1: str, word2: str) -> float:
        """From 0, if no regions touch, to 1, if they coincide."""
        return self.measures.overlap(self.profile(word1), self.profile(word2))

    def inclusion(self, inner: str, outer: str) -> float:
        """The share of the regions of `inner` that lies within those of `outer`, from 0 to 1."""
        return self.measures.inclusion(self.profile(inner), self.profile(outer))

    def hypernymy(self, narrow: str, broad: str) -> float:
        """A score that is higher the more `narrow` is a kind of `broad`."""
        return self.measures.hypernymy(self.profile(narrow), self.profile(broad))

    def similarity_in_context(
        self, text1: str, span1: tuple[int, int], text2: str, span2: tuple[int, int]
    ) -> float:
        """The similarity of two words' senses in their contexts. The first call loads the model.

        If either word has no regions, it is the cosine of the two occurrences' own vectors.
        """
        occurrences = [Occurrence(text1, *span1), Occurrence(text2, *span2)]
        points, words = self.project(occurrences), [text[start:end] for text, start, end in occurrences]
        if all(word in self for word in words):
            return self.measures.similarity_in_context(list(map(self.profile, words)), points)
        return float(np.dot(*join_layers(points, self.measures.recipe.word_layers)))

    def tag(self, text: str, word: str) -> list[Tag]:
        """Each occurrence of `word` in `text`, tagged from its sentence. The first call loads the model.

        With `run#5` for the word, only the occurrences that get that sense are given.
        """
        stored = self.headword(word)
        found = list(self._occurrences(text, stored))
        if not found:
            return []
        ids, tags = self.ids(stored), []
        choices, chances = self.chances(
            stored, self.encode([stored] * len(found), [each for _, each in found])
        )
        in_text = [Occurrence(text, *span) for span, _ in found]  # a usage's context may be several sentences
        for row, given in (
            self.moved(stored, in_text) | self.moved(stored, [each for _, each in found])
        ).items():
            choices[row] = NOISE if given == NOISE else ids.index(given)
            chances[row] = np.eye(len(ids) + 1)[choices[row]]
        by_id = np.zeros((len(found), max(ids) + 1))
        by_id[:, ids] = chances[:, :-1]
        for row, ((span, _), choice) in enumerate(zip(found, choices.tolist(), strict=True)):
            sense, confidence = None if choice == NOISE else ids[choice], float(chances[row, choice])
            tags.append(Tag(*span, sense, confidence, tuple(by_id[row].tolist())))
        return [tag for tag in tags if self.key(word) == stored or tag.sense in self.ids(word)]

    def _occurrences(self, text: str, word: str) -> Iterator[tuple[tuple[int, int], Occurrence]]:
        """Each one's span in `text`, and itself in its sentence, just as `find` has it."""
        from wordregions.corpus.search.words import Matcher
        from wordregions.corpus.text.splitting import offset_in_document, split_sentences

        matcher = Matcher([word], self.language, self.matching)
        for sentence, anchors in split_sentences(Document(0, text), self.language):
            for _, start, end in matcher.find(sentence):
                span = offset_in_document(anchors, start), offset_in_document(anchors, end - 1) + 1
                yield span, Occurrence(sentence, start, end)

    @cached_property
    def source(self) -> VectorSource:
        return VectorSource(replace(self.encoder, layers=tuple(sorted(self.encoder.layers))))

    def encode(self, words: Sequence[str], occurrences: Sequence[Occurrence]) -> np.ndarray:
        return self.source.vectors(
            for_encoder(words, occurrences, self.signer.forms if self.signer else None)
        )

    def in_space(self, vectors: np.ndarray) -> np.ndarray:
        return self.measures.space.project(vectors)

    def joined(self, points: np.ndarray) -> np.ndarray:
        return join_layers(points, self.measures.recipe.sense_layers)

    def chances(self, word: str, vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For the encoder's vectors: the place of each one's likeliest sense among the word's, or -1 for no
        known sense; and its probability of each sense, then of none."""
        profile = self.profile(word)
        if not (override := self.overrides.get(self.key(word))):
            return self._chances(profile, vectors)
        means = override.vectors.astype(np.float32)
        parts = replace(profile, means=means, sizes=override.sizes, signatures=override.signatures)
        return override.pooled(self.ids(word), *self._chances(parts, vectors))

    def _chances(self, profile: Profile, vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        points = self.in_space(vectors)
        if not self.signer:
            return self.measures.tag(profile, points)
        from wordregions.induction.tagging import tag  # with SciPy, which a look-up does not need

        return tag(
            profile, self.signer.sign(profile.word, vectors, self.joined(points)), self.measures.recipe
        )

    def assign(self, word: str, vectors: np.ndarray) -> np.ndarray:
        """The id of each vector's likeliest sense, or -1 for no known sense."""
        return self._likeliest(word, vectors)[0]

    def _likeliest(self, word: str, vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        choices, chances = self.chances(word, vectors)
        return np.array([*self.ids(word), NOISE])[choices], chances[np.arange(len(choices)), choices]
