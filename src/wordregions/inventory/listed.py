"""One sense as a dictionary lists it."""

from dataclasses import dataclass, fields, replace
from textwrap import shorten
from typing import Any, NamedTuple

import regex

_NAME_LENGTH = 60
_IN_WORDS = regex.compile(r"(?![ivxIVX]+$)(?:\p{L}{3}|\p{Han})[\p{L}\p{M} ,_'’/()-]*")  # not 2b or iii
_TAGS = {
    "NOUN": "n noun nn substantiv subst substantive nom sustantivo",
    "VERB": "v verb vb vt vi verbe verbo",
    "ADJ": "a adj adjective jj adjektiv adjectif adjetivo",
    "ADV": "r adv adverb rb adverbe adverbio",
}


class Example(NamedTuple):
    """Without a span, the headword has yet to be found in it."""

    text: str
    start: int | None = None
    end: int | None = None


@dataclass(frozen=True)
class Listed:
    word: str
    key: str  # the user's own; no other sense of the word has it
    definition: str = ""
    pos: str = ""
    label: str = ""
    parent: str = ""  # the key of the sense of which it is a subsense
    examples: tuple[Example, ...] = ()
    synonyms: tuple[str, ...] = ()

    def record(self) -> dict[str, Any]:
        return vars(self) | {"examples": [each._asdict() for each in self.examples]}

    @classmethod
    def of_record(cls, record: dict[str, Any]) -> "Listed":
        values = {each.name: record[each.name] for each in fields(cls)}
        examples = tuple(Example(**each) for each in record["examples"])
        return replace(cls(**values), examples=examples, synonyms=tuple(record["synonyms"]))


def universal_tag(pos: str) -> str:
    """For a part of speech as dictionaries write it. Empty if it is none of the four main ones."""
    first = regex.split(r"\W", pos.lower())[0]
    return next((tag for tag, spellings in _TAGS.items() if first in spellings.split()), "")


def name_for(key: str, definition: str) -> str:
    """A key that is in words serves as the sense's name. Otherwise the start of its definition does."""
    if _IN_WORDS.fullmatch(key) or not definition:
        return key
    short = shorten(definition.partition(";")[0] or definition, _NAME_LENGTH, placeholder="…")
    return short if short != "…" else definition[: _NAME_LENGTH - 1] + "…"
