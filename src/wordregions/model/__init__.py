"""The sense model: fit it to usages, then ask it, tag with it and save it."""

import logging
from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING, Any, Literal, Self

import numpy as np

from wordregions.corpus.text.segmenters import check_language
from wordregions.encoders import EncoderSettings
from wordregions.encoders.models import choose_encoder
from wordregions.encoders.source import VectorSource
from wordregions.errors import InputError, some_of
from wordregions.files import StrPath
from wordregions.induction.background import Background, background_for
from wordregions.induction.induce import Inducer
from wordregions.induction.names import Namer
from wordregions.induction.recipe import nearest_granularity, recipe_for
from wordregions.induction.samples import Sampler, templates_for
from wordregions.induction.signatures import Signer, signer_for
from wordregions.induction.vectors import NOISE, largest_first
from wordregions.inventory import writing
from wordregions.inventory.assemble import as_labelled, as_regions, describe_word
from wordregions.inventory.editing.rebuild import inherit
from wordregions.inventory.folder import Folder
from wordregions.inventory.loading import load, load_labelled
from wordregions.inventory.presets import Labeller
from wordregions.inventory.sense_regions import SenseRegions
from wordregions.inventory.traces import Tracer
from wordregions.model.corrections import Corrections
from wordregions.model.questions import Questions
from wordregions.progress import progress, showing
from wordregions.usages import Usages, html_table
from wordregions.views.frames import senses_frame, summary

if TYPE_CHECKING:
    import pandas as pd

_BATCH = 512  # new usages that are encoded at once

log = logging.getLogger(__name__)


def _checked(usages: object) -> Usages:
    if not isinstance(usages, Usages):
        raise InputError(f"expected Usages, from `find` or `Usages.from_frame`, not {type(usages).__name__}")
    return usages


def _batches(usages: Usages) -> Iterable[Usages]:
    batches = (Usages(usages.table.slice(start, _BATCH)) for start in range(0, len(usages), _BATCH))
    return progress(batches, "Encoding", len(usages), len)


def _as_codes(labels: Any) -> np.ndarray:
    """Labels of any kind as numbers. -1 and missing ones are noise."""
    import pandas as pd

    given = pd.Series(list(labels))
    return pd.factorize(given.mask(given == NOISE))[0]


