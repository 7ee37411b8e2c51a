"""Every reader gives rows, each with a sense or an example. Here they are gathered into senses."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from wordregions.errors import InputError
from wordregions.inventory.listed import Example, Listed
from wordregions.queries import Query
from wordregions.spelling import headword


class Row(NamedTuple):
    place: str  # for a message
    word: str
    key: str
    definition: str = ""
    pos: str = ""
    label: str = ""
    parent: str = ""
    examples: tuple[Example, ...] = ()
    synonyms: tuple[str, ...] = ()
    homograph: str = ""  # tells apart two entries for one word, which may use the same keys


def _joined(sense: Row, row: Row) -> Row:
    values: dict = {"examples": tuple(dict.fromkeys([*sense.examples, *row.examples]))}
    values["synonyms"] = sense.synonyms or row.synonyms
    for name in ("definition", "pos", "label", "parent"):
        old, new = getattr(sense, name), getattr(row, name)
        if old and new and old.casefold() != new.casefold():
            raise InputError(
                f"{row.place}: the sense {row.key!r} of {row.word!r} has another {name} in {sense.place}; "
                "give each sense a key of its own"
            )
        values[name] = old or new
    return sense._replace(**values)


def _is_same_sense(sense: Row, row: Row) -> bool:
    has_other_pos = bool(sense.pos and row.pos) and sense.pos.casefold() != row.pos.casefold()
    return (sense.key.casefold(), sense.homograph) == (
        row.key.casefold(),
        row.homograph,
    ) and not has_other_pos


def _with_distinct_keys(senses: list[Row]) -> list[Row]:
    """Where the noun and the verb each have a sense 1, these become `noun 1` and `verb 1`."""
    uses = Counter(each.key.casefold() for each in senses)
    uses_in_pos = Counter((each.key.casefold(), each.pos) for each in senses)

    def distinct(key: str, sense: Row) -> str:
        if uses[key.casefold()] < 2:
            return key
        has_own_pos = sense.pos and uses_in_pos[key.casefold(), sense.pos] < 2
        return f"{sense.pos if has_own_pos else sense.homograph} {key}".strip()

    return [
        each._replace(key=distinct(each.key, each), parent=distinct(each.parent, each)) for each in senses
    ]


def _as_listed(senses: list[Row]) -> list[Listed]:
    keys = {each.key.casefold(): each.key for each in senses}
    parents = {each.key.casefold(): each.parent.casefold() for each in senses}
    listed = []
    for sense in senses:
        if sense.parent and sense.parent.casefold() not in keys:
            raise InputError(f"{sense.place}: the parent {sense.parent!r} is no sense of {sense.word!r}")
        above = [sense.key.casefold()]
        while parent := parents.get(above[-1]):
            if parent in above:
                raise InputError(f"{sense.place}: the parents of {sense.key!r} go round in a circle")
            above.append(parent)
        listed.append(replace(Listed(*sense[1:-1]), parent=keys.get(sense.parent.casefold(), "")))
    return listed


def gather(rows: Iterable[Row]) -> dict[str, list[Listed]]:
    """The senses of each folded headword, in the order of their first rows."""
    by_word = defaultdict[str, list[Row]](list)
    for row in rows:
        word, tag = Query.parse(row.word)
        row = row._replace(word=word[0], pos=row.pos or tag)
        senses = by_word[headword(row.word)]
        if same := [place for place, sense in enumerate(senses) if _is_same_sense(sense, row)]:
            senses[same[-1]] = _joined(senses[same[-1]], row)
        else:
            senses.append(row)
    return {word: _as_listed(_with_distinct_keys(senses)) for word, senses in by_word.items()}
