"""The errors that users are meant to read."""

import re

# Control characters other than tab and line feed, and those that reverse the direction of text.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """With escapes in place of the characters that a terminal would obey. JSON stays the same JSON."""
    return _CONTROLS.sub(lambda control: f"\\u{ord(control[0]):04x}", text)


class InputError(ValueError):
    """A file, setting or argument cannot be used. The message names it and gives the cause."""

    def __str__(self) -> str:
        return printable(super().__str__())


class NotFitted(InputError, AttributeError):
    """A model was asked for senses before it had any. `hasattr(model, "labels_")` is then False."""


class UnknownWord(KeyError):
    """A word has no regions. `near` has the spellings like it that do."""

    def __init__(self, word: str, near: list[str]) -> None:
        super().__init__(word, near)
        self.word, self.near = word, near

    def __str__(self) -> str:
        return f"no regions for {self.word!r}" + (
            f"; did you mean {some_of(self.near)}?" if self.near else ""
        )


def some_of(names: list[str], most: int = 30) -> str:
    """A list for a message."""
    return printable(", ".join(names[:most])) + (
        f", and {len(names) - most:,} more" if len(names) > most else ""
    )
