"""The phrase in which a sense typically stands, and whether it is a proper name."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import product, takewhile

from wordregions.corpus.segmenters import CAPITALISED_NOUNS, primary, token_spans
from wordregions.spelling import fold, same_stem
from wordregions.usages import Occurrence

REACH = 3  # words on each side
FEWEST_SENTENCES = 2
LEAST_SHARE = 0.03  # of the sense's sentences
LENGTH_BONUS = 0.2  # for each word, so that "Secretary of State" beats a part that is hardly commoner
NAME_SHARE = 0.75  # of a sense's usages inside a sentence that are capitalised, if it is a name
_WINDOW = 80  # characters that are searched on each side


def _edges(side: str, spans: Sequence[tuple[int, int]], word: str, stop: Collection[str]) -> list[int]:
    """Which of the `spans`, outward from the word and up to any punctuation, can be a phrase's outer word."""
    tokens = takewhile(lambda token: token.isalpha() or token == "-", (fold(side[a:b]) for a, b in spans))
    return [
        place
        for place, token in enumerate(tokens)
        if len(token) > 1 and token not in stop and not same_stem(token, word)
    ]


def _phrases(usage: Occurrence, word: str, language: str, stop: Collection[str]) -> Iterator[tuple[str, int]]:
    """The runs of words around the usage that start and end with it or a content word, and their lengths."""
    before, form, after = usage.parts(_WINDOW)
    left, right = token_spans(before, language)[::-1][:REACH], token_spans(after, language)[:REACH]
    starts = [(before[left[place][0] :], place + 1) for place in _edges(before, left, word, stop)]
    ends = [(after[: right[place][1]], place + 1) for place in _edges(after, right, word, stop)]
    for (start, first), (end, last) in product([("", 0), *starts], [("", 0), *ends]):
        if 0 < first + last <= REACH:
            yield " ".join((start + form + end).split()), first + last


def typical_phrases(
    word: str, senses: Sequence[Sequence[Occurrence]], language: str, stop: Collection[str]
) -> list[str]:
    """For each sense, the phrase that is common in it and rare in the others, as it is mostly written.

    It is "" if no phrase recurs. Copies of a sentence count once.
    """
    counts: list[Counter[str]] = []
    spellings, lengths = defaultdict[str, Counter[str]](Counter), {}
    for usages in senses:
        found = [each for usage in sorted(set(usages)) for each in _phrases(usage, word, language, stop)]
        counts.append(Counter(fold(phrase) for phrase, _ in found))
        for phrase, length in found:
            spellings[fold(phrase)][phrase] += 1
            lengths[fold(phrase)] = length
    chosen = []
    for usages, own in zip(senses, counts, strict=True):
        fewest, scores = max(FEWEST_SENTENCES, LEAST_SHARE * len(set(usages))), {}
        for phrase, count in sorted(own.items()):
            precision = count / spellings[phrase].total()
            if count >= fewest and precision > 0.5:
                scores[phrase] = count * precision * (1 + LENGTH_BONUS * lengths[phrase])
        best = max(scores, key=scores.__getitem__, default=None)
        chosen.append(spellings[best].most_common(1)[0][0] if best else "")
    return chosen


def is_proper_name(usages: Sequence[Occurrence], language: str) -> bool:
    """Judged by capitals where they tell: inside a sentence that is no headline, and not in German."""
    if primary(language) in CAPITALISED_NOUNS:
        return False
    capitals = [
        text[start].isupper()
        for text, start, _ in set(usages)
        if any(map(str.isalpha, text[:start])) and not text.isupper()
    ]
    return len(capitals) >= FEWEST_SENTENCES and sum(capitals) >= NAME_SHARE * len(capitals)
