"""Inflections that are words of their own, such as *securities*. Their headword cannot stand in for them.

experiment/training/own_forms.py makes a language's list. Each line is a form, a space and its headword.
"""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from wordregions.queries import base_form
from wordregions.spelling import fold

SHIPPED = Path(__file__).parent


def entry(form: str, headword: str) -> str:
    return f"{fold(form)} {fold(headword)}"


@cache
def shipped_forms(language: str) -> frozenset[str]:
    path = SHIPPED / f"{language}.txt"
    return frozenset(path.read_text(encoding="utf-8").splitlines() if path.exists() else ())


def forms_of(words: Iterable[str], entries: frozenset[str]) -> frozenset[str]:
    """Those of the `entries` that are about these words of a model."""
    if not entries:
        return entries
    headwords = {fold(base_form(word)) for word in words}
    return frozenset(each for each in entries if each.partition(" ")[2] in headwords)
