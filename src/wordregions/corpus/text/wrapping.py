"""Tell the line breaks of hard-wrapped text from those that part sentences, tweets or headlines.

Wrapped lines are full, stop in mid-sentence, and have sentences that end inside them. No one line shows
that, so each break is judged with the lines around it.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from statistics import median
from typing import NamedTuple

import regex

HYPHENS = "-\u2010\u00ad¬⸗="  # the last three are those of old prints and their OCR
# Scripts without spaces between words, and their punctuation.
UNSPACED = regex.compile(
    r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\u3001-\u303f\u30fc\uff01-\uff9f]"
)
_WIDE = regex.compile(r"[\p{East_Asian_Width=W}\p{East_Asian_Width=F}]")
_CLOSERS = "\"'”“’‘»«)]_*」』） \t"
_FINAL = regex.compile(r"[\p{Sentence_Terminal}…]")
_INNER_END = regex.compile(
    r"[\p{L}\p{M}]{2}[\p{Sentence_Terminal}]\p{P}* +\p{P}*[\p{Lu}\p{Lo}]|[。！？]\p{P}*\p{L}"
)
_FIRST_LETTER = regex.compile(r"[\p{Ps}\p{Pi}\"'_]*(.?)")
_BULLET = regex.compile(r"[-*•‣◦▪·] ")
_BROKEN_WORD = regex.compile(rf"\p{{L}}[{HYPHENS}]$")

WIDTHS = range(20, 161)  # in columns: text is not wrapped more narrowly or more widely
_FULL = 0.85  # of the width; people who wrap by hand, and proportional type, leave some room
_WINDOW, _STEP = 12, 3  # line breaks that are judged together, and between one such window and the next
_SHORT = 3  # lines in a paragraph that may well be one sentence


def ends_sentence(text: str) -> bool:
    return bool(_FINAL.match(text.rstrip(_CLOSERS)[-1:]))


class _Break(NamedTuple):
    """The break between a line and the next, where neither is blank."""

    line: int
    width: int
    reach: int  # the width that the line would have with the next word on it
    is_open: bool  # the line stops without final punctuation
    next_letter: str
    has_inner_end: bool  # a sentence ends inside the line or the next

    def is_full(self, width: float) -> bool:
        return self.reach > _FULL * width and self.width < width / _FULL

    @property
    def runs_on(self) -> bool:
        return self.is_open and self.next_letter.islower()


def _width(text: str) -> int:
    return len(text) if text.isascii() else len(text) + len(_WIDE.findall(text))


def _first_letter(line: str) -> str:
    return next(_FIRST_LETTER.finditer(line.lstrip()))[1]


def _break_after(lines: Sequence[str], index: int) -> _Break:
    line, following = lines[index].rstrip(), lines[index + 1].strip()
    next_word = following[0] if UNSPACED.match(following) else following.split(maxsplit=1)[0]
    width, is_open = _width(line), not ends_sentence(line)
    has_inner_end = is_open and width in WIDTHS and bool(_INNER_END.search(f"{line}\n{following[:200]}"))
    return _Break(
        index, width, width + 1 + _width(next_word), is_open, _first_letter(following), has_inner_end
    )


def _is_running_prose(window: Sequence[_Break], width: int) -> bool:
    """Most lines stop in mid-sentence and are full. This holds in any script, and for German's capitals."""
    unfinished = [each for each in window if each.is_open]
    if len(unfinished) < max(3, 0.6 * len(window)) or not any(each.has_inner_end for each in unfinished):
        return False
    are_full = sum(each.is_full(width) for each in unfinished) >= 0.85 * len(unfinished)
    run_on = sum(each.next_letter.isalpha() and not each.next_letter.isupper() for each in unfinished)
    return are_full and run_on >= len(unfinished) / 4


def _is_short_paragraphs(window: Sequence[_Break], width: int) -> bool:
    """As in news and manuals: sentences start with capitals, and lower case follows only a full line."""
    before_lower = [each for each in window if each.next_letter.islower()]
    has_sentences = any(not each.is_open and each.next_letter.isupper() for each in window)
    are_full = all(each.is_open and each.is_full(width) for each in before_lower)
    return len(before_lower) >= 3 and are_full and has_sentences


