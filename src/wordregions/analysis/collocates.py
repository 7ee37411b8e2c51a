"""The words that keep company with each sense, by logDice (Rychlý 2008)."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import log2
from numbers import Integral

import pandas as pd
import simplemma

from wordregions.corpus.text.function_words import stop_words
from wordregions.corpus.text.segmenters import segmenter, tokens
from wordregions.errors import InputError
from wordregions.model.lexicon import Lexicon
from wordregions.queries import base_form
from wordregions.spelling import fold, legible
from wordregions.usages import Occurrence

WINDOW = 5  # words on each side
TOP = 15  # collocates of each sense
FEWEST_SENTENCES = 2  # different ones, so that copies of a sentence make no collocate
_CHARACTERS = 60  # that are searched for each word of the window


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


def _lemma(form: str, language: str) -> str:
    try:
        return fold(simplemma.lemmatize(form, lang=language), language)
    except ValueError:  # the language has no dictionary
        return form


def _content(near: Iterable[str], own: Sequence[str], language: str) -> set[str]:
    """Without function words, numbers, single letters and forms of the word itself."""
    stop, shortest = stop_words(language), 1 if segmenter(language) else 2
    forms = {fold(form, language) for form in own}
    forms |= {_lemma(form, language) for form in forms}
    return {
        word
        for word in near
        if word[0].isalpha() and len(word) >= shortest and not word.endswith("n't") and word not in stop
        if forms.isdisjoint([word, _lemma(word, language)])
    }


def collocates(lexicon: Lexicon, word: str, window: int = WINDOW, top: int | None = TOP) -> pd.DataFrame:
    """Each sense's `top` collocates, best first, with the ids of the `usages` near which they stand.

    The `score` is 14 + log2(2 × count / (the sense's usages + the word's usages that have the collocate)).
    """
    if top is not None and not (isinstance(top, Integral) and top > 0):
        raise InputError(f"top must be a whole number from 1, not {top!r}")
    regions, stored = lexicon.regions, lexicon.regions.headword(word)
    usages, senses = lexicon[stored].usages, lexicon[stored].labels.tolist()
    ids, occurrences = usages.table["id"].to_pylist(), usages.occurrences()

    lines: dict[tuple[int, str], list[int]] = defaultdict(list)
    in_any_sense, sizes = Counter[str](), Counter(senses)
    for place, usage in enumerate(occurrences):
        for near in neighbours(usage, regions.language, window):
            lines[senses[place], near].append(place)
            in_any_sense[near] += 1
    repeated = [near for near, count in in_any_sense.items() if count >= FEWEST_SENTENCES]
    own = [base_form(stored), *usages.table["form"].unique().to_pylist()]
    content = _content(repeated, own, regions.language)

    found = defaultdict(list)
    for (sense, near), places in lines.items():
        if near in content and len({occurrences[place].text for place in places}) >= FEWEST_SENTENCES:
            score = 14 + log2(2 * len(places) / (sizes[sense] + in_any_sense[near]))
            found[sense].append((sense, near, len(places), score, [ids[place] for place in places]))
    best = (sorted(found[sense], key=lambda row: (-row[3], row[1]))[:top] for sense in regions.ids(word))
    columns = ["sense", "collocate", "count", "score", "usages"]
    return pd.DataFrame([row for rows in best for row in rows], columns=columns)
