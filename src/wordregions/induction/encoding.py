"""From usages to vectors: through a model that wordregions loads, or through the user's own encoder."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, Protocol, runtime_checkable

import numpy as np

from wordregions.encoders import EncoderSettings
from wordregions.encoders.adapters import with_adapter
from wordregions.encoders.models import choose_encoder
from wordregions.encoders.small import small_encoder_for
from wordregions.encoders.source import VectorSource
from wordregions.errors import InputError
from wordregions.files import StrPath
from wordregions.induction.background import Background, background_for
from wordregions.induction.forms import PlainForms, for_encoder
from wordregions.induction.prior import Prior
from wordregions.induction.recipe import Recipe
from wordregions.induction.samples import Sample, Sampler
from wordregions.induction.space import Space
from wordregions.induction.vectors import float_vectors
from wordregions.usages import Usages

OWN = "object"  # the kind in the settings of a user's own encoder


@runtime_checkable
class UsageEncoder(Protocol):
    def encode(self, usages: Usages) -> Any:
        """A vector for each usage: (usages, dimensions)."""


class ModelEncoding:
    """A model also has layers, and vectors for a word alone and for the slots of templates."""

    def __init__(self, source: VectorSource) -> None:
        self.source, self.settings = source, source.settings
        self._small: VectorSource | None = None

    def small_source(self, language: str) -> VectorSource | None:
        """The vectors of the small encoder that goes with this one, if any does."""
        settings = small_encoder_for(self.settings, language)
        if settings and not (self._small and self._small.settings == settings):
            self._small = VectorSource(settings, self.source.folder, self.source.device, self.source.threads)
        return self._small

    def suited(self, recipe: Recipe) -> Recipe:
        return recipe

    def vectors(self, usages: Usages, forms: PlainForms | None) -> np.ndarray:
        """float32 (usages, layers, dimensions)"""
        return self.source.vectors(for_encoder(usages.table["word"].to_pylist(), usages.occurrences(), forms))

    def kept(self, usages: Usages, forms: PlainForms | None) -> np.ndarray:
        """The same, for usages whose vectors are worth storing."""
        return self.source.stored(for_encoder(usages.table["word"].to_pylist(), usages.occurrences(), forms))

    def samples(self, sampler: Sampler) -> Iterator[Sample]:
        return sampler.samples(self.source)

    def to_encode(self, *samplers: Sampler) -> tuple[int, int]:
        keys = np.unique(self.source.keys(item for sampler in samplers for item in sampler.items()))
        new = int(self.source.lacking(keys).sum())
        return new, len(keys) - new

    def background(
        self, usages: Usages, language: str, recipe: Recipe, templates: Mapping[str, str]
    ) -> Background:
        return background_for(usages, self.source, language, recipe, templates)


class OwnEncoding:
    """It is given the usages as they are, with their metadata, and its vectors are taken as they are."""

    def __init__(self, encoder: UsageEncoder | None, settings: EncoderSettings | None = None) -> None:
        self.encoder = encoder  # a saved model knows only its name
        self.settings = settings or EncoderSettings(type(encoder).__name__, (0,), revision="", kind=OWN)
        self._known: dict[tuple, np.ndarray] = {}

    def small_source(self, language: str) -> None:
        return None

    def suited(self, recipe: Recipe) -> Recipe:
        """The prior is guessed from the word alone, which is no usage."""
        return replace(recipe, prior=0)

    def vectors(self, usages: Usages, forms: PlainForms | None = None) -> np.ndarray:
        name = self.settings.model
        if self.encoder is None:
            raise InputError(
                f"the senses were found with your {name}; give it to SenseModel.load as `encoder`"
            )
        try:
            vectors = float_vectors(answer := self.encoder.encode(usages), np.float32)
        except InputError as error:
            raise InputError(f"{name}.encode: {error}") from error
        if len(answer) != len(usages):
            raise InputError(f"{name}.encode gave {len(answer):,} vectors for {len(usages):,} usages")
        return vectors[:, None]

    @staticmethod
    def _keys(usages: Usages) -> list[tuple]:
        ids, words = (usages.table[name].to_pylist() for name in ("id", "word"))
        return list(zip(ids, words, usages.occurrences(), strict=True))

    def kept(self, usages: Usages, forms: PlainForms | None = None) -> np.ndarray:
        """Each usage is encoded once."""
        keys = self._keys(usages)
        if new := [row for row, key in enumerate(keys) if key not in self._known]:
            self._known.update(zip([keys[row] for row in new], self.vectors(usages[new]), strict=True))
        return np.stack([self._known[key] for key in keys])

    def samples(self, sampler: Sampler) -> Iterator[Sample]:
        vectors = self.kept(sampler.usages)
        for word, rows in sampler.rows.items():
            if not len(rows):
                raise InputError(f"{word!r} has no usage, so {self.settings.model} cannot place it")
            yield Sample(word, rows, vectors[rows], vectors[rows].mean(axis=0), vectors[:0, 0])

    def to_encode(self, *samplers: Sampler) -> tuple[int, int]:
        keys = {key for sampler in samplers for key in self._keys(sampler.usages)}
        return len(keys - self._known.keys()), len(keys & self._known.keys())

    def background(
        self, usages: Usages, language: str, recipe: Recipe, templates: Mapping[str, str]
    ) -> Background:
        """A space that changes only the vectors' lengths, and a prior of zero."""
        zeros = np.zeros_like(self.kept(usages)[0])
        space = Space(zeros, zeros + 1, zeros[None, :0], np.linspace(0, 1, 101), zeros[:0])
        return Background(space, Prior(zeros, zeros[:, :1], zeros, zeros, zeros))


Encoding = ModelEncoding | OwnEncoding


def encoding_for(
    encoder: StrPath | EncoderSettings | UsageEncoder | None,
    language: str,
    store: StrPath | None = None,
    device: str = "auto",
    threads: int | None = None,
    last: Encoding | None = None,
    adapt: bool = False,
) -> Encoding:
    """The `last` one serves again if it is the same, as it may hold the model and vectors in memory.

    With `adapt`, a model gets the adapter that ships for it.
    """
    if isinstance(encoder, UsageEncoder) and not isinstance(encoder, str):  # text has an `encode` too
        return last if isinstance(last, OwnEncoding) and last.encoder is encoder else OwnEncoding(encoder)
    settings = encoder if isinstance(encoder, EncoderSettings) else choose_encoder(encoder, language)
    if settings.kind == OWN:
        return OwnEncoding(None, settings)
    source = VectorSource(with_adapter(settings) if adapt else settings, store, device, threads)
    if isinstance(last, ModelEncoding) and last.settings == source.settings and last.source.folder == store:
        if (last.source.device, last.source.threads) == (device, threads):
            return last
        source.store = last.source.store
    return ModelEncoding(source)
