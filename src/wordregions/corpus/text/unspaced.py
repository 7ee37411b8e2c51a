"""Cut Japanese, Chinese and Thai into words. Each language has its library, which an extra installs.

A cutter takes a stretch of text without spaces, and gives pieces that spell it.
"""

import os
import shlex
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import Any

from wordregions.errors import InputError

# The fewest characters of each word of a compound. Shorter words turn up by chance inside others.
_CHINESE_PART, _THAI_PART = 2, 3
_THAI_COMPOUND = 7  # the fewest characters of a compound, for the same reason


@contextmanager
def _extra(name: str, language: str) -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        raise InputError(
            f'{language} needs a segmenter, the extra `{name}`: run pip install ".[{name}]" '
            "in the clone of wordregions"
        ) from error


def _compound(word: str, is_word: Callable[[str], bool], shortest: int) -> list[str]:
    """The dictionary's words that make up `word` exactly, or else `word` itself."""
    for cut in range(shortest, len(word) - shortest + 1):
        if is_word(word[:cut]) and all(map(is_word, rest := _compound(word[cut:], is_word, shortest))):
            return [word[:cut], *rest]
    return [word]


@cache
def mecab() -> Any:
    with _extra("ja", "Japanese"):
        import fugashi
        import unidic_lite
    return fugashi.GenericTagger(
        shlex.join(["-r", f"{unidic_lite.DICDIR}/mecabrc", "-d", unidic_lite.DICDIR])
    )


def japanese(stretch: str) -> list[str]:
    return [node.surface for node in mecab()(stretch)]


@cache
def _jieba() -> tuple[Any, Callable[[str], str]]:
    """Jieba, and what gives a character's Simplified form, in which its dictionary is written."""
    with _extra("zh", "Chinese"):
        import opencc
        import rjieba
    convert = opencc.OpenCC("t2s").convert
    return rjieba, cache(lambda character: (convert(character) or character)[0])


def chinese(stretch: str) -> list[str]:
    jieba, simplify = _jieba()
    pieces, start = [], 0
    # With `hmm`, Jieba joins unknown characters to words that a reader would tell apart.
    for word in jieba.cut("".join(map(simplify, stretch)), hmm=False):
        for part in _compound(word, jieba.has_word, _CHINESE_PART):
            pieces.append(stretch[start : start + len(part)])
            start += len(part)
    return pieces


@cache
def _newmm() -> tuple[Callable[[str], list[str]], Callable[[str], list[str]]]:
    """PyThaiNLP's dictionary segmenter, and what parts one of its compounds."""
    is_set = not {"PYTHAINLP_READ_ONLY", "PYTHAINLP_READ_MODE"}.isdisjoint(os.environ)
    if not is_set:
        os.environ["PYTHAINLP_READ_ONLY"] = "1"  # or the import makes a folder in the user's home
    try:
        with _extra("th", "Thai"):
            from pythainlp.corpus import thai_words
            from pythainlp.tokenize import newmm
    finally:
        if not is_set:
            del os.environ["PYTHAINLP_READ_ONLY"]
    is_word = thai_words().__contains__

    @lru_cache(2**16)
    def parts(word: str) -> list[str]:
        return _compound(word, is_word, _THAI_PART) if len(word) >= _THAI_COMPOUND else [word]

    return newmm.segment, parts


def thai(stretch: str) -> list[str]:
    segment, parts = _newmm()
    return [part for word in segment(stretch) for part in parts(word)]
