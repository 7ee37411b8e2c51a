"""Name a sense by its typical phrase, then by words that could stand in its place, or else near it."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

import numpy as np
import stopwordsiso

from wordregions.corpus.text.function_words import stop_words
from wordregions.corpus.text.segmenters import tokens
from wordregions.encoders import EncoderSettings, Occurrence
from wordregions.induction.phrases import is_proper_name, typical_phrases
from wordregions.induction.samples import Sample
from wordregions.induction.signatures import head_for
from wordregions.induction.vectors import spread
from wordregions.queries import base_form
from wordregions.spelling import fold, plain, same_stem
from wordregions.usages import ALL_WORDS

NAME_WORDS = 3
NAME_MARK = " (name)"
CONTRAST = 0.4  # how much a substitute loses for suiting the word's other senses too
# What it gains by the log of how many of the sense's sentences have it. Substitutes are weak for a name, and
# outside English, where a model's vocabulary has few whole words.
NEAR, NEAR_IF_WEAK = 0.6, 2
SMALL_VOCABULARY = 5000  # content words; a corpus with fewer lacks too many good names
_CANDIDATES = 50
_KEPT = 12  # substitutes of a group of usages, from which a corrected sense is named
_SENTENCES = 200  # of a sense that are read
_READ = 2000  # of the model's best guesses, among which the candidates are sought


class Name(NamedTuple):
    text: str
    proper: bool  # whether the sense is a proper name


class _Nearby(NamedTuple):
    """The content words of a sense's sentences, by their folded forms."""

    counts: Counter[str]  # in how many of the distinct sentences each stands
    spellings: Mapping[str, str]  # how each is mostly written there


def _looks_alike(first: str, second: str) -> bool:
    """The head takes a word for a slip of the pen, and so offers cat for bat."""
    return len(first) == len(second) and sum(a != b for a, b in zip(first, second, strict=True)) == 1


class Namer:
    """Names are made of the corpus's content words, whose counts are `vocabulary`. If it has few, any word
    serves that is no stop word."""

    def __init__(self, encoder: EncoderSettings | None, language: str, vocabulary: Mapping[str, int]) -> None:
        self.head, self.function_words = head_for(encoder, language), stop_words(language)
        self.language, self.vocabulary, self.stop = language, vocabulary, stopwordsiso.stopwords(language)
        self._entry = cache(self._usable_entry)

    def _is_content(self, word: str) -> bool:
        if self.vocabulary.get(ALL_WORDS, len(self.vocabulary)) < SMALL_VOCABULARY:
            return word.isalpha() and word not in self.stop and word not in self.function_words
        return word != ALL_WORDS and word in self.vocabulary and word not in self.function_words

    def _usable_entry(self, index: int) -> str:
        word = self.head.words[index] if self.head else ""
        return word if len(word) > 2 and self._is_content(fold(word)) else ""

    def _lemma(self, word: str) -> str:
        """Irregular forms are told in English alone; other languages' tables take seconds to load."""
        from simplemma import lemmatize

        return fold(lemmatize(word, lang="en")) if self.language == "en" else word

    def _join(self, forms: Sequence[str], candidates: Iterable[str]) -> str:
        """The first candidates that are no form of the word, whose `forms` are given, or of one another."""
        chosen: dict[str, str] = {}  # each one's spelling, by its folded form
        for spelling in candidates:
            candidate, taken = fold(spelling), [*forms, *chosen]
            is_form = self._lemma(candidate) in map(self._lemma, taken)
            if not is_form and not any(same_stem(candidate, other) for other in taken):
                chosen[candidate] = spelling
            if len(chosen) == NAME_WORDS:
                break
        return ", ".join(chosen.values())

    def _nearby(self, sentences: Sequence[str]) -> _Nearby:
        counts, written = Counter[str](), Counter[str]()
        for text in dict.fromkeys(sentences[row] for row in spread(len(sentences), _SENTENCES).tolist()):
            counts.update(filter(self._is_content, sorted(set(tokens(fold(text), self.language)))))
            written.update(tokens(plain(text), self.language)[1:])  # the first has a capital in any case
        rarest_first = reversed(written.most_common())
        return _Nearby(counts, {fold(each): each for each, _ in rarest_first if not each.isupper()})

    def _best_entries(self, logits: np.ndarray, count: int) -> list[int]:
        likely = np.argpartition(-logits, min(_READ, len(logits) - 1))[:_READ]
        return list(islice(filter(self._entry, likely[np.argsort(-logits[likely])].tolist()), count))

    def substitutes(self, last_layer: np.ndarray) -> list[list[str]]:
        """For each of the vectors, the words that suit it and could stand in a name, best first."""
        assert self.head
        return [
            list(map(self._entry, self._best_entries(own, _KEPT))) for own in self.head.logits(last_layer)
        ]

    def _by_neighbours(self, nearby: _Nearby) -> list[str]:
        """The content words that are common in the sentences and rare in the corpus."""
        scores = {
            nearby.spellings.get(each, each): (n - 0.9) / math.log(10 + self.vocabulary.get(each, 0)) ** 2
            for each, n in nearby.counts.items()
        }
        return sorted(scores, key=scores.__getitem__, reverse=True)[:_CANDIDATES]

    def _by_substitutes(
        self, logits: np.ndarray, sense: int, nearby: Counter[str], weight: float
    ) -> list[str]:
        """From the head's scores (senses, vocabulary). A word gains by standing in the sense's sentences."""
        own = logits[sense]
        others = (logits.sum(axis=0) - own) / max(len(logits) - 1, 1)
        scores = {}
        for place, index in enumerate(self._best_entries(own, _READ)):
            sentences = nearby[fold(self._entry(index))]
            if place < _CANDIDATES or sentences > 1:
                scores[index] = own[index] - CONTRAST * others[index] + weight * math.log(sentences or 1)
        return list(map(self._entry, sorted(scores, key=scores.__getitem__, reverse=True)))

    def _logits(self, sample: Sample, senses: Sequence[np.ndarray]) -> np.ndarray | None:
        if not self.head:
            return None
        last = sample.vectors[:, -1].astype(np.float32)
        means = (
            np.stack([last[rows[rows < len(last)]].mean(axis=0) for rows in senses])
            if len(last)
            else sample.alone[-1:]
        )
        return self.head.logits(means)

    def names(self, sample: Sample, senses: Sequence[np.ndarray], usages: Sequence[Occurrence]) -> list[Name]:
        """A name for each of a word's `senses`, which are positions among its `usages`. The first of
        those have the sample's vectors."""
        members = [[usages[row] for row in rows.tolist()] for rows in senses]
        word = fold(base_form(sample.word))
        forms = sorted({word, self._lemma(word), *(fold(text[start:end]) for text, start, end in usages)})
        phrases = typical_phrases(word, members, self.language, self.function_words)
        logits, names = self._logits(sample, senses), []
        for sense, (phrase, own) in enumerate(zip(phrases, members, strict=True)):
            proper, nearby = is_proper_name(own, self.language), self._nearby([each.text for each in own])
            if logits is None:
                candidates = self._by_neighbours(nearby)
            else:
                weight = NEAR_IF_WEAK if proper or self.language != "en" else NEAR
                guesses = self._by_substitutes(logits, sense, nearby.counts, weight)
                candidates = [each for each in guesses if not _looks_alike(fold(each), word)]
            in_phrase = set(tokens(fold(phrase), self.language))
            words = self._join(forms, (each for each in candidates if fold(each) not in in_phrase))
            names.append(Name(": ".join(filter(None, [phrase, words])) + NAME_MARK * proper, proper))
        return names
