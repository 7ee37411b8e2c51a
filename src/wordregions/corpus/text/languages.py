"""Language codes, and the scripts that are written without spaces."""

from functools import cache

import regex

from wordregions.errors import InputError

# Kana comes before Han, as Japanese has both.
_UNSPACED = {
    "ja": r"[\p{Hiragana}\p{Katakana}]",
    "zh": r"\p{Han}",
    "th": r"\p{Thai}",
    "lo": r"\p{Lao}",
    "km": r"\p{Khmer}",
    "my": r"\p{Myanmar}",
    "bo": r"\p{Tibetan}",
}


@cache
def primary(language: str) -> str:
    """`pt` for `pt-BR`."""
    return regex.split("[-_]", language)[0].lower()


def _known(code: str) -> str | None:
    """The usual code of the language that has this one."""
    from langcodes import Language

    if not regex.fullmatch(r"[a-z]{2,3}", code) or not (language := Language.get(code)).is_valid():
        return None
    usual = (language.prefer_macrolanguage() if len(code) == 3 else language).language or code
    return "tl" if usual == "fil" else usual  # langcodes prefers `fil`, but word lists are filed under `tl`


def _suggestion(given: str) -> str | None:
    """The code for a language's English name, or for the main language of a country's code."""
    from langcodes import Language
    from langcodes.data_dicts import LIKELY_SUBTAGS
    from langcodes.registry_parser import parse_registry

    if likely := LIKELY_SUBTAGS.get(f"und-{given.upper()}"):
        return Language.get(likely).language
    entries = [entry for entry in parse_registry() if entry["Type"] == "language"]
    for entry in sorted(entries, key=lambda entry: len(entry["Subtag"])):
        names = (regex.sub(r"^Modern | \(.*", "", name).lower() for name in entry["Description"])
        if given in names:
            return _known(entry["Subtag"])
    return None


@cache
def language_code(language: str) -> str:
    """The shortest code, without region or script: `en` for `eng` and `en-GB`."""
    given = primary(language.strip())
    if code := _known(given):
        return code
    advice = f"; did you mean {code}?" if (code := _suggestion(given)) else ""
    raise InputError(f"corpus.language: expected a code such as en, fr or ja, not {language!r}{advice}")


def unspaced_script(text: str) -> str | None:
    """The code of the language without spaces in whose script `text` is written, if only in part.

    Han characters without kana give `zh`, though they may be Japanese.
    """
    return next((code for code, script in _UNSPACED.items() if regex.search(script, text)), None)
