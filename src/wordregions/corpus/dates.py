"""Read dates as people write them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from functools import cache, lru_cache
from typing import Any, NamedTuple

YEARS = range(1000, 2101)  # a bare number outside these is not taken for a year
_LANGUAGES = "en de de_AT fr es it pt nl sv da nb fi pl cs sk sl hu ro ca el tr ru uk bg"  # of months' names
_LONGEST = 80  # characters

_CLOCK = re.compile(
    r"(?<=\d)t\d\d.*|\d{1,2}:\d\d(:\d\d([.,]\d+)?)?( ?[ap]\.?m\b\.?)?"
    r"( ?(z|utc|gmt|[a-z]{1,2}[sd]?t)\b)?( ?[+-]\d\d:?\d\d)?"
)
_ISO = re.compile(r"(-?\d{4})(?:-(\d\d)(?:-(\d\d))?)?")
_YEAR_FIRST = re.compile(r"(\d{4}) ?[-./年년] ?(\d{1,2})(?: ?[-./月월] ?(\d{1,2})[.日일]?|[月월])?")
_YEAR_LAST = re.compile(r"(?:(\d{1,2})[-./ ] ?)?(\d{1,2})[-./ ] ?(\d{4})")
_RUN_TOGETHER = re.compile(r"(\d{4})(\d\d)(\d\d)(?:\d{6})?")
_WITH_HOUR = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)\d\d(?:\d\d)?")  # as Unix time, it would be after 2030
_RUN_TOGETHER_YEAR_LAST = re.compile(r"^(\d\d)(\d\d)((?:1[5-9]|20)\d\d)$")
_UNIX = re.compile(r"-?\d{9,10}((?:\d{3}){0,3})(?:\.\d+)?")  # seconds, down to nanoseconds
_BEFORE_CHRIST = re.compile(r"(\d{1,4}) ?(?:bce?\b|b\. ?c\.|v\. ?chr|av\. ?j)")
_EARLY_YEAR = re.compile(r"(?:ca?|circa|ad|um|vers)\.? ?(\d{3})")
_NEVER_SET = "0001-01-01"  # what databases write for a missing date
_DAY_AMID_TEXT = re.compile(
    r"\b(?:\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4}|(?:\d\d?\w*\.? \w+\.?|[^\W\d]+\.? \d\d?\w*),? \d{4})\b"
)
_NUMBERED = re.compile(r"\b(?:no|nr|vol|issue|pp?)\.? ?\d+")
_ROUGH_YEAR = re.compile(
    r"\W*(?:(?:ca?|circa|about|around|um|vers)\.? ?)?(\d{4})(?:['’]?s|er|年| ?[-–/] ?\d{2,4})?\W*"
)
_ANY_YEAR = re.compile(r"(?<!\d)\d{4}(?!\d)")
_OPEN_ENDED = re.compile(
    r"\b(before|after|pre|post|since|until|vor|nach|seit|avant|après|antes|después)\b|[<>]"
)
_FILLERS = {"of", "the", "st", "nd", "rd", "th", "de", "del", "den", "le", "er", "c", "ca", "г", "года", "r"}
NO_CENTURY = re.compile(r"\d{1,2}[-./ ](\d{1,2}|[^\W\d_]{3,})[-./ ]\d\d(?!\d)")


class Date(NamedTuple):
    year: int
    month: int = 0  # where it is not known
    day: int = 0

    def __str__(self) -> str:
        return f"{self.year:04}" + "".join(f"-{part:02}" for part in self[1:] if part)

    @property
    def ordinal(self) -> int:
        """A year or a month stands for its first day."""
        return date(self.year, self.month or 1, self.day or 1).toordinal()


def _checked(year: str | int, month: str | int | None = 0, day: str | int | None = 0) -> Date | None:
    with suppress(ValueError):
        found = Date(int(year), int(month or 0), int(day or 0))
        return found if found.ordinal else None
    return None


@cache
def _calendar_words() -> tuple[dict[str, int], set[str]]:
    """The names of months, each with its number, and those of the days of the week."""
    from babel.dates import get_day_names, get_month_names

    months, weekdays = {"sept": 9, "mrz": 3, "maerz": 3}, set[str]()
    widths: Any = "wide", "abbreviated"
    contexts: Any = "format", "stand-alone"
    for language in _LANGUAGES.split():
        for width in widths:
            weekdays.update(
                name.lower().rstrip(".") for name in get_day_names(width, locale=language).values()
            )
            for context in contexts:
                for number, name in get_month_names(width, context, language).items():
                    months.setdefault(name.lower().rstrip("."), number)
    return months, weekdays


def _with_month_name(text: str) -> Date | None:
    """`4 March 1990`, `Mar. 4th, 1990`, `Sun Mar 04 1990` or `März 1990`."""
    numbers, words = re.findall(r"\d+", text), re.findall(r"[^\W\d_]+", text)
    years, days = [each for each in numbers if len(each) == 4], [each for each in numbers if len(each) != 4]
    if not words or len(years) != 1 or len(days) > 1:
        return None
    months, weekdays = _calendar_words()
    named = [word for word in words if word in months]  # `mar` is Tuesday too, which comes first
    if not named or any(word not in _FILLERS and word not in weekdays for word in set(words) - {named[-1]}):
        return None
    return _checked(years[0], months[named[-1]], *days)


def _in_figures(text: str, day_first: bool) -> Date | None:
    if match := _YEAR_FIRST.fullmatch(text) or _RUN_TOGETHER.fullmatch(text):
        return _checked(*match.groups())
    if not (match := _YEAR_LAST.fullmatch(text)):
        return None
    first, second, year = match.groups()
    return _checked(year, second, first) if day_first or not first else _checked(year, first, second)


def _only_if_expected(text: str, day_first: bool) -> Date | None:
    """What is a date only in a field of dates: Unix time, 199003, and any text with a day or a year in it."""
    if (with_hour := _WITH_HOUR.fullmatch(text)) and (found := _checked(*with_hour.groups())):
        return found
    if unix := _UNIX.fullmatch(text):
        moment = datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=float(text) / 10 ** len(unix[1]))
        return Date(moment.year, moment.month, moment.day)
    if re.fullmatch(r"\d{6}", text):
        return _checked(text[:4], text[4:])
    if _OPEN_ENDED.search(text):
        return None
    days = [day for each in _DAY_AMID_TEXT.findall(text) if (day := _exact(each, day_first))]
    years = [Date(year) for year in map(int, _ANY_YEAR.findall(_NUMBERED.sub("", text))) if year in YEARS]
    return min(days or years, default=None)


def _ancient_year(text: str) -> Date | None:
    """`1200 BC` or `c. 890`."""
    if before_christ := _BEFORE_CHRIST.search(text):
        return Date(-int(before_christ[1]))
    return Date(int(early[1])) if (early := _EARLY_YEAR.fullmatch(text)) else None


def _exact(text: str, day_first: bool) -> Date | None:
    return _in_figures(text, day_first) or _in_figures(text, not day_first) or _with_month_name(text)


def _prepared(written: str) -> str:
    text = " ".join(_CLOCK.sub(" ", written[:_LONGEST].lower()).split()).strip(" ,")
    return _RUN_TOGETHER_YEAR_LAST.sub(r"\1/\2/\3", text)


@lru_cache(2**16)
def read_date(written: str, day_first: bool = True, is_expected: bool = False) -> Date | None:
    """`day_first` settles 03/02/2000. `is_expected` says that the text stands where a date belongs."""
    text = _prepared(written)
    if text == _NEVER_SET:
        return None
    if is_expected and (ancient := _ancient_year(text)):
        return None if _OPEN_ENDED.search(text) else ancient
    if (iso := _ISO.fullmatch(text)) and (is_expected or iso[3]) and int(iso[1]) < YEARS.start:
        return Date(int(iso[1])) if int(iso[1]) < 0 else _checked(*iso.groups())
    found = _exact(text, day_first)
    if not found and (rough := _ROUGH_YEAR.fullmatch(text)) and not _OPEN_ENDED.search(text):
        found = Date(int(rough[1]))
    if not found and is_expected:
        found = _only_if_expected(text, day_first)
    return found if found and found.year in YEARS else None


def day_orders(values: Iterable[str]) -> list[bool]:
    """The values of `day_first` that a whole column allows: both, unless some date fits only one."""
    needed, is_dotted = set[bool](), True
    for text in map(_prepared, values):
        if (match := _YEAR_LAST.fullmatch(text)) and match[1]:
            fitting = [day_first for day_first in (True, False) if _in_figures(text, day_first)]
            needed.update(fitting if len(fitting) == 1 else ())
            is_dotted &= "." in text
    if len(needed) == 1:
        return list(needed)
    return [True] if is_dotted and not needed else [True, False]  # nobody writes the month first with dots


# The words by which a field's name says that it holds dates, whether of the text or of something else.
_DATE_WORDS = re.compile(
    r"\w*(year|jahr|jaar|datum)|(pub|publish|publication|birth)?date|yr|année|annee|año|anno|ano|år|rok|год|"
    r"vuosi|年|datetime|fecha|dato|дата|日付|日期|when|created|published|written|issued|timestamp|decade|period"
)
_TIME_WORDS = re.compile(r"time|utc|epoch|month|day|posted|zeit")  # such a field may also hold a count


def words_of(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())


@lru_cache(2**16)
def is_named_as_date(name: str) -> bool:
    return any(map(_DATE_WORDS.fullmatch, words_of(name)))


def expects_dates(name: str, value: str) -> bool:
    """Whether a field's name lets this value be read as a date that it would not be elsewhere."""
    is_unix_time = bool(_UNIX.fullmatch(value)) and any(map(_TIME_WORDS.fullmatch, words_of(name)))
    return is_named_as_date(name) or is_unix_time
