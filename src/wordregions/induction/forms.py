"""Show the encoder one form of a word, so that no inflection, spelling or capital can look like a sense."""

from collections.abc import Iterable
from dataclasses import dataclass

from wordregions.corpus.text.segmenters import CAPITALISED_NOUNS, primary, segmenter
from wordregions.encoders import EncoderSettings, Occurrence
from wordregions.encoders.models import tells_apart
from wordregions.induction.own_forms import OwnForms, is_listed
from wordregions.queries import Query, base_form
from wordregions.spelling import fold, legible, plain


def as_legible(occurrence: Occurrence) -> Occurrence:
    """A ligature or a soft hyphen would give a word other tokens, and so what looks like another sense."""
    if legible(occurrence.text) == occurrence.text:
        return occurrence
    before, word, after = map(legible, occurrence.parts(reach=len(occurrence.text)))
    return Occurrence(before + word + after, len(before), len(before) + len(word))


@dataclass(frozen=True)
class PlainForms:
    """Rewrites a usage for the encoder. What is saved and shown stays as it was written."""

    cased: bool  # whether the encoder tells capitals from small letters
    language: str
    spaced: bool = False  # whether a word has other tokens without a space before it, as in RoBERTa
    casefolded: bool = False  # as in `Matching`: the word has ss for ß, and only its forms are spelt right
    own_forms: OwnForms | None = None  # those that stay; by default, all that are listed

    @classmethod
    def of(cls, encoder: EncoderSettings, language: str) -> "PlainForms":
        spaced = not segmenter(language) and tells_apart(encoder, "(the", "( the")
        return cls(tells_apart(encoder, "THE", "the"), language, spaced)

    def _stays(self, word: str, form: str) -> bool:
        if self.own_forms is None:
            return is_listed(form, word, self.language)
        return word in self.own_forms and fold(form) in self.own_forms[word]

    def _spelling(self, word: str, form: str) -> str:
        """What a wildcard has found is a word of its own, and is not replaced."""
        has_wildcard = Query.parse(word).has_wildcard
        base = plain(form) if has_wildcard else base_form(word)
        if self._stays(word, form):
            base = fold(form)
        without_case = str.casefold if self.casefolded else str.lower
        spelling = form if without_case(form) == without_case(base) else base
        if not self.cased:
            return spelling
        if base != base.lower() and not has_wildcard:  # it was sought with its capitals
            return base
        is_noun = primary(self.language) in CAPITALISED_NOUNS and form[0].isupper()
        small = spelling if spelling.islower() else fold(spelling, self.language)
        return small.capitalize() if is_noun else small

    def __call__(self, word: str, occurrence: Occurrence) -> Occurrence:
        before, form, after = occurrence.parts(reach=len(occurrence.text))
        spelling = self._spelling(word, form)
        if self.cased and (before + after).isupper():  # a headline
            before, after = before.lower(), after.lower()
        if self.spaced and not before.endswith(" "):
            before += " "
        return Occurrence(before + spelling + after, len(before), len(before) + len(spelling))


def for_encoder(
    words: Iterable[str], occurrences: Iterable[Occurrence], forms: PlainForms | None
) -> list[Occurrence]:
    """Without `forms`, the usages are encoded as they were written."""
    written = map(as_legible, occurrences)
    return list(map(forms, words, written) if forms else written)
