"""The intervals of Praat's TextGrid files, in the long or the short text form."""

import re
from collections.abc import Iterator

from wordregions.corpus.formats.source import Source
from wordregions.errors import InputError

# To Praat, a file is its quoted texts and free-standing numbers. Names such as `xmin =` are only comments.
_VALUE = re.compile(r'"((?:[^"]++|"")*+)"|(?<![^\s=])([-+]?\.?\d[\d.]*(?:[eE][-+]?\d+)?)(?!\S)|!.*')

Interval = tuple[float, float, str]


def _values(text: str) -> Iterator[str]:
    return (match[match.lastindex].replace('""', '"') for match in _VALUE.finditer(text) if match.lastindex)


def interval_tiers(source: Source) -> list[tuple[str, list[Interval]]]:
    """Each tier's name and intervals. Tiers of points are left out."""
    values, tiers = _values(source.text()), []

    def take(count: int) -> list[str]:
        return [next(values) for _ in range(count)]

    try:
        _file_type, _object_class, _start, _end, tier_count = take(5)
        for _ in range(int(tier_count)):
            kind, name, _start, _end, size = take(5)
            entries = [take(3 if kind == "IntervalTier" else 2) for _ in range(int(size))]
            if kind == "IntervalTier":
                tiers.append((name, [(float(start), float(end), label) for start, end, label in entries]))
            else:
                source.tally.skip("tiers of annotation", f"{source.path.name}: {name}")
    except (StopIteration, ValueError) as error:
        raise InputError(f"{source.path} is no TextGrid in text form, or is cut short") from error
    if next(values, None) is not None:
        raise InputError(f"{source.path} has more tiers or intervals than it states")
    return tiers
