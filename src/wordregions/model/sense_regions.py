"""Look up, compare and tag with senses that lie in a fitted space."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from wordregions.corpus.documents import Document
from wordregions.induction.measures import Measures, Profile
from wordregions.induction.space import join_layers
from wordregions.induction.vectors import NOISE, unit
from wordregions.model.regions import Regions
from wordregions.usages import Occurrence, Usages, line_key


@dataclass(frozen=True)
class Tag:
    """The sense of one occurrence in a text.

    Attributes
    ----------
    start, end
        The word is `text[start:end]`.
    sense
        A sense's id, or None for no known sense.
    confidence
        The probability of that answer.
    probabilities
        Of each sense, by id; what they lack of 1 is that of no known sense.
    key
        The sense's in the inventory, if it has one.
    """

    start: int
    end: int
    sense: int | None
    confidence: float
    probabilities: tuple[float, ...]
    key: str | None = None


class SenseRegions(Regions):
    """`Regions` with extents, in a fitted space. `wordregions.load` gives these for a build."""

    @property
    def measures(self) -> Measures:
        assert self.method.measures
        return self.method.measures

    def _sense_vectors(self, rows: range) -> np.ndarray:
        top = self.lexicon.vectors[rows.start : rows.stop, -self.measures.recipe.sense_layers :]
        return self.method.joined(unit(np.array(top, np.float32)))

    _unit_vectors = _sense_vectors

    def profile(self, word: str) -> Profile:
        stored, rows = self._locate(word)
        frequency, sizes, extents = (
            np.array(self._column(name, rows)) for name in ("frequency", "size", "extent")
        )
        means = np.array(self.lexicon.vectors[rows.start : rows.stop], np.float32)
        slots = np.array(self.lexicon.summary(stored).slots, np.float32)
        return Profile(stored, int(frequency[0]), means, sizes.clip(1e-9), extents, slots)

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
        points, words = self._points(occurrences), [text[start:end] for text, start, end in occurrences]
        if all(word in self for word in words):
            return self.measures.similarity_in_context(list(map(self.profile, words)), points)
        return float(np.dot(*join_layers(points, self.measures.recipe.word_layers)))

    def tag(self, text: str, word: str) -> list[Tag]:
        """Each occurrence of `word` in `text`, tagged from its sentence. The first call loads the model.

        With `run#5` for the word, only the occurrences that get that sense are given.
        """
        from wordregions.model.prediction import (  # with SciPy, which a look-up does not need
            chances_of,
            known_lines,
        )

        stored = self.headword(word)
        found = list(self._occurrences(text, stored))
        if not found:
            return []
        ids, lines, tags = self.ids(stored), [each for _, each in found], []
        in_text = [Occurrence(text, *span) for span, _ in found]  # a usage's context may be several sentences
        vectors = self.method.encode(Usages.of([stored] * len(lines), lines))
        choices, chances = chances_of(self.lexicon, stored, vectors)
        known, moved = known_lines(self.lexicon[stored]), self.lexicon.summary(stored).moved
        for row, line_keys in enumerate(zip(map(line_key, in_text), map(line_key, lines), strict=True)):
            for key in filter(known.__contains__, line_keys):
                choices[row] = NOISE if known[key][0] == NOISE else ids.index(known[key][0])
                chances[row] = np.eye(len(ids) + 1)[choices[row]] if key in moved else chances[row]
        keys: dict[int | None, str | None] = {each.id: each.key for each in self[stored]}
        by_id = np.zeros((len(found), max(ids) + 1))
        by_id[:, ids] = chances[:, :-1]
        for row, ((span, _), choice) in enumerate(zip(found, choices.tolist(), strict=True)):
            sense, confidence = None if choice == NOISE else ids[choice], float(chances[row, choice])
            tags.append(Tag(*span, sense, confidence, tuple(by_id[row].tolist()), keys.get(sense)))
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
