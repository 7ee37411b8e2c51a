"""The sense model: fit it to usages, then ask it, tag with it and save it."""

import logging
from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field, fields, replace
from typing import Any, Literal, Self

import numpy as np

from wordregions.corpus.text.segmenters import check_language
from wordregions.encoders import EncoderSettings
from wordregions.errors import InputError, some_of
from wordregions.files import StrPath
from wordregions.induction.background import Background
from wordregions.induction.clusterers import Setting
from wordregions.induction.encoding import OwnEncoding, UsageEncoder
from wordregions.induction.induce import Inducer
from wordregions.induction.presets import DEFAULT_PRESET, check_preset
from wordregions.induction.recipe import recipe_for
from wordregions.induction.samples import Sampler, templates_for
from wordregions.induction.signatures import signer_for
from wordregions.induction.vectors import NOISE
from wordregions.inventory.inventory import Inventory, as_inventory
from wordregions.model.correcting import Corrections
from wordregions.model.corrections.rebuild import inherit
from wordregions.model.fitting import Labels, found_words, on_disk
from wordregions.model.labeller import Labeller
from wordregions.model.lexicon import Lexicon
from wordregions.model.listing import check_inventory
from wordregions.model.method import Arguments, Method, Runtime, check_device
from wordregions.model.questions import Questions
from wordregions.model.storage import reading, writing
from wordregions.model.storage.folder import Folder
from wordregions.model.storage.layout import CORRECTIONS, FILES
from wordregions.progress import progress, showing
from wordregions.usages import Usages

_BATCH = 512  # new usages that are encoded at once

log = logging.getLogger(__name__)


def _checked(usages: object) -> Usages:
    if not isinstance(usages, Usages):
        raise InputError(f"expected Usages, from `find` or `Usages.from_frame`, not {type(usages).__name__}")
    return usages


def _batches(usages: Usages) -> Iterable[Usages]:
    batches = (Usages(usages.table.slice(start, _BATCH)) for start in range(0, len(usages), _BATCH))
    return progress(batches, "Encoding", len(usages), len)


