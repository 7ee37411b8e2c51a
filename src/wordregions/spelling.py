"""Word identity: when a reader takes two spellings for one word."""

import unicodedata
from itertools import takewhile

import regex

# Characters that are not seen, and do not part a word: soft hyphens, joiners and marks of direction.
JOINERS = r"\u00ad\u061c\u200c-\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff"
# Those that part words as a space does: the zero-width space and control characters.
GAPS = r"\u200b\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f"
DOTLESS_I = ("tr", "az")  # languages in which I is the capital of ı

_SMALL_E_ABOVE, _UMLAUT = "\u0364", "\u0308"  # old German prints have the one for the other
_GAP = regex.compile(f"[{GAPS}]")
# The two joiners that belong to the spelling of Persian and Indic words stay.
_UNSEEN = regex.compile(rf"(?![\u200c\u200d])[{JOINERS}]")
# Ligatures, the long s, Arabic presentation forms, and full-width, half-width and styled letters.
_GLYPHS = regex.compile(
    r"[\u0132\u0133\u017f\ufb00-\ufdf9\ufe80-\ufefc\uff10-\uff19\uff21-\uff3a\uff41-\uff5a\uff66-\uff9f"
    r"\U0001d400-\U0001d7ff]+"
)
# What writers put in or leave out at will.
_OPTIONAL = regex.compile(
    r"[\u200c\u200d\p{Variation_Selector}]"
    r"|[\u0640\u064b-\u0652\u0670]"  # Arabic vowel marks and the tatweel
    r"|[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7]"  # Hebrew points
    r"|(?<=\p{Cyrillic})[\u0300\u0301]"  # stress marks
)
# Apostrophes and hyphens; the two Romanian letters, and the two Persian ones, that have two code points each.
_ALIKE = str.maketrans("’‘ʼ＇‐‑־－şţŞŢیک", "''''----șțȘȚيك")
_GREEK_ACCENTS = str.maketrans("άέήίόύώΐΰ", "αεηιουωϊϋ")
_PUNCTUATION = {code: same for code, same in _ALIKE.items() if same < 128}


def legible(text: str) -> str:
    """With ordinary, composed letters, and without unseen characters. An encoder reads text in this form."""
    if text.isascii() and text.isprintable():
        return text
    text = _GAP.sub(" ", _UNSEEN.sub("", text)).replace(_SMALL_E_ABOVE, _UMLAUT)
    return unicodedata.normalize("NFC", _GLYPHS.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text))


def plain(word: str) -> str:
    """Legible, with single spaces, one apostrophe, one hyphen and no optional marks. Letter case stays."""
    word = legible(word)
    if not word.isascii():
        word = unicodedata.normalize("NFC", _OPTIONAL.sub("", word)).translate(_PUNCTUATION)
    return " ".join(word.split())


def fold(word: str, language: str = "") -> str:
    """The form under which a word is stored: plain and in lower case. `Maße` and `Masse` stay two words."""
    word = plain(word)
    if language in DOTLESS_I:
        word = word.replace("I", "ı")
    return unicodedata.normalize("NFC", word.replace("İ", "i").lower())


def alike(word: str) -> str:
    """With one code point for each letter that keyboards type in two ways."""
    return word if word.isascii() else word.translate(_ALIKE)


def as_capitals_tell(word: str, language: str = "") -> str:
    """Folded as far as writing in capitals folds it: ß is ss, and Greek has no accents."""
    if word.isascii() and language not in DOTLESS_I:
        return word.lower()
    folded = alike(fold(word, language)).casefold()
    return folded if folded.isascii() else unicodedata.normalize("NFC", folded).translate(_GREEK_ACCENTS)


def headword(entry: str) -> str:
    """The stored form of an entry in a benchmark or word list, where `_` joins a phrase."""
    return fold(entry.replace("_", " "))


def shared_start(first: str, second: str) -> int:
    """How many leading characters two words have in common."""
    return sum(takewhile(bool, map(str.__eq__, first, second)))


def same_stem(first: str, second: str) -> bool:
    """Whether they agree up to the last letter of the shorter one: bat and bats, city and cities."""
    shorter = min(len(first), len(second))
    return first.startswith(second[: shorter if shorter < 4 else shorter - 1])
