"""Tell which of a document's fields dates its text, and give the document its `year`."""

import re
from collections.abc import Mapping
from datetime import date, timedelta
from functools import lru_cache
from typing import Any, NamedTuple

from wordregions.corpus.dates import YEARS, expects_dates, is_named_as_date, read_date, words_of

# A field dates the text only if its whole name is made of the words below. Any other word may say that it
# dates something else, such as a birth or a download. These say what it holds, the surest first.
_KINDS = {
    "year": "year|yr|jahr|année|annee|año|anno|ano|år|jaar|rok|год|vuosi|年",
    "date": "date|datum|fecha|dato|дата|日付|日期|when",
    "event": "created|published|written|issued",
    "moment": "timestamp|time|utc|epoch|day|zeit|tag|data|sent|posted|recorded|column",
    "period": "decade|period",
}
_OF_THE_TEXT = (
    "pub|publ|publish|publication|publicación|publicacion|publicatie|pubblicazione|публикации|издания|wydania|"
    "erscheinungs|veröffentlichungs|publikations|entstehungs|druck|utgivnings|parution|出版|発行|发布|"
    "create|creation|composition|writing|issue|release|print|first|erst|orig|original|start|from|"
    "text|doc|document|newdoc|file|meta|metadata|source|article|book|letter|post|comment|tweet|message|review|"
    "speech|session|sitting|meeting|debate|interview|recording|broadcast|"
    "of|de|di|at|on|in|iso|unix|ms|dc"
)
_ACCEPTED_NAME = re.compile(f"(?:{'|'.join([*_KINDS.values(), _OF_THE_TEXT])})+")
_LONGEST_NAME = 40  # letters
_EXCEL_DAYS, _EXCEL_START = range(10_000, 55_000), date(1899, 12, 30)  # from 1927 to 2050
_YEARS_AS_TIME = range(1500, YEARS.stop)  # in a field `time`, a smaller number is more likely the hour
_CODES = range(-1, 14)  # in a field `year`, these mean "unknown" or a year at school


class Dating(NamedTuple):
    field: str
    year: int | None  # None if the field has a date's name, but gives the text no year
    written: str = ""


@lru_cache(2**16)
def _is_accepted(name: str) -> bool:
    letters = "".join(words_of(name))
    return len(letters) <= _LONGEST_NAME and bool(_ACCEPTED_NAME.fullmatch(letters))


def _kind_of(name: str) -> str | None:
    """A word that says what the field holds stands alone or ends a compound, as in `publishdate`."""
    words = " ".join(words_of(name))
    return next((kind for kind, each in _KINDS.items() if re.search(rf"({each})(time|at)?\b", words)), None)


@lru_cache(64)
def _candidates(names: tuple[str, ...]) -> list[tuple[str, str]]:
    """The names that may date the text, each with its kind. The surest comes first, and then the simplest."""
    kinds = {name: kind for name in names if _is_accepted(name) and (kind := _kind_of(name))}
    ordered = sorted(kinds, key=lambda name: (list(_KINDS).index(kinds[name]), len(words_of(name)), name))
    return [(name, kinds[name]) for name in ordered]


def _as_text(value: object) -> str:
    text = "" if isinstance(value, dict | list | bool | None) else str(value)
    return text.strip().removesuffix(".0")


def _number(text: str) -> int | None:
    return int(text) if re.fullmatch(r"-?\d{1,5}", text) else None


def _year_of_moment(name: str, text: str) -> int | None:
    """Such a field may also count seconds, so it needs a whole date."""
    if name.lower() == "time" and (number := _number(text)) and number in _YEARS_AS_TIME:
        return number
    is_expected = expects_dates(name, text)
    found = read_date(text, is_expected=is_expected) if is_expected or not text.isdigit() else None
    return found.year if found and found.day else None


def _year_in(name: str, kind: str, text: str) -> int | None:
    if kind == "moment":
        return _year_of_moment(name, text)
    number = _number(text)
    if number and kind == "date" and number in _EXCEL_DAYS:
        return (_EXCEL_START + timedelta(days=number)).year
    if number is not None and name.lower() == "year":
        return number if abs(number) < YEARS.stop and number not in _CODES else None
    found = read_date(text, is_expected=True)
    return found.year if found else None


def _flattened(fields: Mapping[str, Any]) -> dict[str, Any]:
    """With the `date` of {"meta": {"date": …}} as `meta.date`."""
    objects = (name for name, value in fields.items() if isinstance(value, dict) and _is_accepted(name))
    return {f"{name}.{key}": value for name in objects for key, value in fields[name].items()} | dict(fields)


@lru_cache(64)
def _other_dates(names: tuple[str, ...]) -> list[str]:
    return [name for name in names if is_named_as_date(name) and not _is_accepted(name)]


def dating_of(fields: Mapping[str, Any]) -> Dating | None:
    """The field that dates a document, or failing that one that its user may have expected to."""
    fields, unread = _flattened(fields), []
    for name, kind in _candidates(tuple(fields)):
        if text := _as_text(fields[name]):
            if (year := _year_in(name, kind, text)) is not None:
                return Dating(name, year, text)
            if kind not in ("moment", "period"):
                unread.append(name)
    unread += [name for name in _other_dates(tuple(fields)) if _as_text(fields[name])]
    return Dating(unread[0], None, _as_text(fields[unread[0]])) if unread else None


def with_year(
    fields: Mapping[str, Any], added: Mapping[str, Any] = {}
) -> tuple[Mapping[str, Any], Dating | None]:
    """The fields with a `year`, and where it comes from. What the user has `added` dates a document first,
    unless it has a year of its own.

    What stood in the place of the year, such as `c. 1850` or 9999, stays in `year_as_written`.
    """
    names = [name for name in fields if name.lower() == "year"]
    own = min(names, key=lambda name: fields[name] is None, default="year")
    written = _as_text(fields.get(own))
    if written and (year := _year_in(own, "year", written)) is not None:
        dating: Dating | None = Dating(own, year, written)
    else:
        of_added = dating_of(added) if added else None
        dating = of_added if of_added and of_added.year is not None else dating_of(fields) or of_added
    year = dating.year if dating else None
    if year == _number(written):  # it is right as it stands, or it is text that nothing replaces
        return fields, dating
    return {**fields, own: year, **({"year_as_written": fields[own]} if written else {})}, dating
