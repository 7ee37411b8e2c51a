"""The phrase in which a sense typically stands, and whether it is a proper name."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import product, takewhile

from wordregions.corpus.text.segmenters import CAPITALISED_NOUNS, primary, token_spans
from wordregions.spelling import fold, same_stem
from wordregions.usages import Occurrence

REACH = 3  # the most words beside the usage's own; one more is read, to tell whether a phrase goes on
FEWEST_SENTENCES = 2
LEAST_SHARE = 0.04  # of the sense's sentences on top of those, for each word
LEAST_NAME_SHARE = 0.15  # the same for a name, which stands for itself: "Spring Break" is not the season
WHOLE_SHARE = 0.8  # of a phrase's sentences in which it goes on in one way, if it is a fragment
LENGTH_BONUS = 0.2  # for each word, so that "Secretary of State" beats a part that is hardly commoner
NAME_SHARE = 0.75  # of a sense's usages inside a sentence that are capitalised, if it is a name
_WINDOW = 80  # characters that are searched on each side

_folded = lru_cache(2**16)(fold)  # the same words and phrases come again and again


def _edges(side: str, spans: Sequence[tuple[int, int]], word: str, stop: Collection[str]) -> list[int]:
    """Which of the `spans`, outward from the word and up to any punctuation, can be a phrase's outer word."""
    tokens = takewhile(lambda token: token.isalpha() or token == "-", (_folded(side[a:b]) for a, b in spans))
    return [
        place
        for place, token in enumerate(tokens)
        if len(token) > 1 and token not in stop and not same_stem(token, word)
    ]


def _phrases(usage: Occurrence, word: str, language: str, stop: Collection[str]) -> Iterator[tuple[str, int]]:
    """The runs of words around the usage that start and end with it or a content word, and their lengths."""
    before, form, after = usage.parts(_WINDOW)
    left, right = token_spans(before, language)[::-1][: REACH + 1], token_spans(after, language)[: REACH + 1]
    starts = [(before[left[place][0] :], place + 1) for place in _edges(before, left, word, stop)]
    ends = [(after[: right[place][1]], place + 1) for place in _edges(after, right, word, stop)]
    for (start, first), (end, last) in product([("", 0), *starts], [("", 0), *ends]):
        if 0 < first + last <= REACH + 1:
            yield " ".join((start + form + end).split()), first + last


def common_pairs(
    word: str, usages: Sequence[Occurrence], language: str, stop: Collection[str], fewest: float
) -> list[list[int]]:
    """For each phrase of two words that stands in so many sentences, its usages' places. Commonest first."""
    places = defaultdict[str, list[int]](list)
    for place, usage in enumerate(usages):
        for phrase in {fold(each) for each, length in _phrases(usage, word, language, stop) if length == 1}:
            places[phrase].append(place)
    common = [own for _, own in sorted(places.items()) if len({usages[place] for place in own}) >= fewest]
    return sorted(common, key=len, reverse=True)


def _is_fragment(phrase: str, counts: Counter[str]) -> bool:
    """Whether it mostly stands inside one longer phrase, as "village in the administrative" does."""
    others = (other for other, count in counts.items() if count >= WHOLE_SHARE * counts[phrase])
    return any(other != phrase and phrase in other for other in others)


def _fewest(spelling: str, length: int, sentences: int, language: str) -> int:
    """In how many of a sense's sentences a phrase must stand."""
    is_name = spelling[1:] != spelling[1:].lower() and primary(language) not in CAPITALISED_NOUNS
    return FEWEST_SENTENCES + int(sentences * (LEAST_NAME_SHARE if is_name else LEAST_SHARE * length))


def typical_phrases(
    word: str, senses: Sequence[Sequence[Occurrence]], language: str, stop: Collection[str]
) -> list[str]:
    """For each sense, the phrase that is common in it and rare in the others, as it is mostly written.

    It is "" if no phrase recurs often enough. Copies of a sentence count once.
    """
    counts: list[Counter[str]] = []
    spellings, lengths = defaultdict[str, Counter[str]](Counter), {}
    for usages in senses:
        found = [each for usage in sorted(set(usages)) for each in _phrases(usage, word, language, stop)]
        counts.append(Counter())
        for (phrase, length), count in Counter(found).items():
            folded = _folded(phrase)
            counts[-1][folded] += count
            spellings[folded][phrase] += count
            lengths[folded] = length
    chosen = []
    for usages, own in zip(senses, counts, strict=True):
        sentences, scores = len(set(usages)), {}
        for phrase, count in sorted(own.items()):
            if count < FEWEST_SENTENCES or lengths[phrase] > REACH:
                continue
            [(spelling, _)], precision = spellings[phrase].most_common(1), count / spellings[phrase].total()
            if count >= _fewest(spelling, lengths[phrase], sentences, language) and precision > 0.5:
                scores[spelling] = count * precision * (1 + LENGTH_BONUS * lengths[phrase])
        ranked = sorted(scores, key=scores.__getitem__, reverse=True)
        chosen.append(next((each for each in ranked if not _is_fragment(fold(each), own)), ""))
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
