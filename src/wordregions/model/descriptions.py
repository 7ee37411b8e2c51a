"""What is written about a word's senses: by the inventory at first, and then by the user."""

from collections.abc import Mapping, Sequence
from typing import Any

from wordregions.errors import InputError
from wordregions.inventory.listed import Listed

TEXTS = ("definition", "pos", "label")
BLANK = dict.fromkeys(["key", *TEXTS, "parent"])  # as in SENSES


class Descriptions:
    def __init__(self, listed: Mapping[int, Listed]) -> None:
        ids = {each.key: sense for sense, each in listed.items()}
        self._of: dict[int, dict[str, Any]] = {
            sense: {name: getattr(each, name) or None for name in BLANK} | {"parent": ids.get(each.parent)}
            for sense, each in listed.items()
        }

    def __getitem__(self, sense: int) -> dict[str, Any]:
        return self._of.get(sense, BLANK)

    @property
    def ids(self) -> dict[str, int]:
        """Of the senses that have a key."""
        return {each["key"]: sense for sense, each in self._of.items() if each["key"]}

    def _ancestors(self, sense: int | None) -> list[int]:
        """From the sense itself upward."""
        return [] if sense is None else [sense, *self._ancestors(self[sense]["parent"])]

    def write(self, sense: int, **values: Any) -> None:
        if sense in self._ancestors(values.get("parent")):
            raise InputError(f"sense {sense} cannot be a subsense of itself, or of one of its own subsenses")
        self._of[sense] = self[sense] | values

    def merge(self, senses: Sequence[int]) -> None:
        """The first keeps what it has, and takes what it lacks from the others, and their subsenses."""
        kept, merged = senses[0], dict(BLANK)
        for own in map(self.__getitem__, reversed(senses)):
            is_inside = not set(senses).isdisjoint(self._ancestors(own["parent"]))
            merged |= {
                name: value
                for name, value in own.items()
                if value is not None and not (is_inside and name == "parent")
            }
        self._of = {
            sense: each | {"parent": kept} if each["parent"] in senses else each
            for sense, each in self._of.items()
            if sense not in senses
        } | {kept: merged}