@dataclass(eq=False, repr=False)
class SenseModel(Questions, Corrections):
    """Finds the senses of each word among its usages.

    Parameters
    ----------
    encoder
        A Hugging Face encoder, by name or folder; by default BERT, and outside English XLM-R with an adapter.
        `large` is BERT-large. Or any object whose `encode(usages)` gives a vector for each usage.
    language
        By default the one that `find` was given, or else English.
    granularity
        `coarse`, or `fine` for more senses.
    clusterer
        A scikit-learn clusterer to use in place of ours; each word gets a copy.
    inventory
        An `Inventory`, a file of senses or `wordnet`. Usages then get its senses, and those that fit none are
        grouped into further ones.
    space
        By default the encoder's own. `Usages` of many words fit a new one. `raw` is the paper's: the top
        layer's vectors as they are, which needs a `clusterer`.
    recipe
        Values for `best.recipe` of config.yaml, which override the granularity's.
    templates
        The slots' sentences; by default those of config.yaml in English, and otherwise none.
    preset
        How the usages of a word with over 300 are labelled. `balanced` finds senses in a sample, lets a small
        encoder label the rest, and encodes in full those that it doubts. `fast` doubts fewer, and `exact`
        encodes all in full.
    store
        A folder in which vectors outlast the program. In memory, they take 6 kB a usage with BERT-base.
    device, threads
        Where the encoder runs: `cpu`, `cuda`, `mps` or `auto`, and on how many cores.
    progress
        Whether a long step shows a bar.
    """

    encoder: StrPath | EncoderSettings | UsageEncoder | None = None
    language: str | None = None
    granularity: str = "coarse"
    clusterer: Any = None
    _: KW_ONLY
    inventory: Inventory | StrPath | None = None
    space: Usages | Literal["raw"] | None = None
    recipe: Mapping[str, Any] = field(default_factory=dict)
    templates: Mapping[str, str] | None = None
    preset: str = DEFAULT_PRESET
    store: StrPath | None = None
    device: str = "auto"
    threads: int | None = None
    progress: bool = True

    def __post_init__(self) -> None:
        self._runtime = Runtime()
        self._check()

    def _check(self) -> None:
        if not isinstance(self.encoder, StrPath | EncoderSettings | UsageEncoder | None):
            raise InputError(
                f"encoder must be a name, a folder or an object with `encode`, not {self.encoder!r:.60}"
            )
        recipe_for(self.granularity, **self.recipe)
        if not (self.space in (None, "raw") or isinstance(self.space, Usages)):
            raise InputError(f"space must be None, 'raw' or Usages, not {self.space!r:.60}")
        is_clusterer = hasattr(self.clusterer, "fit_predict") and not isinstance(self.clusterer, type)
        if not is_clusterer and (self.clusterer is not None or self.space == "raw"):
            raise InputError(
                f"expected an object with `fit_predict`, such as KMeans(2), not {self.clusterer!r}"
            )
        check_preset(self.preset)
        check_device(self.device)

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The arguments, as scikit-learn's `clone` asks for them."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def set_params(self, **params: Any) -> Self:
        """The senses stay as they are until the next `fit`."""
        if unknown := sorted(params.keys() - self.get_params().keys()):
            raise InputError(f"SenseModel has no argument {unknown[0]!r}")
        replace(self, **params)  # which checks them
        vars(self).update(params)
        return self

    def _plan(self, usages: Usages) -> tuple[Method, Mapping[str, str] | None]:
        """The method, as yet without its space, and the templates that the settings come to for `usages`."""
        self._check()
        language = check_language(self.language or _checked(usages).origin.language or "en")
        runtime = Runtime(None, self.store, self.device, self.threads, self._runtime.last)
        encoding, self._runtime = runtime.encoding(self.encoder, language, self.space != "raw"), runtime
        runtime.own = encoding.encoder if isinstance(encoding, OwnEncoding) else None
        encoder, signer, templates = encoding.settings, None, None
        if self.space != "raw":
            suited = encoding.suited(recipe_for(self.granularity, **self.recipe))
            signer = signer_for(suited, encoder, language, usages)
            templates = templates_for(encoder, language, self.templates)
        clustering = self.clusterer
        if not isinstance(clustering, Setting):
            clustering = Setting("best" if clustering is None else type(clustering).__name__)
        recipe = {key: np.array(value).item() for key, value in self.recipe.items()}
        arguments = Arguments(
            self.granularity, recipe, None if self.templates is None else dict(self.templates), self.preset
        )
        return Method(
            encoder, language, usages.origin.matching, clustering, None, signer, arguments, runtime
        ), templates

    def _background(self, usages: Usages, method: Method, templates: Any) -> Background | None:
        if not method.signer:
            return None
        if isinstance(self.space, Usages):
            return Background.fit(
                list(method.encoding.samples(Sampler(self.space, templates))),
                method.signer.recipe,
                method.encoder,
            )
        return method.encoding.background(usages, method.language, method.signer.recipe, templates)

    def _sampler(
        self,
        usages: Usages,
        method: Method,
        templates: Any,
        absent: Iterable[str] = (),
        is_labelled: bool = False,
    ) -> Sampler:
        """Only our own clustering can find senses in a sample, and label the rest."""
        is_ours, forms = self.clusterer is None, method.signer.forms if method.signer else None
        in_part = is_ours and not is_labelled and self.preset != "exact" and bool(method.small_source())
        return Sampler(usages, templates, map(usages.origin.matching.stored, absent), forms, is_ours, in_part)

    def _samplers(self, usages: Usages) -> tuple[Method, list[Sampler]]:
        """That of the `usages`, and that of a space that is to be fitted."""
        method, templates = self._plan(usages)
        own_space = [Sampler(self.space, templates)] if isinstance(self.space, Usages) else []
        return method, [self._sampler(usages, method, templates), *own_space]

    def to_encode(self, usages: Usages) -> tuple[int, int]:
        """How many items `fit` would encode for `usages`, and how many it would find stored. Of a word with
        over 300 usages, only the sample counts here."""
        method, samplers = self._samplers(usages)
        return method.encoding.to_encode(*samplers)

    def _find_senses(self, usages: Usages, labels: Labels | None, absent: Iterable[str]) -> Lexicon:
        method, templates = self._plan(usages)
        inventory = None if self.inventory is None else as_inventory(self.inventory)
        if inventory:
            check_inventory(inventory, method)
        signer, background = method.signer, self._background(usages, method, templates)
        inducer = Inducer(
            background, signer.recipe if signer else recipe_for("coarse"), self.clusterer, signer
        )
        method = replace(
            method, measures=inducer.measures, has_wordnet=bool(inventory and inventory.has_wordnet)
        )
        if usages.table["text"].num_chunks > 1:
            usages = replace(usages, table=usages.table.combine_chunks())
        sampler = self._sampler(usages, method, templates, absent, labels is not None)
        words = found_words(sampler, inducer, method, labels, inventory)
        return Lexicon(method, usages, {word.word: word for word in on_disk(words, self.store)})

    def fit(self, usages: Usages, *, labels: Any = None, absent: Iterable[str] = ()) -> Self:
        """Find the senses. If the model has some already, they pass on their ids and corrections.

        `labels` are clusters that are known already, one for each usage; texts become their keys and names.
        Each of the `absent` words, which have no usage, gets one sense from the encoder alone. Time is mostly
        that of encoding.
        """
        if not len(_checked(usages)):
            raise InputError("there are no usages; none of the words occurs in the corpus")
        if labels is not None and len((labels := Labels.of(labels)).codes) != len(usages):
            raise InputError(f"there are {len(usages)} usages, but {len(labels.codes)} labels")
        with showing(self.progress):
            lexicon = self._find_senses(usages, labels, [absent] if isinstance(absent, str) else absent)
            self._lexicon = inherit(lexicon, self._fitted) if self._fitted else lexicon
        return self

    def keep_ids(self, earlier: "SenseModel") -> Self:
        """Give each sense the id of the sense of `earlier` that it continues, and take its corrections."""
        self._lexicon = inherit(self._lexicon, earlier._lexicon)
        return self

    def fit_predict(self, usages: Usages) -> np.ndarray:
        """Fit, and give `labels_`."""
        return self.fit(usages).labels_

    def transform(self, usages: Usages) -> np.ndarray:
        """The usages' vectors in the space, as a `clusterer` gets them: (usages, dimensions), float32."""
        regions, method = self.regions_, self._lexicon.method
        [sense, *_] = next(iter(regions.values()))
        points = [np.empty((0, len(sense.vector)), np.float32)]
        with showing(self.progress):
            for batch in _batches(_checked(usages)):
                points.append(method.joined(method.project(method.encode(batch))))
        return np.concatenate(points)

    def sense_vectors(self, usages: Usages) -> np.ndarray:
        """The vectors by which senses are told apart: (usages, dimensions), float32, each of length 1.

        The product of two says how alike two usages of one word are in meaning. The word need not be fitted.
        """
        method, found = self._lexicon.method, []
        with showing(self.progress):
            for batch in _batches(_checked(usages)):
                found.append(method.sense_vectors(batch))
        return np.concatenate(found) if found else np.empty((0, 0), np.float32)

    def predict(self, usages: Usages, *, preset: str = DEFAULT_PRESET) -> np.ndarray:
        """A sense id for each usage, in their order. -1 is no known sense. A line of the model keeps its
        sense. `preset` is as for `annotate`."""
        label = Labeller(self._lexicon, preset)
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

    def save(self, folder: StrPath) -> None:
        """Write the senses and every usage. Other files in `folder` are left alone.

        Corrections that the folder has and this model lacks are kept, and the model takes them too.
        """
        place, ours = Folder(folder), self._lexicon
        place.check_writable(FILES)
        with place.locked():
            self._lexicon = lexicon = self._visits.reconciled(ours, place)
            writing.write(lexicon, place.path)
            self._visits = self._visits.after(place, lexicon, was_read=lexicon.source is not ours.source)

    @classmethod
    def load(
        cls, folder: StrPath, encoder: StrPath | UsageEncoder | None = None, *, device: str = "auto"
    ) -> Self:
        """Open a saved model, a build or a run.

        `encoder` is the new place of a local model that has moved, or else the object that found the senses.
        """
        place = Folder(folder)

        def read() -> Any:
            lexicon = reading.read(folder, encoder, device)
            method = lexicon.method
            model = cls(
                method.runtime.own or method.encoder, method.language, device=device, **vars(method.arguments)
            )
            model.clusterer = None if method.clustering.method == "best" else method.clustering
            model.inventory = lexicon.inventory()
            model.space = None if method.measures else "raw"
            model._lexicon, model._runtime, model._visits = (
                lexicon,
                method.runtime,
                model._visits.after(place, lexicon, was_read=True),
            )
            return model

        model = place.steadily(read)
        if reading.changed_by_hand(place):
            log.warning(
                "%s was changed by hand. That has no effect without `edit --apply`.", place / CORRECTIONS
            )
        return model

    def __repr__(self) -> str:
        if self._fitted:
            return f"SenseModel: {self._headline()}"
        return f"SenseModel(encoder={self.encoder!r}, granularity={self.granularity!r}), not fitted"