def _in_wrapped_window(window: Sequence[_Break]) -> list[_Break]:
    """The full lines among these, if they are wrapped prose."""
    width = sorted(each.width for each in window)[-2:][0]  # the widest may be an address or a table row
    if width in WIDTHS and (_is_running_prose(window, width) or _is_short_paragraphs(window, width)):
        return [each for each in window if each.is_full(width) or each.runs_on]
    return []


def _in_whole_paragraph(block: Sequence[_Break], first: str, last: str) -> list[_Break]:
    """The same for lines that start and end as a paragraph does, however few or ragged they are."""
    if _first_letter(first).islower() or not (ends_sentence(last) or last.rstrip().endswith(":")):
        return []
    width = max(_width(last.rstrip()), *(each.width for each in block))
    unfinished = [each for each in block if each.is_open]
    is_wide = width in WIDTHS and (width >= 40 or bool(UNSPACED.match(first.lstrip())))
    full = [each for each in block if is_wide and each.is_full(width)]
    if not unfinished or not all(each.runs_on or (is_wide and each.is_full(width)) for each in unfinished):
        return []
    run_on = sum(not each.next_letter.isupper() for each in unfinished)
    is_short = len(block) < _SHORT and (run_on or len(unfinished) == len(block))
    is_one_sentence = len(block) < _WINDOW and all(each.runs_on for each in block)
    has_inner_end = any(each.has_inner_end for each in unfinished)
    is_prose = (has_inner_end or len(full) == len(block) < _WINDOW) and run_on >= len(unfinished) / 3
    if is_short or is_one_sentence or (is_prose and 2 * len(unfinished) >= len(block)):
        return [*full, *(each for each in block if each.runs_on)]
    return []


def _at_known_width(lines: Sequence[str], breaks: list[_Break], wrapped: list[_Break]) -> list[_Break]:
    """A sentence among headings or tables, which breaks at the width that the prose around it has."""
    widths = [each.width for each in set(wrapped) if each.runs_on]
    if len(widths) < max(4, sum(each.runs_on for each in breaks) / 3):
        return []
    width, found = median(widths), []
    joined = {each.line for each in wrapped}
    for each in reversed(breaks):
        reaches_end = each.line + 1 in joined or ends_sentence(lines[each.line + 1])
        if each.runs_on and each.is_full(width) and reaches_end:
            found.append(each)
            joined.add(each.line)
    return found


def _wrapped_lines(lines: Sequence[str]) -> set[int]:
    """The lines that the next one continues."""
    filled = [index for index in range(len(lines) - 1) if lines[index].strip() and lines[index + 1].strip()]
    if all(ends_sentence(lines[index]) for index in filled):
        return set()
    breaks = [_break_after(lines, index) for index in filled]
    wrapped = [
        each
        for each in breaks
        if each.next_letter.isalpha() and _BROKEN_WORD.match(lines[each.line].rstrip()[-2:])
    ]
    last_start = max(len(breaks) - _WINDOW, 0)
    for start in [*range(0, last_start, _STEP), last_start]:
        wrapped += _in_wrapped_window(breaks[start : start + _WINDOW])
    for _, numbered in groupby(enumerate(breaks), key=lambda pair: pair[1].line - pair[0]):
        block = [each for _, each in numbered]
        wrapped += _in_whole_paragraph(block, lines[block[0].line], lines[block[-1].line + 1])
    wrapped += _at_known_width(lines, breaks, wrapped)
    return {each.line for each in wrapped if not _BULLET.match(lines[each.line + 1].lstrip())}


def paragraphs(lines: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The start and end of each run of lines that belong together. Blank lines are in none."""
    wrapped, start = _wrapped_lines(lines), 0
    for index, line in enumerate(lines):
        if index not in wrapped:
            if line.strip():
                yield start, index + 1
            start = index + 1
