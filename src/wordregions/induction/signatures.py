"""A usage's signature is what its sense is judged by: one unit vector.

With an adapter, it is the adapter's vector. Otherwise it is three views of the usage, end to end: its
vector in the space, the words that could stand in its place, and its vector under the lens. So the product of
two such signatures is a weighted mean of three cosines.
"""

import zlib
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from wordregions.corpus.text.segmenters import segmenter
from wordregions.encoders import EncoderSettings
from wordregions.induction.cue import forms_for
from wordregions.induction.forms import PlainForms
from wordregions.induction.lens import Lens, shipped_lens
from wordregions.induction.own_forms import OwnForms, own_forms_in
from wordregions.induction.recipe import Recipe
from wordregions.induction.vectors import unit
from wordregions.queries import base_form
from wordregions.spelling import fold, same_stem
from wordregions.usages import Usages

if TYPE_CHECKING:
    from wordregions.encoders.head import Head

SUBSTITUTES = 100  # of each usage
TEMPERATURE = 2
BUCKETS = 1024  # into which substitutes are hashed
# Lists of substitutes overlap less than vectors do. With this floor under their cosine, one `merge` suits
# an encoder whichever of the views it has.
FLOOR = 0.2
_SPARE = 20  # further guesses, as some are forms of the word itself


def head_for(encoder: EncoderSettings | None, language: str) -> "Head | None":
    """None also in a language without spaces, of which a model's vocabulary has few whole words."""
    if not encoder or encoder.kind != "transformer" or segmenter(language):
        return None
    from wordregions.encoders.head import load_head

    return load_head(encoder)


def substitute_vectors(head: "Head", word: str, last_layer: np.ndarray, lemmas_in: str = "") -> np.ndarray:
    """(usages, BUCKETS), of length 1: the roots of the probabilities of the head's best guesses.

    With a language for `lemmas_in`, a guess counts as its lemma. So *habits* for *customs* is like *habit*
    for *custom*.
    """
    guesses, scores = head.best_words(last_layer, SUBSTITUTES + _SPARE)
    distinct, places = np.unique(guesses, return_inverse=True)
    spellings = [fold(head.words[index]) for index in distinct.tolist()]
    if lemmas_in:
        from simplemma import lemmatize

        spellings = [lemmatize(each, lang=lemmas_in) if each else each for each in spellings]
    is_other = np.array([not same_stem(each, word) for each in spellings])[places]
    is_kept = is_other & (is_other.cumsum(axis=1) <= SUBSTITUTES)
    roots = np.exp((scores - scores[:, :1]) / (2 * TEMPERATURE)) * is_kept

    # Each word has a bucket and a sign, so two words that share a bucket do not make lists alike on average.
    hashes = np.array([zlib.crc32(each.encode()) for each in spellings])[places]
    buckets, signs = hashes % BUCKETS, np.where(hashes // BUCKETS % 2, 1, -1)
    vectors = np.zeros((len(last_layer), BUCKETS), np.float32)
    np.add.at(vectors, (np.arange(len(vectors))[:, None], buckets), signs * roots)
    return unit(vectors)


@dataclass(frozen=True, eq=False)
class Signer:
    """Uses those of the views that the encoder has. Without an encoder, there are no substitutes."""

    recipe: Recipe
    encoder: EncoderSettings | None = None
    language: str = "en"
    lens: Lens | None = None
    casefolded: bool = False
    own_forms: OwnForms = field(default_factory=dict)

    @property
    def is_adapted(self) -> bool:
        """`by_lens` of 0 does without all that was learnt from sense labels."""
        return bool(self.encoder and self.encoder.adapter and self.recipe.by_lens)

    @cached_property
    def forms(self) -> PlainForms | None:
        """How usages are rewritten before they are encoded."""
        if not (self.encoder and self.recipe.plain_forms):
            return None
        forms = forms_for(self.encoder, self.language, self.recipe.cue)
        return replace(forms, casefolded=self.casefolded, own_forms=self.own_forms)

    def substitutes(self, word: str, vectors: np.ndarray) -> np.ndarray:
        """(usages, BUCKETS), or no columns. This view alone needs the encoder, so a model keeps it."""
        is_wanted = self.recipe.by_substitutes and not self.is_adapted
        if is_wanted and (head := head_for(self.encoder, self.language)):
            lemmas_in = self.language if word in self.own_forms else ""
            return substitute_vectors(head, fold(base_form(word)), vectors[:, -1], lemmas_in)
        return np.empty((len(vectors), 0), np.float32)

    def sign(self, vectors: np.ndarray, points: np.ndarray, substitutes: np.ndarray) -> np.ndarray:
        """From the encoder's `vectors` (usages, layers, dimensions), and their joined `points`."""
        if self.is_adapted:
            return unit(vectors[:, 0].astype(np.float32))
        recipe, views = self.recipe, list[tuple[float, np.ndarray]]()
        if substitutes.shape[1]:
            views.append((recipe.by_substitutes * (1 - FLOOR), substitutes.astype(np.float32)))
            views.append((recipe.by_substitutes * FLOOR, np.ones((len(points), 1))))
        if recipe.by_lens and self.lens:
            views.append((recipe.by_lens, self.lens(vectors)))
        if recipe.by_space or not views:
            views.append((recipe.by_space or 1, points))
        return unit(np.hstack([weight**0.5 * view for weight, view in views], dtype=np.float32))


def signer_for(recipe: Recipe, encoder: EncoderSettings, language: str, usages: Usages) -> Signer:
    """With the encoder's lens if one ships, and the forms of the `usages` that are words of their own."""
    lens = shipped_lens(encoder) if recipe.by_lens else None
    own_forms = own_forms_in(usages, language) if recipe.plain_forms else {}
    return Signer(recipe, encoder, language, lens, own_forms=own_forms)
