"""Cut text into tokens: at spaces and punctuation, or, for a language without spaces, with a segmenter."""

import shlex
from collections.abc import Callable
from functools import cache
from typing import Any

import regex

from wordregions.errors import InputError

Spans = list[tuple[int, int]]

CAPITALISED_NOUNS = ("de", "lb")  # in other languages, a word that is mostly capitalised is a name
# A run of letters and digits, or one other character. "n't" stays on its verb: "won't" is not "won".
TOKEN = regex.compile(r"[\p{L}\p{M}\p{N}]+(?:(?<=[nN])['’][tT]\b)?|\S")
_STRETCH = regex.compile(r"[^\s\0\ud800-\udfff]{1,4000}")  # MeCab stops at a zero, and fails on long input


def primary(language: str) -> str:
    """`pt` for `pt-BR`."""
    return regex.split("[-_]", language)[0].lower()


@cache
def _mecab() -> Any:
    try:
        import fugashi
        import unidic_lite
    except ImportError as error:
        raise InputError(
            "Japanese needs a segmenter: install wordregions with its extra `ja`, "
            "or run pip install fugashi unidic-lite"
        ) from error
    return fugashi.GenericTagger(
        shlex.join(["-r", f"{unidic_lite.DICDIR}/mecabrc", "-d", unidic_lite.DICDIR])
    )


def _japanese(text: str) -> Spans:
    spans, tagger = [], _mecab()
    for stretch in _STRETCH.finditer(text):
        end = stretch.start()
        for node in tagger(stretch[0]):
            start = text.index(node.surface, end)
            end = start + len(node.surface)
            spans.append((start, end))
    return spans


SEGMENTERS: dict[str, Callable[[str], Spans]] = {"ja": _japanese}


@cache
def segmenter(language: str) -> Callable[[str], Spans] | None:
    """None for a language whose words are separated by spaces."""
    return SEGMENTERS.get(primary(language))


def check_language(language: str) -> str:
    """The code without its region. A missing segmenter shows here, before any work."""
    if not regex.fullmatch(r"[a-z]{2,3}", code := primary(str(language))):
        raise InputError(f"corpus.language: expected a code such as en, fr or ja, not {language!r}")
    tokens("a", code)
    return code


def token_spans(text: str, language: str = "en") -> Spans:
    segment = segmenter(language)
    return segment(text) if segment else [token.span() for token in TOKEN.finditer(text)]


def tokens(text: str, language: str = "en") -> list[str]:
    segment = segmenter(language)
    return [text[start:end] for start, end in segment(text)] if segment else TOKEN.findall(text)
