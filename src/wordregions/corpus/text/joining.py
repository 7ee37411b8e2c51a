"""Put a paragraph on one line, and keep track of where each character stood."""

import re

import regex

from wordregions.corpus.text.wrapping import HYPHENS, UNSPACED

BREAKS = "\n\r\v\f\x85\u2028\u2029"
# White space other than one space of any width. Python counts four control characters as white; they stay.
_GAP = re.compile(rf"[^\S\x1c-\x1f]{{2,}}|[\t{BREAKS}]")
_LAST_WORD = regex.compile(rf"(?r)([\p{{L}}\p{{M}}]+|\d)[{HYPHENS}]\Z")
_FIRST_WORD = regex.compile(r"[\p{L}\p{M}]+|\d")
_LONGEST_WORD = 60
_CONJUNCTIONS = {  # these follow a hyphen that stands for half a compound: "pre- and post-war"
    "en": ("and", "or"),
    "de": ("und", "oder", "bzw", "sowie"),
    "nl": ("en", "of"),
    "sv": ("och", "eller"),
    "da": ("og", "eller"),
    "nb": ("og", "eller"),
    "fi": ("ja", "tai"),
}
_CLOSED_COMPOUNDS = ("de", "nl", "sv", "da", "nb", "nn", "fi", "et", "hu", "is")


def is_known(word: str, language: str) -> bool:
    """Whether the language's dictionary has this form."""
    import simplemma

    try:
        return simplemma.is_known(word, lang=language)
    except ValueError:  # it has no dictionary of the language
        return False


def _has_own_hyphen(left: str, right: str, language: str) -> bool:
    """Whether the word has a hyphen here even when it is not broken: well-known, but greenhouse."""
    if left[-1].isdigit() or right[0].isdigit() or (right[0].isupper() and not left.isupper()):
        return True
    if is_known(f"{left}-{right}", language):
        return True
    if language in _CLOSED_COMPOUNDS or is_known(left + right, language):
        return False
    return is_known(left, language) and is_known(right, language)


def _across_break(before: str, after: str, language: str) -> tuple[int, str]:
    """How many characters go from the end of the line, and what stands between it and the next."""
    left, right = _LAST_WORD.search(before), _FIRST_WORD.match(after)
    if not (left and right):
        return 0, "" if UNSPACED.match(before[-1:]) and UNSPACED.match(after) else " "
    if before.endswith("\u00ad"):
        return 0, ""
    if right[0] in _CONJUNCTIONS.get(language, ()) and not is_known(left[1] + right[0], language):
        return 0, " "
    return int(not _has_own_hyphen(left[1], right[0], language)), ""


def one_line(text: str, language: str) -> tuple[str, list[int], list[int]]:
    """`text` with single spaces and whole words. The two lists pair places in it with those in `text`."""
    pieces, places, origins, done = [], [0], [0], 0
    for gap in _GAP.finditer(text):
        start, end = gap.span()
        dropped, filler = 0, " "
        if any(character in BREAKS for character in gap[0]):
            before, after = text[max(done, start - _LONGEST_WORD) : start], text[end : end + _LONGEST_WORD]
            dropped, filler = _across_break(before, after, language)
        pieces.append(text[done : start - dropped] + filler)
        places.append(places[-1] + len(pieces[-1]))
        origins.append(end)
        done = end
    return "".join(pieces) + text[done:], places, origins
