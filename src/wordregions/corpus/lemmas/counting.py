"""Lemmas out of context, by which collocates are counted in a word's lines and in the whole corpus alike."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from wordregions.spelling import fold
from wordregions.usages import ALL_WORDS

if TYPE_CHECKING:
    import pandas as pd

IN_SIMPLEMMA = {"no": "nb", "hr": "hbs", "sr": "hbs", "bs": "hbs", "fil": "tl"}
_LONGEST = 60  # characters of a word that is looked up


@lru_cache(2**17)
def lemma_of(form: str, language: str) -> str:
    """Of a folded form, and folded too. In a language without a dictionary of forms, it is the form."""
    from simplemma import lemmatize
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    code = IN_SIMPLEMMA.get(language, language)
    if code not in SUPPORTED_LANGUAGES or len(form) > _LONGEST or not form[:1].isalpha():
        return form
    lemma = lemmatize(form, lang=code)
    if code == "de" and lemma.startswith(form):  # without its capital, `papier` is read as an imperative
        lemma = lemmatize(form.capitalize(), lang=code)
    return fold(lemma, language)


class LemmaCounts(Mapping[str, int]):
    """From tables of each `word` and its `count`, when they are first asked for. ALL_WORDS has their sum."""

    def __init__(self, counts: Iterable["pd.DataFrame"], language: str) -> None:
        self._parts, self._language = list(counts), language

    @cached_property
    def _counts(self) -> dict[str, int]:
        counts = Counter[str]()
        for part in self._parts:
            for word, count in zip(part["word"].tolist(), part["count"].tolist(), strict=True):
                counts[lemma_of(word, self._language)] += count
        return dict(counts) | {ALL_WORDS: counts.total()}

    def __getitem__(self, lemma: str) -> int:
        return self._counts[lemma]

    def __iter__(self) -> Iterator[str]:
        return iter(self._counts)

    def __len__(self) -> int:
        return len(self._counts)
