"""Inflections that are words of their own, such as *securities*. Their headword cannot stand in for them.

Each line of a list is a form, a space and its headword. experiment/training/own_forms.py makes en.txt.
en-plurals.txt is model-labelled: plurals that it misses, as they are also often ordinary ones.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from wordregions.queries import base_form
from wordregions.spelling import fold
from wordregions.usages import Usages

SHIPPED = Path(__file__).parent
OwnForms = Mapping[str, Sequence[str]]  # by the word as it is stored, in small letters


@cache
def _listed(language: str) -> frozenset[str]:
    lists = (path for path in SHIPPED.glob("*.txt") if path.stem.partition("-")[0] == language)
    return frozenset(line for path in lists for line in path.read_text(encoding="utf-8").splitlines())


def is_listed(form: str, word: str, language: str) -> bool:
    return f"{fold(form)} {fold(base_form(word))}" in _listed(language)


def own_forms_in(usages: Usages, language: str) -> OwnForms:
    """The listed forms that the usages have."""
    found: dict[str, set[str]] = {}
    for pair in usages.table.group_by(["word", "form"]).aggregate([]).to_pylist():
        if is_listed(pair["form"], pair["word"], language):
            found.setdefault(pair["word"], set()).add(fold(pair["form"]))
    return {word: sorted(found[word]) for word in sorted(found)}
