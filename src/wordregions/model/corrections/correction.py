"""One correction, and the file that lists them. docs/guides/corrections.md describes it."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from wordregions.errors import InputError
from wordregions.files import StrPath, hash64
from wordregions.model.descriptions import TEXTS

# The keys that each edit needs beside `word` and `edit`, and those that a saved file adds.
_NEEDED = {
    "merge": ["senses"],
    "split": ["sense"],
    "rename": ["sense", "name"],
    "move": ["usage", "sense"],
    "new": ["usage"],
    "describe": ["sense"],
    "pin": ["usage"],
}
_OPTIONAL = {"new": ["name"], "describe": [*TEXTS, "parent"], "pin": ["sense"]}
_ADDED = ["id", "new", "text", "waiting", "line", "keys", "shares", "forms", "anchors"]
_KINDS: dict[str, tuple[Any, str]] = {
    **dict.fromkeys(["word", "name", "id", "text", "waiting", "line", *TEXTS], (str, "text")),
    **dict.fromkeys(["sense", "new", "parent"], (int, "a whole number")),
    **dict.fromkeys(["anchors", "forms", "keys"], ([str], "a list of texts")),
    "usage": ([str | int], "a usage's id, or a list of them"),
    "senses": ([int], "a list of whole numbers"),
    "shares": ([int | float], "a list of numbers"),
}
TYPED = "typed-"  # starts the id of a line that came without one


def _is_a(value: Any, kind: Any) -> bool:
    if isinstance(kind, list):
        return isinstance(value, list) and all(_is_a(each, kind[0]) for each in value)
    return isinstance(value, kind) and not isinstance(value, bool)


@dataclass(frozen=True)
class Correction:
    word: str
    edit: str
    senses: tuple[
        int, ...
    ] = ()  # several for a merge, none for a new sense, and otherwise one, then any parent
    name: str = ""
    usage: tuple[str | int, ...] = ()
    written: tuple[tuple[str, str], ...] = ()  # the texts of a description; an empty one is taken away
    has_no_parent: bool = False  # whether a description takes that away
    # The rest is filled in when it is applied.
    id: str = ""
    new: int | None = None  # the id of the sense that it makes
    text: str = ""  # the first of the moved lines, for the reader
    waiting: str = ""  # why this build cannot take it
    line: str = ""  # the keys of the moved lines
    # For each of `senses`, or each part of a split, what finds it in another build:
    keys: tuple[str, ...] = ()  # its key in the inventory, if it has one,
    shares: tuple[float, ...] = ()  # its share of the word's usages,
    forms: tuple[str, ...] = ()  # how it is mostly written,
    anchors: tuple[str, ...] = ()  # and keys of its lines

    @classmethod
    def parse(cls, record: Any) -> "Correction":
        if not isinstance(record, dict):
            raise InputError(f"a correction is an object with `word` and `edit`, not {record!r:.60}")
        if (edit := record.get("edit")) not in list(_NEEDED):
            raise InputError(
                f"`edit` must be merge, split, rename, move, new, describe or pin, not {edit!r:.60}"
            )
        needed = ["word", *_NEEDED[edit]]
        if missing := [key for key in needed if key not in record]:
            raise InputError(f"a {edit} needs the key `{missing[0]}`")
        values: dict[str, Any] = {}
        for key, given in record.items():
            if key == "edit":
                continue
            if key not in needed + _ADDED + _OPTIONAL.get(edit, []):
                raise InputError(f"a {edit} has no key `{key:.60}`")
            value = [given] if key == "usage" and not isinstance(given, list) else given
            if not _is_a(value, _KINDS[key][0]):
                raise InputError(f"`{key}` must be {_KINDS[key][1]}, not {given!r:.60}")
            if isinstance(value, str) and value.encode(errors="ignore").decode() != value:
                raise InputError(f"`{key}` is not valid Unicode: {value!r:.60}")
            values[key] = tuple(value) if isinstance(value, list) else value
        if "sense" in values:
            values["senses"] = (values.pop("sense"),)
        if (parent := values.pop("parent", None)) is not None:
            values["has_no_parent"] = parent == -1
            values["senses"] += () if parent == -1 else (parent,)
        values["written"] = tuple((key, " ".join(values.pop(key).split())) for key in TEXTS if key in values)
        return cls(edit=edit, **values)._checked(has_name="name" in values)

    def _checked(self, has_name: bool) -> "Correction":
        if self.edit == "merge" and len(set(self.senses)) < 2:
            raise InputError(f"a merge needs two different senses or more, not {list(self.senses)}")
        if has_name and (not self.name.strip() or self.name.splitlines() != [self.name]):
            raise InputError(f"a name is one line of text, not {self.name!r:.60}")
        if "usage" in _NEEDED[self.edit] and not self.usage:
            raise InputError("no usage is given")
        if self.edit == "describe" and not self._description():
            raise InputError("a description needs a definition, a pos, a label or a parent")
        if len(self.keys) not in (0, len(self.senses), 2 * (self.edit == "split")):
            raise InputError("`keys` must have one for each sense, or be left out")
        if self.line and len(self.line.split()) != len(self.usage):
            raise InputError("`line` must have a key for each `usage`, or be left out")
        counts = {0, len(self.senses), 2 * (self.edit == "split")}
        if len(self.anchors) not in counts or len(self.shares) != len(self.anchors):
            raise InputError(f"this {self.edit} needs {max(counts)} `anchors` and `shares`, or none")
        if self.new is not None and not 0 <= self.new < 100_000:
            raise InputError(f"`new` cannot be {self.new}")
        return self

    def _description(self) -> dict[str, Any]:
        if self.edit == "describe" and (self.has_no_parent or self.senses[1:]):
            return dict(self.written) | {"parent": -1 if self.has_no_parent else self.senses[1]}
        return dict(self.written)

    def record(self) -> dict:
        values = {
            key: list(value) if isinstance(value, tuple) else value for key, value in vars(self).items()
        }
        values["sense"] = next(iter(self.senses), None)
        values["usage"] = self.usage[0] if len(self.usage) == 1 else values["usage"]
        optional = ["name", *["sense"] * (self.edit == "pin"), *_ADDED]
        filled = {key: values[key] for key in optional if values[key] not in (None, "", [])}
        return (
            {key: values[key] for key in ["word", "edit", *_NEEDED[self.edit]]} | self._description() | filled
        )

    def __str__(self) -> str:
        """As it is typed after `wordregions edit DIR`, without quotes, and with a few usages at most."""
        usages = (
            [*self.usage[:3], f"(and {len(self.usage) - 3:,} more)"] if len(self.usage) > 4 else self.usage
        )
        senses = {"describe": self.senses[:1], "pin": ()}.get(self.edit, self.senses)
        flags = [f"--{name} {value}" for name, value in self._description().items()]
        return " ".join(map(str, [self.word, self.edit, *usages, *senses, *flags, self.name])).strip()


def id_from(*parts: object) -> str:
    return f"{hash64(*parts):016x}"[:12]


def with_ids(corrections: Iterable[Correction], salt: object = "") -> Iterator[Correction]:
    """A line without an id gets one from what it says, so that it is known when it comes again."""
    seen = Counter[tuple]()
    for each in corrections:
        content = (
            each.word,
            each.edit,
            each.senses,
            each.name,
            each.usage,
            each.new,
            *each._description().items(),
        )
        yield each if each.id else replace(each, id=TYPED + id_from(content, seen[content], salt))
        seen[content] += 1


def as_lines(records: Iterable[dict]) -> str:
    return "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in records)


def file_stamp(path: Path) -> tuple[str, int]:
    return path.name, path.stat().st_mtime_ns


def read_corrections(path: StrPath) -> dict[str, Correction]:
    """Each correction, under the name of its place in the file."""
    file = Path(path).expanduser()
    try:
        text = file.read_text(encoding="utf-8-sig")
    except UnicodeError as error:
        raise InputError(f"{path} is not UTF-8 text; save it as that") from error
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}") from error
    corrections = {}
    for number, line in enumerate(text.split("\n"), 1):
        place = f"{path}, line {number}"
        try:
            if line.strip():
                corrections[place] = Correction.parse(json.loads(line))
        except json.JSONDecodeError as error:
            raise InputError(
                f"{place} is not JSON ({error.msg}, column {error.colno}); a line holds one whole correction"
            ) from error
        except InputError as error:
            raise InputError(f"{place}: {error}") from error
    # Two files can move the same lines to the same sense, so only the file itself tells them apart.
    has_only_moves = all(each.edit == "move" and not each.line for each in corrections.values())
    known_again = with_ids(corrections.values(), file_stamp(file) if has_only_moves else "")
    return dict(zip(corrections, known_again, strict=True))
