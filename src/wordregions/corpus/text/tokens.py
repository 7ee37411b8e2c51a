"""The tokens of a language that puts spaces between its words."""

import re
from collections.abc import Iterable

import regex

from wordregions.spelling import GAPS, JOINERS

_LETTER = r"[[\p{L}\p{Nd}\p{Nl}]--\u02bc]"  # a footnote's raised number and the apostrophe ʼ are none
WORD_CHARACTER = rf"[{_LETTER}\p{{M}}]"
_WORD = rf"{_LETTER}{WORD_CHARACTER}*+(?:[{JOINERS}]++{WORD_CHARACTER}++)*+"
_NEGATION = r"(?<=[nN])['’ʼ][tT]\b"
# A run of letters and digits, or one other visible character. "n't" stays on its verb: "won't" is not "won".
TOKEN = regex.compile(rf"{_WORD}(?:{_NEGATION})?|[^\s{GAPS}{JOINERS}\p{{Variation_Selector}}]", regex.V1)
_ASCII_TOKEN = re.compile(r"[A-Za-z0-9]+(?:(?<=[nN])'[tT]\b)?|[!-~]")


def token_pattern(text: str) -> "re.Pattern[str]":
    """`TOKEN`, or for ASCII text an equal pattern that is three times as fast."""
    return _ASCII_TOKEN if text.isascii() else TOKEN


def starts_of(text: str, forms: Iterable[str]) -> list[int]:
    """Where the first tokens of `text` start. With `findall`, this is quicker than `finditer`."""
    starts, end = [], 0
    for form in forms:
        starts.append(start := text.find(form, end))
        end = start + len(form)
    return starts
