"""Name senses: by the words that could stand in their place, or else by the words around them."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import islice

import numpy as np
import stopwordsiso

from wordregions.corpus.segmenters import segmenter, tokens
from wordregions.encoders import EncoderSettings
from wordregions.induction.samples import Sample
from wordregions.spelling import fold, shared_start

NAME_WORDS = 3
CONTRAST = 0.4  # how much a substitute loses for suiting the word's other senses too
SMALL_VOCABULARY = 5000  # content words; a corpus with fewer lacks too many good names
_CANDIDATES = 50
_READ = 2000  # of the model's best guesses, among which the candidates are sought


def _same_stem(first: str, second: str) -> bool:
    """Whether they agree up to the last letter of the shorter one: bat and bats, city and cities."""
    shorter = min(len(first), len(second))
    return shared_start(first, second) >= (shorter if shorter < 4 else shorter - 1)


def _join(word: str, candidates: Iterable[str]) -> str:
    """The first candidates that are no form of the word or of one another."""
    chosen = [word]
    for candidate in candidates:
        if len(chosen) <= NAME_WORDS and not any(_same_stem(candidate, other) for other in chosen):
            chosen.append(candidate)
    return ", ".join(chosen[1:])


class Namer:
    """Names are made of the corpus's content words, whose counts are `vocabulary`. If it has few, any word
    serves that is no stop word."""

    def __init__(self, encoder: EncoderSettings | None, language: str, vocabulary: Mapping[str, int]) -> None:
        from wordregions.encoders.head import load_head

        # A model's vocabulary has few whole words of a language without spaces.
        self.head = load_head(encoder) if encoder and not segmenter(language) else None
        self.language, self.vocabulary, self.stop = language, vocabulary, stopwordsiso.stopwords(language)
        self._entry = cache(self._usable_entry)

    def _is_content(self, word: str) -> bool:
        is_small = len(self.vocabulary) < SMALL_VOCABULARY
        return word.isalpha() and word not in self.stop if is_small else word in self.vocabulary

    def _usable_entry(self, index: int) -> str:
        word = fold(self.head.word(index)) if self.head else ""
        return word if len(word) > 2 and self._is_content(word) else ""

    def by_neighbours(self, word: str, sentences: Sequence[str]) -> str:
        """The content words that are common in the sentences and rare in the corpus."""
        by_sentence = (sorted(set(tokens(fold(text), self.language))) for text in dict.fromkeys(sentences))
        found = Counter(each for words in by_sentence for each in words if self._is_content(each))
        scores = {
            each: (n - 0.9) / math.log(10 + self.vocabulary.get(each, 0)) ** 2 for each, n in found.items()
        }
        return _join(word, sorted(scores, key=scores.__getitem__, reverse=True)[:_CANDIDATES])

    def by_substitutes(self, word: str, logits: np.ndarray) -> list[str]:
        """A name for each of the word's senses, from the head's scores (senses, vocabulary)."""
        names = []
        for own in logits:
            others = (logits.sum(axis=0) - own) / max(len(logits) - 1, 1)
            likely = np.argpartition(-own, min(_READ, len(own) - 1))[:_READ]
            best = list(islice(filter(self._entry, likely[np.argsort(-own[likely])].tolist()), _CANDIDATES))
            best.sort(key=lambda index: CONTRAST * others[index] - own[index])
            names.append(_join(word, map(self._entry, best)))
        return names

    def names(self, sample: Sample, senses: Sequence[np.ndarray], texts: Sequence[str]) -> list[str]:
        """A name for each of a word's `senses`, which are positions among its vectors and `texts`."""
        if not self.head:
            return [self.by_neighbours(sample.word, [texts[row] for row in rows]) for rows in senses]
        last_layer = sample.vectors[:, -1].astype(np.float32)
        means = np.stack([last_layer[rows].mean(axis=0) for rows in senses]) if texts else sample.alone[-1:]
        return self.by_substitutes(sample.word, self.head.logits(means))
