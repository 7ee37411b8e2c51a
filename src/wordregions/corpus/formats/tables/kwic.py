"""Concordances from other tools, whose rows have a left context, a keyword and a right context."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from wordregions.corpus.documents import Document
from wordregions.corpus.text.wrapping import UNSPACED

# The headings of Sketch Engine, AntConc, CQPweb, LancsBox, KonText and quanteda.
_HEADINGS = (
    re.compile(r"(context[ _]?)?(left|before|pre)([ _]?context)?"),
    re.compile(r"kwic|hit|node|key ?word|match|query[ _]item|search[ _]term|cent(re|er)|form"),
    re.compile(r"(context[ _]?)?(right|after|post)([ _]?context)?"),
)
_STRUCTURE = re.compile(r"</?(?:s|p|g|doc|coll)(?: [^<>]*)?/?>")


def kwic_columns(headings: Sequence[str]) -> list[int] | None:
    """The places of the left context, the keyword and the right context, if there are all three."""
    names = [heading.strip().casefold() for heading in headings]
    places = [next((n for n, name in enumerate(names) if part.fullmatch(name)), -1) for part in _HEADINGS]
    return None if -1 in places else places


def _space_between(before: str, after: str) -> str:
    is_unspaced = UNSPACED.match(before[-1:]) and UNSPACED.match(after)
    return " " * bool(before and after and not is_unspaced)


def kwic_document(number: int, parts: Sequence[str], metadata: Mapping[str, Any]) -> Document:
    left, keyword, right = (" ".join(_STRUCTURE.sub(" ", part).split()) for part in parts)
    left += _space_between(left, keyword or right)
    text = left + keyword + _space_between(keyword, right) + right
    return Document(number, text, metadata, keyword=(len(left), len(left) + len(keyword)))
