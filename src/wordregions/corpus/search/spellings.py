"""An index of the words that are sought, through which a text's tokens are passed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from typing import NamedTuple

import regex

from wordregions.corpus.text.tokens import TOKEN, WORD_CHARACTER, starts_of
from wordregions.queries import WILDCARD, is_pattern
from wordregions.spelling import legible

Keyed = tuple[int, int, Sequence[str]]  # a token's start and end, and the spellings that it may stand for


class Match(NamedTuple):
    word: str
    start: int
    end: int


def single_matches(text: str, forms: Sequence[str], words: Sequence[Sequence[str]]) -> list[Match]:
    """`words` has those of which each of the text's `forms` is a use."""
    places = list(compress(range(len(forms)), words))
    starts = starts_of(text, forms[: places[-1] + 1]) if places else []
    return [Match(word, starts[i], starts[i] + len(forms[i])) for i in places for word in words[i]]


class _Pattern(NamedTuple):
    word: str
    expression: regex.Pattern
    length: int  # in tokens; a wildcard stays within one


class Spellings:
    """From pairs of a word and one of its spellings. Set `any_cuts` unless `TOKEN` cuts the text."""

    def __init__(self, pairs: Iterable[tuple[str, str]], any_cuts: bool) -> None:
        self._words: dict[str, list[str]] = defaultdict(list)
        self._beginnings: set[str] = set()  # runs of tokens that further ones may complete
        self._patterns: list[_Pattern] = []
        for word, spelling in pairs:
            if is_pattern(spelling):
                expression = f"{WORD_CHARACTER}*".join(map(regex.escape, spelling.split(WILDCARD)))
                length = len(TOKEN.findall(spelling.replace(WILDCARD, "a")))
                self._patterns.append(_Pattern(word, regex.compile(expression, regex.V1), length))
            else:
                self._words[spelling].append(word)
                cuts = (
                    range(1, len(spelling)) if any_cuts else (each.end() for each in TOKEN.finditer(spelling))
                )
                self._beginnings.update(spelling[:cut] for cut in cuts if cut < len(spelling))

    @property
    def are_single_tokens(self) -> bool:
        return not (self._beginnings or self._patterns)

    def words_spelt(self, run: str, length: int = 1) -> list[str]:
        """By a run of `length` tokens."""
        fitting = (
            each for each in self._patterns if each.length >= length and each.expression.fullmatch(run)
        )
        return [*self._words.get(run, ()), *(each.word for each in fitting)]

    def _may_go_on(self, run: str, length: int) -> bool:
        return run in self._beginnings or any(
            each.length > length and each.expression.fullmatch(run, partial=True) for each in self._patterns
        )

    def starts_with(self, key: str) -> bool:
        """Whether a match can start with a token that is spelt so."""
        if not self._patterns:
            return key in self._words or key in self._beginnings
        return bool(self.words_spelt(key)) or self._may_go_on(key, 1)

    def find(self, text: str, tokens: Iterable[Keyed]) -> Iterator[Match]:
        """Every run of the `tokens` that spells a word. A match may come twice."""
        unfinished: list[tuple[int, int, str]] = []  # each run's start, length and spelling
        last_end, words, beginnings, patterns = 0, self._words, self._beginnings, self._patterns
        for start, end, keys in tokens:
            if not (unfinished or patterns or keys[0] in beginnings or len(keys) > 1):  # nearly every token
                for word in words.get(keys[0], ()):
                    yield Match(word, start, end)
                continue
            gap = " " if unfinished and legible(text[last_end:start]) else ""
            runs = [(first, length + 1, run + gap + key) for first, length, run in unfinished for key in keys]
            runs += [(start, 1, key) for key in keys]
            for first, length, run in runs:
                for word in self.words_spelt(run, length):
                    yield Match(word, first, end)
            unfinished, last_end = [run for run in runs if self._may_go_on(run[2], run[1])], end
