"""The labels with which a play or a transcript in plain text says who speaks.

A dateline, a headline's topic and a sentence of one word look just like a label. So a name counts only if it
comes again, and only in text that is otherwise like dialogue.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import regex

_TIME = r"(?:[\[(]?\d\d?:\d\d[\d:.]*[\])]? +)?"
_DIRECTION = r"(?: ?(?:\[[^\[\]]{1,60}\]|\([^()]{1,60}\)))?"  # [aside]
_MARK = r"[.:]_?(?:\s*(?:--|—)\s*|\s+|$)"
_NAME = r"(?:\d )?\p{Lu}[\p{L}'’-]{0,20}(?: (?:\p{Lu}[\p{L}'’-]{0,20}|of|\d)){0,3}"
_CAPITALS = r"(?:M[RS]S?\. |DR\. )?\p{Lu}[\p{Lu}\d '’-]{0,30}"
_IN_CAPITALS = regex.compile(rf"\s*{_TIME}({_CAPITALS}){_DIRECTION}(?:{_MARK}|\t\s*|$)")
_IN_ANY_CASE = regex.compile(rf"\s*{_TIME}_?((?:M[rs]s?\. |Dr\. )?{_NAME}){_DIRECTION}{_MARK}")
# What starts a line with a full stop, and names nobody.
_NO_NAME = regex.compile(r"(?i)m[rs]s?|dr|st|hr|fr|no|nr|yes|oh|ok(ay)?|well|ja|nein|oui|non|[ivxlc]+|\w")
_HEADING = regex.compile(r"(?i)(acte?|akt|sc[eè]ne|szene|chapter|book|part)\b")
_LINES_A_SPEECH = 25  # at most, on average
_TURNS = 4  # that two speakers must each have
_ANSWERS = 1 / 12  # the share of speeches that follow a question, from which text is like dialogue


class Label(NamedTuple):
    name: str
    length: int
    speech: str  # its first line
    follows_question: bool
    is_like_sentence: bool  # as in `LONDON. Officials said` or `Sorry. That is wrong`


def _labels(lines: Sequence[str], pattern: regex.Pattern) -> dict[int, Label]:
    """By the index of their line."""
    filled, labels = [index for index, line in enumerate(lines) if line.strip()], {}
    texts = ["", *(lines[index].strip() for index in filled), ""]
    for index, before, after in zip(filled, texts, texts[2:], strict=False):
        if not (match := pattern.match(lines[index])):
            continue
        name, rest = match[1].strip(), lines[index][match.end() :]
        if not _HEADING.match(name) and (":" in match[0] or not _NO_NAME.fullmatch(name)):
            is_like_sentence = bool(rest) and match[0].rstrip() == f"{name}."
            labels[index] = Label(name, match.end(), rest or after, before.endswith("?"), is_like_sentence)
    return labels


def _paragraph_starts(lines: Sequence[str]) -> set[int]:
    """The lines after a blank one. Where blank lines are rare, every line is a paragraph."""
    filled = {index for index, line in enumerate(lines) if line.strip()}
    after_blank = {index for index in filled if index - 1 not in filled}
    return after_blank if len(after_blank) > max(1, len(filled) / _LINES_A_SPEECH) else filled


def _turns(labels: dict[int, Label], cast: set[str]) -> list[Label]:
    """The labels of those who speak often, or have spoken before. One name is no dialogue, and neither is
    text that is all in capitals."""
    spoken = [label for label in labels.values() if not label.speech.isupper()]
    counts = Counter(label.name for label in spoken)
    names = {name for name, count in counts.items() if count >= _TURNS or name in cast}
    return [label for label in spoken if label.name in names] if len(names) > 1 else []


def _has_answers(turns: list[Label]) -> bool:
    return sum(turn.follows_question for turn in turns) >= max(2, _ANSWERS * len(turns))


def _fill_the_text(turns: list[Label], paragraphs: int) -> bool:
    """Whether they start most paragraphs. Labels that read as sentences need more evidence."""
    are_set_off = sum(turn.is_like_sentence for turn in turns) < len(turns) / 2
    return len(turns) >= paragraphs / 2 and (are_set_off or _has_answers(turns))


def _labels_in_capitals(lines: Sequence[str], starts: set[int], cast: set[str]) -> dict[int, Label]:
    """Their speeches may be long, if they answer one another."""
    labels, filled = _labels(lines, _IN_CAPITALS), sum(bool(line.strip()) for line in lines)
    turns = _turns(labels, cast)
    are_frequent = len(turns) >= max(filled / _LINES_A_SPEECH, len(labels) / 2)
    return labels if _fill_the_text(turns, len(starts)) or (are_frequent and _has_answers(turns)) else {}


def _labels_in_any_case(lines: Sequence[str], starts: set[int], cast: set[str]) -> dict[int, Label]:
    """`King.` may as well be a short sentence, so it must start a paragraph that goes on."""

    def goes_on(index: int, label: Label) -> bool:
        has_next_line = index + 1 not in starts and any(map(str.strip, lines[index + 1 : index + 2]))
        return has_next_line or label.length < len(lines[index])

    found = _labels(lines, _IN_ANY_CASE)
    labels = {index: label for index, label in found.items() if index in starts and goes_on(index, label)}
    return labels if _fill_the_text(_turns(labels, cast), len(starts)) else {}


def speaker_labels(lines: Sequence[str], cast: set[str]) -> dict[int, tuple[str, int]]:
    """For each line that starts a speech, the speaker and the label's length. Other text has none.

    `cast` has the speakers of the lines before. A name that comes only once stays text, and gives ("", 0).
    """
    starts = _paragraph_starts(lines)
    labels = _labels_in_capitals(lines, starts, cast) or _labels_in_any_case(lines, starts, cast)
    names = cast | {
        name for name, count in Counter(each.name for each in labels.values()).items() if count > 1
    }
    return {
        index: (label.name, label.length) if label.name in names else ("", 0)
        for index, label in labels.items()
    }
