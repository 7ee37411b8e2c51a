"""An encoder's space and prior, which are fitted to a background of words that nobody asked for.

The default encoders' come with the package. Any other's is fitted once, to a smaller one, and cached.
"""

import json
import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from wordregions.encoders import EncoderSettings
from wordregions.encoders.models import has_byte_level_bpe
from wordregions.encoders.source import VectorSource
from wordregions.errors import InputError
from wordregions.files import StrPath, atomic, cache_folder, hash64
from wordregions.induction.prior import Prior
from wordregions.induction.recipe import Recipe
from wordregions.induction.samples import Sample, Sampler
from wordregions.induction.space import Space, calibrate, fit_space
from wordregions.usages import Usages

SHIPPED = Path(__file__).with_name("spaces")
VERSION = 1  # raise it when the same settings come to give another space
PRIOR_RANK = 128
# With more usages of each, the common words would give most of the pairs, and set the thresholds too low.
QUICK_WORDS, QUICK_OCCURRENCES = 400, 4

log = logging.getLogger(__name__)


def describe(encoder: EncoderSettings, language: str, recipe: Recipe, templates: Mapping[str, str]) -> str:
    """All that a saved background must share with a model to serve it."""
    model = {"version": VERSION, "revision": encoder.revision, "layers": encoder.layers}
    if has_byte_level_bpe(encoder):  # older priors were fitted to lone words without their space
        model["spaced"] = True
    shape = {"drop": recipe.drop, "sense_layers": recipe.sense_layers, "normalise": recipe.normalise}
    return json.dumps(model | shape | {"english": language == "en", "templates": templates})


@dataclass(frozen=True, eq=False)
class Background:
    space: Space
    prior: Prior

    @classmethod
    def fit(cls, samples: Sequence[Sample], recipe: Recipe, encoder: EncoderSettings) -> "Background":
        space = fit_space(samples, recipe, len(encoder.layers))
        return cls(space, Prior.fit(samples, space))

    @classmethod
    def of(
        cls, usages: Usages, source: VectorSource, recipe: Recipe, templates: Mapping[str, str]
    ) -> "Background":
        return cls.fit(list(Sampler(usages, templates).samples(source)), recipe, source.settings)

    def for_other_languages(self, words: Sequence[Sample], recipe: Recipe) -> "Background":
        """The same axes, with the thresholds and the prior of `words` in other languages.

        The vectors of a language share a direction, which makes them all more alike. That raises the
        self-similarity of any language but the background's own by about the same amount.
        """
        space = calibrate(self.space, words, recipe)
        return Background(space, Prior.fit(words, space))

    def save(self, path: StrPath, description: str) -> None:
        arrays = vars(self.space) | vars(self.prior.reduced(PRIOR_RANK))
        with atomic(path) as draft:
            contiguous = {name: np.ascontiguousarray(array) for name, array in arrays.items()}
            draft.write_bytes(save(contiguous, {"serves": description}))

    @classmethod
    def load(cls, path: Path, description: str) -> "Background | None":
        """None if it serves another model."""
        try:
            with safe_open(path, "numpy") as saved:
                if saved.metadata()["serves"] != description:
                    return None
                parts: list[Any] = [Space, Prior]
                return cls(*(part(*(saved.get_tensor(each.name) for each in fields(part))) for part in parts))
        except SafetensorError as error:
            raise InputError(f"{path} is damaged ({error}); delete it and run again") from error


def shipped_background(description: str) -> Background | None:
    return next(
        filter(None, (Background.load(path, description) for path in SHIPPED.glob("*.safetensors"))), None
    )


def background_for(
    usages: Usages, source: VectorSource, language: str, recipe: Recipe, templates: Mapping[str, str]
) -> Background:
    """English is fitted to gensim's Wikipedia sample, and any other language to the corpus of `usages`."""
    description = describe(source.settings, language, recipe, templates)
    if shipped := shipped_background(description):
        return shipped
    # These bring every reader of corpora, which a correction or a look-up does without.
    from wordregions.corpus.order import in_settled_order
    from wordregions.corpus.paths import SAMPLE, gensim_file
    from wordregions.corpus.reading import file_names, read_files
    from wordregions.corpus.search.corpus import Corpus, sample_texts

    sentences: Sequence[str] = ()
    if language != "en":
        sentences = usages.origin.sentences or sample_texts(usages.table["text"].to_pylist())
    key = hash64(description, language, *sentences)
    path = cache_folder() / "spaces" / f"{Path(source.settings.model).name}-{key:016x}.safetensors"
    if not path.exists():
        log.info("Fitting a space for %s; later builds reuse it", source.settings.model)
        documents = (
            in_settled_order(sentences) if sentences else read_files(file_names([gensim_file(SAMPLE)]), 0)
        )
        with Corpus.of(documents, language, min_words=1 if sentences else 4) as corpus:
            drawn = corpus.background(QUICK_WORDS, QUICK_OCCURRENCES)
        own = VectorSource(source.settings, None, source.device, source.threads)  # no build needs these again
        Background.of(drawn, own, recipe, templates).save(path, description)
    background = Background.load(path, description)
    assert background
    return background
