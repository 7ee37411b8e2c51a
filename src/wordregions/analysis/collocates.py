"""The words that keep company with each sense, by logDice (Rychlý 2008)."""

import logging
from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import lru_cache
from math import log2
from numbers import Integral
from typing import NamedTuple

import pandas as pd

from wordregions.corpus.lemmas.counting import lemma_of
from wordregions.corpus.text.function_words import stop_words
from wordregions.corpus.text.segmenters import segmenter, tokens
from wordregions.errors import InputError
from wordregions.model.lexicon import Lexicon
from wordregions.model.word_senses import WordSenses
from wordregions.queries import base_form
from wordregions.spelling import fold, legible
from wordregions.usages import ALL_WORDS, Occurrence, Usages

WINDOW = 5  # words on each side
TOP = 15  # collocates of each sense
FEWEST_SENTENCES = 2  # different ones, so that copies of a sentence make no collocate
_CHARACTERS = 60  # that are searched for each word of the window

log = logging.getLogger(__name__)


class Company(NamedTuple):
    """A lemma that stands near a word, whatever the sense."""

    rows: list[int]
    forms: set[str]
    expected: float  # its count in the corpus, scaled down as the word's is to the word's lines


class Collocate(NamedTuple):
    lemma: str
    rows: list[int]  # the sense's lines that have it
    score: float


def check_count(name: str, count: int | None) -> None:
    if count is not None and not (isinstance(count, Integral) and count > 0):
        raise InputError(f"{name} must be a whole number from 1, not {count!r}")


def log_dice(both: float, one: float, other: float) -> float:
    return 14 + log2(2 * both / (one + other))


def words_around(usage: Occurrence, language: str, window: int) -> tuple[list[str], list[str]]:
    """The folded words and numbers to the left of a usage and to its right, each from the nearest outward."""
    if not (isinstance(window, Integral) and window > 0):
        raise InputError(f"window must be a whole number from 1, not {window!r}")
    before, _, after = usage.parts(_CHARACTERS * window)
    sides = tokens(legible(before), language)[::-1], tokens(legible(after), language)
    left, right = ([token for token in side if token[0].isalnum()][:window] for side in sides)
    return [fold(token, language) for token in left], [fold(token, language) for token in right]


def neighbours(usage: Occurrence, language: str, window: int) -> set[str]:
    return {word for side in words_around(usage, language, window) for word in side}


def has_near(usage: Occurrence, collocate: str, language: str, window: int) -> bool:
    """A collocate is a lemma, and another form stands for itself alone."""
    near = neighbours(usage, language, window)
    return collocate in near or any(lemma_of(form, language) == collocate for form in near)


@lru_cache(1)
def _counts_in_lines(usages: Usages, language: str) -> Mapping[str, int]:
    log.info("This model has no counts of a whole corpus, so words are counted in its own lines.")
    texts = usages.table["text"].unique().to_pylist()
    forms = (token for text in texts for token in tokens(legible(text), language) if token[0].isalpha())
    counted = Counter(lemma_of(fold(form, language), language) for form in forms)
    return counted | Counter({ALL_WORDS: counted.total()})


def corpus_counts(lexicon: Lexicon) -> Mapping[str, int]:
    """Of each lemma. Where the model has not counted a corpus, its own sentences serve as one."""
    return lexicon.origin.lemma_counts or _counts_in_lines(lexicon.usages, lexicon.method.language)


def company_of(word: WordSenses, counts: Mapping[str, int], language: str, window: int) -> dict[str, Company]:
    """Without function words, numbers, single letters and forms of the word itself."""
    stop, shortest = stop_words(language), 1 if segmenter(language) else 2
    own = {
        fold(form, language)
        for form in [base_form(word.word), *word.usages.table["form"].unique().to_pylist()]
    }
    own |= {lemma_of(form, language) for form in own}
    rows, forms = defaultdict[str, list[int]](list), defaultdict[str, set[str]](set)
    for row, usage in enumerate(word.lines):
        for form in neighbours(usage, language, window):
            forms[lemma := lemma_of(form, language)].add(form)
            if rows[lemma][-1:] != [row]:
                rows[lemma].append(row)

    def is_content(lemma: str) -> bool:
        is_function_word = (
            lemma in stop or forms[lemma] <= stop or any(form.endswith("n't") for form in forms[lemma])
        )
        return (
            lemma[:1].isalpha()
            and len(lemma) >= shortest
            and not is_function_word
            and own.isdisjoint({lemma, *forms[lemma]})
        )

    sampled = min(len(word.lines) / max(word.frequency, 1), 1)
    return {
        lemma: Company(found, forms[lemma], max(sampled * counts.get(lemma, 0), len(found)))
        for lemma, found in sorted(rows.items())
        if len(found) >= FEWEST_SENTENCES and is_content(lemma)
    }


def ranked(word: WordSenses, company: Mapping[str, Company], sense: int) -> list[Collocate]:
    """A sense's collocates, best first."""
    senses, found = word.labels.tolist(), []
    size = senses.count(sense)
    for lemma, (near, _, expected) in company.items():
        rows = [row for row in near if senses[row] == sense]
        if len({word.lines[row].text for row in rows}) >= FEWEST_SENTENCES:
            found.append(Collocate(lemma, rows, log_dice(len(rows), size, expected)))
    return sorted(found, key=lambda each: (-each.score, each.lemma))


def collocates(lexicon: Lexicon, word: str, window: int = WINDOW, top: int | None = TOP) -> pd.DataFrame:
    """Each sense's `top` collocates, best first, with the ids of the `usages` near which they stand."""
    check_count("top", top)
    regions, own = lexicon.regions, lexicon[lexicon.regions.headword(word)]
    ids = own.usages.table["id"].to_pylist()
    company = company_of(own, corpus_counts(lexicon), regions.language, window)
    table = [
        (sense, lemma, len(rows), score, [ids[row] for row in rows])
        for sense in regions.ids(word)
        for lemma, rows, score in ranked(own, company, sense)[:top]
    ]
    return pd.DataFrame(table, columns=["sense", "collocate", "count", "score", "usages"])
