"""Word identity: when two spellings are one word."""

import unicodedata
from itertools import takewhile


def fold(word: str) -> str:
    """The form under which a word is stored: case-folded, NFC, single spaces."""
    return unicodedata.normalize("NFC", " ".join(word.split()).casefold())


def headword(entry: str) -> str:
    """The stored form of an entry in a benchmark or word list, where `_` joins a phrase."""
    return fold(entry.replace("_", " "))


def shared_start(first: str, second: str) -> int:
    """How many leading characters two words have in common."""
    return sum(takewhile(bool, map(str.__eq__, first, second)))


def same_stem(first: str, second: str) -> bool:
    """Whether they agree up to the last letter of the shorter one: bat and bats, city and cities."""
    shorter = min(len(first), len(second))
    return shared_start(first, second) >= (shorter if shorter < 4 else shorter - 1)
