"""Show the encoder one form of a word, so that neither inflection nor letter case can look like a sense."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from wordregions.corpus.segmenters import CAPITALISED_NOUNS, primary, segmenter
from wordregions.encoders import EncoderSettings, Occurrence
from wordregions.encoders.models import tells_apart
from wordregions.spelling import fold


def composed(occurrence: Occurrence) -> Occurrence:
    """With its accents composed, as they are in a corpus's sentences."""
    if unicodedata.is_normalized("NFC", occurrence.text):
        return occurrence
    parts = occurrence.parts(reach=len(occurrence.text))
    before, word, after = (unicodedata.normalize("NFC", part) for part in parts)
    return Occurrence(before + word + after, len(before), len(before) + len(word))


@dataclass(frozen=True)
class PlainForms:
    """Rewrites a usage for the encoder. What is saved and shown stays as it was written."""

    cased: bool  # whether the encoder tells capitals from small letters
    language: str
    spaced: bool = False  # whether a word has other tokens without a space before it, as in RoBERTa

    @classmethod
    def of(cls, encoder: EncoderSettings, language: str) -> "PlainForms":
        spaced = not segmenter(language) and tells_apart(encoder, "(the", "( the")
        return cls(tells_apart(encoder, "THE", "the"), language, spaced)

    def __call__(self, word: str, occurrence: Occurrence) -> Occurrence:
        before, form, after = occurrence.parts(reach=len(occurrence.text))
        plain = form if fold(form) == word else word
        if self.cased:
            is_noun = primary(self.language) in CAPITALISED_NOUNS and form[0].isupper()
            plain = plain.capitalize() if is_noun else plain.lower()
            if (before + after).isupper():  # a headline
                before, after = before.lower(), after.lower()
        if self.spaced and not before.endswith(" "):
            before += " "
        return Occurrence(before + plain + after, len(before), len(before) + len(plain))


def for_encoder(
    words: Iterable[str], occurrences: Iterable[Occurrence], forms: PlainForms | None
) -> list[Occurrence]:
    """Without `forms`, the usages are encoded as they were written."""
    written = map(composed, occurrences)
    return list(map(forms, words, written) if forms else written)