@dataclass(eq=False, repr=False)
class SenseModel(Questions, Corrections):
    """Finds the senses of each word among its usages.

    Parameters
    ----------
    encoder : a Hugging Face encoder, by name or folder; by default BERT, multilingual outside English
    language : by default the one that `find` was given, or else English
    granularity : `coarse`, or `fine` for more senses
    clusterer : a scikit-learn clusterer to use in place of ours; each word gets a copy
    space : by default the encoder's own. `Usages` of many words fit a new one. `raw` is the paper's: the top
        layer's vectors as they are, which needs a `clusterer`
    recipe : values for `best.recipe` of config.yaml, which override the granularity's
    templates : the slots' sentences; by default those of config.yaml in English, and otherwise none
    store : a folder in which vectors outlast the program. In memory, they take 6 kB a usage with BERT-base
    device, threads : where the encoder runs: `cpu`, `cuda`, `mps` or `auto`, and on how many cores
    progress : whether a long step shows a bar
    """

    encoder: StrPath | EncoderSettings | None = None
    language: str | None = None
    granularity: str = "coarse"
    clusterer: Any = None
    _: KW_ONLY
    space: Usages | Literal["raw"] | None = None
    recipe: Mapping[str, Any] = field(default_factory=dict)
    templates: Mapping[str, str] | None = None
    store: StrPath | None = None
    device: str = "auto"
    threads: int | None = None
    progress: bool = True

    def __post_init__(self) -> None:
        self._source: VectorSource | None = None
        recipe_for(self.granularity, **self.recipe)
        if not (self.space in (None, "raw") or isinstance(self.space, Usages)):
            raise InputError(f"space must be None, 'raw' or Usages, not {self.space!r:.60}")
        is_clusterer = hasattr(self.clusterer, "fit_predict") and not isinstance(self.clusterer, type)
        if not is_clusterer and (self.clusterer is not None or self.space == "raw"):
            raise InputError(
                f"expected an object with `fit_predict`, such as KMeans(2), not {self.clusterer!r}"
            )
        if self.device not in ("auto", "cpu", "cuda", "mps"):
            raise InputError(f"device must be auto, cpu, cuda or mps, not {self.device!r}")

    def _settle(self, usages: Usages) -> tuple[str, VectorSource, Mapping[str, str] | None]:
        """The language, the encoder's vectors and the templates that the settings come to for `usages`."""
        language = check_language(self.language or _checked(usages).origin.language or "en")
        encoder = self.encoder
        if not isinstance(encoder, EncoderSettings):
            encoder = choose_encoder(encoder, language)
        # In memory, the last fit's vectors serve again.
        if not self._source or self._source.settings != encoder or self.store is not None:
            self._source = VectorSource(encoder, self.store, self.device, self.threads)
        templates = None if self.space == "raw" else templates_for(encoder, language, self.templates)
        return language, self._source, templates

    def _signer(self, encoder: EncoderSettings, language: str) -> Signer | None:
        recipe = recipe_for(self.granularity, **self.recipe)
        return None if self.space == "raw" else signer_for(recipe, encoder, language)

    def _inducer(self, usages: Usages, language: str, source: VectorSource, templates: Any) -> Inducer:
        recipe, background = recipe_for(self.granularity, **self.recipe), None
        if isinstance(self.space, Usages):
            background = Background.of(self.space, source, recipe, templates)
        elif self.space is None:
            background = background_for(usages, source, language, recipe, templates)
        return Inducer(background, recipe, self.clusterer, self._signer(source.settings, language))

    def to_encode(self, usages: Usages) -> tuple[int, int]:
        """How many items `fit` would encode for `usages`, and how many it would find stored."""
        language, source, templates = self._settle(usages)
        signer = self._signer(source.settings, language)
        items = Sampler(usages, templates, forms=signer.forms if signer else None).items()
        if isinstance(self.space, Usages):
            items += Sampler(self.space, templates).items()
        keys = np.unique(source.keys(items))
        new = int(source.lacking(keys).sum())
        return new, len(keys) - new

    def fit(self, usages: Usages, *, labels: Any = None, absent: Iterable[str] = ()) -> Self:
        """Find the senses. If the model has some already, they pass on their ids and corrections.

        `labels` are clusters that are known already, one for each usage. Each of the `absent` words, which
        have no usage, gets one sense from the encoder alone. Time is that of encoding each usage once.
        """
        if not len(_checked(usages)):
            raise InputError("there are no usages; none of the words occurs in the corpus")
        if labels is not None and len(labels := _as_codes(labels)) != len(usages):
            raise InputError(f"there are {len(usages)} usages, but {len(labels)} labels")
        with showing(self.progress):
            language, source, templates = self._settle(usages)
            inducer = self._inducer(usages, language, source, templates)
            absent = [absent] if isinstance(absent, str) else absent
            forms = inducer.signer.forms if inducer.signer else None
            lacking, is_ours = map(usages.origin.matching.stored, absent), self.clusterer is None
            sampler, words = Sampler(usages, templates, lacking, forms, by_content=is_ours), []
            samples = sampler.samples(source)
            namer = Namer(source.settings, language, usages.origin.vocabulary)
            tracer, occurrences = Tracer(namer, inducer.layers), usages.occurrences()
            for prepared in progress(inducer.prepare(samples), "Finding senses", len(sampler.rows)):
                rows = prepared.sample.rows
                senses = inducer.label(prepared) if labels is None else largest_first(labels[rows])
                words.append(
                    describe_word(prepared, senses, [occurrences[row] for row in rows], inducer, namer)
                )
                tracer.add(prepared, senses)
        fitted = (
            as_regions(words, usages.origin, inducer, source.settings, language),
            as_labelled(words, usages, tracer.finish()),
        )
        self._fitted = inherit(fitted, self._fitted) if self._fitted else fitted
        self.regions_.source = source
        return self

    def keep_ids(self, earlier: "SenseModel") -> Self:
        """Give each sense the id of the sense of `earlier` that it continues, and take its corrections."""
        self._fitted = inherit(self._parts, earlier._parts)
        return self

    def fit_predict(self, usages: Usages) -> np.ndarray:
        """Fit, and give `labels_`."""
        return self.fit(usages).labels_

    def transform(self, usages: Usages) -> np.ndarray:
        """The usages' vectors in the space, as a `clusterer` gets them: (usages, dimensions), float32."""
        regions = self.regions_
        [sense, *_] = next(iter(regions.values()))
        points = [np.empty((0, len(sense.vector)), np.float32)]
        with showing(self.progress):
            for batch in _batches(_checked(usages)):
                vectors = regions.encode(batch.table["word"].to_pylist(), batch.occurrences())
                points.append(regions.joined(regions.in_space(vectors)))
        return np.concatenate(points)

    def predict(self, usages: Usages, *, preset: str = "exact") -> np.ndarray:
        """A sense id for each usage, in their order. -1 is no known sense. `preset` is as for `annotate`."""
        label = Labeller(self.regions_, preset, self._parts[1])
        if unknown := [word for word in _checked(usages).rows if word not in self.regions_]:
            log.warning("Not fitted, so of no known sense: %s", some_of(unknown))
        is_known = np.ones(len(usages), bool)
        for word in unknown:
            is_known[usages.rows[word]] = False
        with showing(self.progress):
            found = [label(batch)["sense"] for batch in _batches(usages[np.flatnonzero(is_known)])]
        labels = np.full(len(usages), NOISE)
        labels[is_known] = np.concatenate([np.empty(0, int), *found])
        return labels

    def senses(self, word: str | None = None) -> "pd.DataFrame":
        """A row for each sense of `word`, or of all words, largest first. `run#5` gives that one sense."""
        return senses_frame(self.regions_, list(self.regions_) if word is None else [word])

    def save(self, folder: StrPath) -> None:
        """Write the senses and every usage. Other files in `folder` are left alone."""
        writing.save(*self._parts, folder)

    @classmethod
    def load(cls, folder: StrPath, encoder: StrPath | None = None) -> Self:
        """Open a saved model, a build or a run. `encoder` is the new place of a local model that moved."""
        with Folder(folder).locked():
            regions = load(folder, encoder)
            labelled = load_labelled(folder, regions)
        clusterer = None if regions.clustering.method == "best" else regions.clustering
        model = cls(regions.source.settings, regions.language, clusterer=clusterer)
        if isinstance(regions, SenseRegions):
            model.granularity, model.recipe = nearest_granularity(regions.measures.recipe)
            model.templates = None if regions.slots.shape[1] else {}
        else:
            model.space = "raw"
        model._fitted = regions, labelled
        return model

    def __repr__(self) -> str:
        if self._fitted:
            return f"SenseModel: {summary(self.regions_)}, from {len(self.usages_):,} usages"
        return f"SenseModel(encoder={self.encoder!r}, granularity={self.granularity!r}), not fitted"

    def _repr_html_(self) -> str | None:
        if not self._fitted:
            return None
        return html_table(repr(self), senses_frame(self.regions_, list(self.regions_)[:10]))
