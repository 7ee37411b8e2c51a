"""Turn what a dictionary says of a sense into lines that an encoder can read."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from wordregions.corpus.search.words import Matcher
from wordregions.corpus.text.segmenters import token_spans
from wordregions.errors import InputError
from wordregions.inventory.listed import Example, Listed, universal_tag
from wordregions.queries import Matching
from wordregions.spelling import fold, shared_start
from wordregions.usages import Occurrence

_STEM, _ENDING = 4, 2  # letters that a form shares with its headword at least, and may lack of it at most


@lru_cache(64)
def _matcher(words: tuple[str, ...], language: str, lemmas: bool) -> Matcher:
    return Matcher(words, language, Matching(lemmas))


def _spans(text: str, sense: Listed, language: str) -> Iterator[tuple[int, int]]:
    """The surest first: the word or a synonym, as written or inflected, then a token with the word's stem."""
    for words in filter(None, [(sense.word,), sense.synonyms]):
        for lemmas in (False, True):
            with suppress(InputError):  # no lemmatiser knows the language
                yield from ((start, end) for _, start, end in _matcher(words, language, lemmas).find(text))
    word = fold(sense.word, language)
    for start, end in token_spans(text, language):
        if shared_start(fold(text[start:end], language), word) >= max(_STEM, len(word) - _ENDING):
            yield start, end


def located(example: Example, sense: Listed, language: str) -> Occurrence | None:
    """None if the headword is not in it. A tilde stands for the headword, as in print."""
    text, start, end = example
    if start is not None and end is not None:
        return Occurrence(text, start, end)
    if span := next(_spans(text, sense, language), None):
        return Occurrence(text, *span)
    if (start := text.find("~")) >= 0:
        return Occurrence(text.replace("~", sense.word), start, start + len(sense.word))
    return None


def example_line(example: Occurrence, sense: Listed, language: str) -> Occurrence:
    """An English verb at the start of a phrase gets *to*, or *plant fish* would be read as two nouns."""
    text, start, end = example
    is_bare = start == 0 and text[:end] in (sense.word, *sense.synonyms)
    if is_bare and language == "en" and universal_tag(sense.pos) == "VERB":
        return Occurrence(f"to {text}", len("to "), len("to ") + end)
    return example


def defining_line(sense: Listed, language: str) -> Occurrence:
    """In English a sentence, which tells a noun from a verb. Elsewhere it is as the adapter learnt them."""
    words, tag = ", ".join([sense.word, *sense.synonyms]), universal_tag(sense.pos)
    if language != "en":
        return Occurrence(f"{words}: {sense.definition}", 0, len(sense.word))
    before = {"NOUN": "the ", "VERB": "to "}.get(tag, "")
    definition = "to " + sense.definition.removeprefix("to ") if tag == "VERB" else sense.definition
    text = f"{before}{words}, that is, {definition.removesuffix('.')}."
    return Occurrence(text, len(before), len(before) + len(sense.word))
