"""The labels with which a play or a transcript in plain text says who speaks."""

from collections import Counter
from collections.abc import Sequence

import regex

_NAME = r"(?:\d )?\p{Lu}[\p{L}'’-]{0,20}(?: (?:\p{Lu}[\p{L}'’-]{0,20}|of|\d)){0,3}"
_IN_CAPITALS = regex.compile(r"\s*((?:M[RS]S?\. |DR\. )?\p{Lu}[\p{Lu}\d '’-]{0,30})[.:](?:\s+|$)")
_IN_ANY_CASE = regex.compile(rf"\s*_?((?:M[rs]s?\. |Dr\. )?{_NAME})[.:]_?(?:\s+|$)")
# What starts a line with a full stop, and names nobody.
_NO_NAME = regex.compile(r"(?i)m[rs]s?|dr|st|hr|fr|no|nr|yes|oh|ok(ay)?|well|ja|nein|oui|non|[ivxlc]+|\w")
_LINES_A_SPEECH = 25  # at most, on average
_TURNS_IN_CAPITALS, _TURNS_IN_ANY_CASE = 2, 4  # that two speakers must each have


def _labels(lines: Sequence[str], pattern: regex.Pattern) -> dict[int, regex.Match]:
    matches = {index: match for index, line in enumerate(lines) if (match := pattern.match(line))}
    return {index: match for index, match in matches.items() if _may_be_name(match)}


def _may_be_name(match: regex.Match) -> bool:
    return ":" in match[0] or not _NO_NAME.fullmatch(match[1])


def _turns(labels: dict[int, regex.Match], fewest: int) -> int:
    """How many of the labels belong to names that come `fewest` times or more. One name is no dialogue."""
    counts = [count for count in Counter(match[1] for match in labels.values()).values() if count >= fewest]
    return sum(counts) if len(counts) > 1 else 0


def _paragraph_starts(lines: Sequence[str]) -> set[int]:
    """The lines after a blank one. Where blank lines are rare, every line is a paragraph."""
    filled = {index for index, line in enumerate(lines) if line.strip()}
    after_blank = {index for index in filled if index - 1 not in filled}
    return after_blank if len(after_blank) > max(1, len(filled) / _LINES_A_SPEECH) else filled


def _labels_in_any_case(lines: Sequence[str]) -> dict[int, regex.Match]:
    """`King.` may as well be a short sentence, so recurring names must start most paragraphs."""
    starts = _paragraph_starts(lines)
    labels = {index: match for index, match in _labels(lines, _IN_ANY_CASE).items() if index in starts}

    def has_speech(index: int) -> bool:
        goes_on = index + 1 not in starts and any(map(str.strip, lines[index + 1 : index + 2]))
        return goes_on or labels[index].end() < len(lines[index])

    spoken = {index: match for index, match in labels.items() if has_speech(index)}
    return spoken if _turns(spoken, _TURNS_IN_ANY_CASE) > len(starts) / 2 else {}


def speaker_labels(lines: Sequence[str]) -> dict[int, tuple[str, int]]:
    """For each line that starts a speech, the speaker and the label's length. Other text has none."""
    labels, filled = _labels(lines, _IN_CAPITALS), sum(bool(line.strip()) for line in lines)
    if _turns(labels, _TURNS_IN_CAPITALS) < max(filled / _LINES_A_SPEECH, len(labels) / 2):
        labels = _labels_in_any_case(lines)
    return {index: (match[1].strip(), match.end()) for index, match in labels.items()}
