"""A language's function words: those of a published stop list, with corrections.

The lists were made for search engines, and hold common nouns, verbs and adjectives as well.
function_words.yaml names those, and the function words that the lists lack.
"""

import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import product
from pathlib import Path

import regex
import stopwordsiso
import yaml

from wordregions.corpus.text.languages import primary
from wordregions.spelling import fold

_SAME_LIST = {"nb": "no", "nn": "no", "yue": "zh", "bs": "hr"}
_HIRAGANA = ["", *map(chr, range(ord("ぁ"), ord("ゖ") + 1))]


@cache
def corrections() -> dict[str, dict[str, str]]:
    return yaml.load(Path(__file__).with_suffix(".yaml").read_bytes(), yaml.BaseLoader)


def _published(code: str) -> set[str]:
    if code != "en":
        return stopwordsiso.stopwords(code)
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS  # Stopwords ISO's has hundreds of nouns

    return set(ENGLISH_STOP_WORDS)


def _spellings(entry: str, code: str) -> Iterator[str]:
    """The stored forms under which a list's entry may stand in a text."""
    yield (word := fold(entry))
    if code == "el":  # the list has few accents, and the sign for an increment in place of delta
        yield (word := word.replace("∆", "δ"))
        for vowel in regex.finditer("[αεηιουω]", word):
            yield unicodedata.normalize("NFC", f"{word[: vowel.end()]}\u0301{word[vowel.end() :]}")
    elif code == "ro":  # the list has cedillas in place of commas
        yield word.translate(str.maketrans("şţ", "șț"))
    elif code == "th":  # the list spells one vowel as two signs
        yield word.replace("\u0e4d\u0e32", "\u0e33")


def stop_words(language: str) -> set[str]:
    """In the form under which words are stored. Empty for a language without a list."""
    code = _SAME_LIST.get(primary(language), primary(language))
    content, function = (corrections().get(code, {}).get(key, "").split() for key in ("content", "function"))
    if code == "ja":  # one or two hiragana are a particle, an ending or a light verb, with few exceptions
        function += map("".join, product(_HIRAGANA[1:], _HIRAGANA))
    entries = (_published(code) - set(content)) | set(function)
    return {word for entry in entries for word in _spellings(entry, code)}
