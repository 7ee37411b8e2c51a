"""Say which forms of each word were found, and which other spellings of it the corpus seems to have."""

import logging
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from wordregions.corpus.text.joining import is_known
from wordregions.errors import some_of
from wordregions.queries import Query
from wordregions.spelling import fold
from wordregions.usages import Origin

_FEW_WORDS = 20  # with more, only those are listed that were found in another form than their own
_MOST_CHECKED = 200  # words whose variants are sought
_SHOWN = 8  # forms of a word
_SHORTEST = 3  # letters; shorter words are all alike

# Spellings that do not tell two words apart, even where a dictionary has both.
_STANDARD = [
    ("ß", "ss"),
    ("v", "u"),
    (r"(?<=\w{3})our", "or"),
    (r"(?<=\w{3})iz(?=e|ing|at)", "is"),
    (r"(?<=\w{2})tre$", "ter"),
]
# Those of old prints. They also make two words alike, as `tank` and `thank`, so the other must be no word.
_OLD = [
    *[("uu", "w"), ("[yj]", "i"), ("th", "t"), ("ph", "f"), ("ck|c", "k"), ("dt", "t")],
    *[(r"([aou])e(?=\w)", r"\1"), ("ie", "i"), (r"(\w)\1", r"\1"), ("e$", "")],
]
_UNSTABLE = (
    "[^bglmr]"  # the other letters are at most doubled by these rules, and take no accents to speak of
)

log = logging.getLogger(__name__)


def forms_by_word(counts: Iterable[tuple[Sequence[str], int]]) -> dict[str, dict[str, int]]:
    """From the counts of pairs of a word and a form. The commonest form comes first."""
    forms = defaultdict[str, Counter[str]](Counter)
    for (word, form), count in counts:
        forms[word][form] += count
    return {
        word: dict(sorted(own.items(), key=lambda each: (-each[1], each[0]))) for word, own in forms.items()
    }


def _respelt(word: str, rules: Iterable[tuple[str, str]]) -> str:
    for pattern, replacement in rules:
        word = re.sub(pattern, replacement, word, flags=re.MULTILINE)
    return word


def _loosely(word: str) -> str:
    """Many words can go at once, on a line each."""
    letters = unicodedata.normalize("NFD", _respelt(word, _STANDARD))
    accents = dict.fromkeys(ord(each) for each in set(letters) if unicodedata.combining(each))
    return _respelt(letters.translate(accents), _OLD)


def _near(spellings: Iterable[str], counts: pd.DataFrame) -> Counter[str]:
    """The corpus's words that have the same stable letters. Arrow does this for them all."""
    patterns = set()
    for word in spellings:
        stable = re.sub(r"(.)\1+", r"\1", re.sub(_UNSTABLE, "", _loosely(word)))
        patterns.add(f"{_UNSTABLE}*".join(["", *(f"(?:{letter}{_UNSTABLE}*)+" for letter in stable), ""]))
    fits = pc.match_substring_regex(pa.array(counts["word"], pa.string()), f"^(?:{'|'.join(patterns)})$")
    return Counter(counts[fits.to_numpy(zero_copy_only=False)].groupby("word")["count"].sum().to_dict())


def likely_variants(origin: Origin, counts: Sequence[pd.DataFrame]) -> dict[str, dict[str, int]]:
    """For each word, the counts of unmatched words that differ from one of its forms in spelling alone."""
    language, words = origin.language or "en", list(origin.frequencies)[:_MOST_CHECKED]
    own = {
        word: {fold(each, language) for each in [*Query.parse(word).spellings, *origin.forms.get(word, ())]}
        for word in words
    }
    sought = {
        word: {each for each in forms if each.isalpha() and len(each) >= _SHORTEST}
        for word, forms in own.items()
    }
    if not any(sought.values()):
        return {}
    near = _near(set().union(*sought.values()), pd.concat(counts))
    by_key = defaultdict(list)
    for other, key in zip(near, _loosely("\n".join(near)).split("\n"), strict=False):
        by_key[key].append(other)

    def is_variant(other: str, form: str) -> bool:
        is_standard = _respelt(other, _STANDARD) == _respelt(form, _STANDARD)
        return len(other) >= _SHORTEST and (is_standard or not is_known(other, language))

    found = {}
    for word, forms in sought.items():
        others = {
            other
            for form in forms
            for other in by_key[_loosely(form)]
            if other not in own[word] and is_variant(other, form)
        }
        if others:
            found[word] = {
                other: near[other] for other in sorted(others, key=lambda each: (-near[each], each))
            }
    return found


def _listed(counts: Mapping[str, int]) -> str:
    return some_of([f"{form} ({count:,})" for form, count in counts.items()], _SHOWN)


def report_forms(origin: Origin, counts: Sequence[pd.DataFrame]) -> None:
    """`counts` are those of the corpus's words."""
    for word, forms in sorted(origin.forms.items()):
        if len(origin.forms) <= _FEW_WORDS or any(fold(form) != word for form in forms):
            log.info("Forms of %s: %s", word, _listed(forms))
    for word, variants in likely_variants(origin, counts).items():
        query = Query.parse(word)
        wider = query._replace(spellings=(*query.spellings, next(iter(variants))))
        log.warning(
            "Not matched, but spelt like %s: %s. To add one, ask for '%s'.", word, _listed(variants), wider
        )
