"""Give a form the spelling under which a lemmatiser knows it."""

import re
from functools import lru_cache

from wordregions.corpus.text.joining import is_known
from wordregions.spelling import plain

# What is left of a word before an apostrophe. Dictionaries take these letters for metre, litre and the like.
_ELIDED = {
    "fr": {
        "c": "ce",
        "d": "de",
        "j": "je",
        "l": "le",
        "m": "me",
        "n": "ne",
        "s": "se",
        "t": "te",
        "qu": "que",
    },
    "ca": {"d": "de", "l": "el", "m": "em", "n": "en", "s": "es", "t": "et"},
}
# German before the reforms of 1996 and 1901.
_OLD_GERMAN = [
    ("niß$", "nis"),
    ("ß", "ss"),
    ("([Tt])h", r"\1"),
    ("ey", "ei"),
    ("gieb", "gib"),
    (r"ir(?=e?[nt])", "ier"),
]
_MAY_BE_OLD = re.compile("|".join(old for old, _ in _OLD_GERMAN))
_KNOWN_BUT_OLD = {"that", "rath", "werth", "roth", "thor", "thee"}  # the dictionary has them as names
_NOT_WITH_SS = ("maße", "maßen", "buße", "bußen")  # which would be other words


def lemma_key(lemma: str) -> str:
    """Dictionaries have Schloß beside Schloss. Russian is mostly written with е for ё, and they are not."""
    lemma = lemma.replace("ё", "е")
    return lemma if lemma.lower() in _NOT_WITH_SS else lemma.replace("ß", "ss")


@lru_cache(2**16)
def _in_modern_german(form: str) -> str:
    """Only a form that the dictionary lacks is changed, and only into one that it has."""
    if is_known(form, "de") and form.lower() not in _KNOWN_BUT_OLD:
        return form
    spellings = [form]
    for old, new in _OLD_GERMAN:
        spellings += [changed for each in spellings if (changed := re.sub(old, new, each)) != each]
    return next((each for each in spellings[1:] if is_known(each, "de")), form)


def respelt(form: str, language: str) -> str:
    form = form if form.isascii() and form.isalnum() else plain(form) or form
    if language == "de" and _MAY_BE_OLD.search(form):
        return _in_modern_german(form)
    return _ELIDED[language].get(form.lower(), form) if language in _ELIDED else form
