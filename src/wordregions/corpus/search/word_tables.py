"""Tell a table of words, such as a frequency list, from words that are only typed in rows."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from wordregions.spelling import headword

Rows = list[list[str]]

TITLE_LINES = 2  # at most, above a heading
WORD_HEADING = re.compile(
    r"(target |head|key)?words?( ?list)?:?|lemmas?|lemmata|terms?|mots?|wort|wörter|palabras?|単語"
)
# These are likely entries too, so they head a column only where the rest looks like a table.
_WEAK_HEADING = re.compile(r"(term|token|type|(word ?)?form|item|lexeme|target|expression|phrase)s?|entry")
_TAG_HEADING = re.compile(r"u?pos([ -]?tag)?|part[ -]of[ -]speech")
_OTHER_HEADING = re.compile(
    r"id|n|rank|count|freq(uency)?|lemma|tag|xpos|gloss|language|category"
    rf"|(note|comment|meaning|definition|translation|example|sense|source)s?|{_TAG_HEADING.pattern}"
)
_UNIVERSAL_TAG = re.compile("ADJ|ADP|ADV|AUX|CCONJ|DET|INTJ|NOUN|NUM|PART|PRON|PROPN|PUNCT|SCONJ|SYM|VERB|X")
_OTHER_TAG = re.compile(r"[a-z]|[A-Z][A-Z0-9$]{0,4}|noun|verb|adj(ective)?|adv(erb)?")
_NUMBER = r"[-+]?\d[\d.,'’\xa0\u202f]*(?: \d{3})*(?:[eE][-+]?\d+)?[%)]?"
_WORD = r"([^,;\t]+?|\S|)"
# Columns that only spaces part, as `uniq -c` writes them.
_SPACED = (
    rf"({_NUMBER}) +{_WORD} +({_NUMBER})",
    rf"({_NUMBER})(?: +|$){_WORD}",
    rf"{_WORD} +({_NUMBER})",
)


class Table(NamedTuple):
    above: Rows  # titles and headings
    rows: Rows  # those below them, all of one length
    words: int  # the column of the words
    tags: int | None  # the column of their Universal POS tags


def _columns(rows: Rows) -> list[tuple[str, ...]]:
    return list(zip_longest(*rows, fillvalue=""))


def _all(pattern: str | re.Pattern, column: tuple[str, ...]) -> bool:
    """Whether the column has filled cells, and they all match."""
    return any(column) and all(re.fullmatch(pattern, cell) for cell in column if cell)


def _table(rows: Rows, above: int, words: int, tags: list[int]) -> Table:
    width = max(map(len, rows))
    padded = [row + [""] * (width - len(row)) for row in rows[above:]]
    return Table(rows[:above], padded, words, tags[0] if tags else None)


def _headed(rows: Rows, index: int, is_saved: bool) -> Table | None:
    """The table, if row `index` is a heading. `is_saved` says that a program seems to have written it."""
    names, columns = list(map(headword, rows[index])), _columns(rows[index + 1 :])
    weak = [n for n, name in enumerate(names) if _WEAK_HEADING.fullmatch(name)]
    strong = sorted({n for n, name in enumerate(names) if WORD_HEADING.fullmatch(name)}.difference(weak))
    named = [n for n in strong + weak if n < len(columns)]
    if len(names) < 2 or not named or any(re.fullmatch(_NUMBER, name) for name in names):
        return None
    words = min(named, key=lambda n: (not any(columns[n]), _all(_NUMBER, columns[n])))
    others = {n: name for n, name in enumerate(names) if n != words}
    has_numbers = any(_all(_NUMBER, columns[n]) for n in others if n < len(columns))
    is_known = [bool(_OTHER_HEADING.fullmatch(name)) for name in others.values() if name]
    is_long_and_even = len(rows) - index > 3 and {len(row) for row in rows[index:]} == {len(names)}
    if words in strong:
        looks_headed = any(is_known) or not is_known or (is_saved and is_long_and_even)
    else:
        looks_headed = bool(is_known) and all(is_known)
    is_first = all(sum(map(bool, row)) == 1 for row in rows[:index])
    if not (has_numbers or (looks_headed and is_first)):
        return None
    tagged = [n for n, name in others.items() if _TAG_HEADING.fullmatch(name) and n < len(columns)]
    tags = [n for n in tagged if _all(_UNIVERSAL_TAG, tuple(map(str.upper, columns[n])))]
    return _table(rows, index + 1, words, tags)


def _unheaded(rows: Rows, above: int, fewest: int) -> Table | None:
    """The table, if every row but the first few has a number or a tag in one column."""
    columns, length = _columns(rows[above:]), len(rows) - above
    numbers = [n for n, column in enumerate(columns) if all(column) and _all(_NUMBER, column)]
    texts = [n for n, column in enumerate(columns) if any(column) and not _all(_NUMBER, column)]
    tags = [n for n in texts[1:] if all(columns[n]) and _all(_UNIVERSAL_TAG, columns[n])]
    if not (texts and (numbers or tags)) or length < max(fewest, above):
        return None
    has_more_words = any(not _all(_OTHER_TAG, columns[n]) for n in texts[1:])
    return None if has_more_words and length < 3 else _table(rows, above, texts[0], tags)


def _readings(lines: list[str], mark: str, rows: Rows) -> Iterator[Table | None]:
    """Each way of reading the lines as a table, the likeliest first."""
    is_saved = mark != "|" and not any(f"{mark} " in line for line in lines[:1])
    for index in reversed(range(min(TITLE_LINES + 1, len(rows) - 1))):
        yield _headed(rows, index, is_saved)
    for above in range(TITLE_LINES + 2):
        yield _unheaded(rows, above, fewest=1 if mark == "\t" and not above else 2)
        for pattern in _SPACED:
            if all(re.fullmatch(pattern, line.strip()) for line in lines[above:]):
                cells = [re.findall(f"^{pattern}$", line.strip())[0] for line in lines[above:]]
                yield _unheaded([[line] for line in lines[:above]] + list(map(list, cells)), above, fewest=2)


def find_table(lines: list[str], separator: str, rows: Rows) -> Table | None:
    """From the lines, and the rows into which `separator` parts them. None if they hold nothing but words."""
    return next(filter(None, _readings(lines, separator, rows)), None)
