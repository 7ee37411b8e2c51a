"""Read numbers with a decimal point or a decimal comma."""

import re
from collections.abc import Sequence
from math import isfinite, nan

_WITH_POINT = re.compile(
    r"[-+]?((\d{1,15}|[1-9]\d{0,2}(,\d{3}){1,4})(\.\d*)?|\.\d+)([eE][-+]?\d{1,2})?", re.ASCII
)
_SWAPPED = str.maketrans(",.", ".,")


def _read(text: str, mark: str) -> float:
    """`mark` is the decimal one. The other may group thousands."""
    text = text if mark == "." else text.translate(_SWAPPED)
    return float(text.replace(",", "")) if _WITH_POINT.fullmatch(text) else nan


def as_number(text: str) -> float:
    """NaN for other text."""
    return value if isfinite(value := _read(text, ".")) else _read(text, ",")


def number_readings(values: Sequence[str]) -> list[list[float]]:
    """A column's numbers, by the decimal mark that fits most of them. If both do, as for 1,234, each way."""
    if not any("," in value for value in values):
        return [[_read(value, ".") for value in values]]
    readings = [[_read(value, mark) for value in values] for mark in ".,"]
    counts = [sum(map(isfinite, reading)) for reading in readings]
    return [reading for reading, count in zip(readings, counts, strict=True) if count == max(counts)]
