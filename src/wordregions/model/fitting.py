"""Turn what the encoder and the clusterer made of each word into its `WordSenses`."""

import logging
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from wordregions.corpus.search.weights import weights_of
from wordregions.corpus.text.function_words import stop_words
from wordregions.encoders.heap import release_memory
from wordregions.errors import some_of
from wordregions.files import StrPath, hash64
from wordregions.induction.assignment import Evidence
from wordregions.induction.distillation import Student
from wordregions.induction.encoding import ModelEncoding
from wordregions.induction.induce import Inducer, Prepared, profile_of
from wordregions.induction.linkage import group_sums
from wordregions.induction.names import Name, Namer
from wordregions.induction.phrases import common_pairs
from wordregions.induction.presets import PRESETS
from wordregions.induction.samples import Sample, Sampler
from wordregions.induction.sketch import CODE_AXES, Sketch, make_codes, make_sketch
from wordregions.induction.survey import OF_A_PHRASE, Rest, Survey, Surveyed
from wordregions.induction.vectors import NOISE, largest_first, unit
from wordregions.inventory.inventory import Inventory
from wordregions.inventory.listed import Listed
from wordregions.model.examples import clarity_of, rare_words
from wordregions.model.labelling import Labelling
from wordregions.model.listing import Listing, listings_of
from wordregions.model.method import Method
from wordregions.model.naming import kept_guesses
from wordregions.model.summary import summarise
from wordregions.model.word_senses import NOTHING, Encoded, Found, Given, Summary, WordSenses
from wordregions.progress import meter
from wordregions.queries import base_form
from wordregions.spelling import fold
from wordregions.usages import Occurrence, Usages

_RELEASE_EVERY = 32  # words

log = logging.getLogger(__name__)


class Labels(NamedTuple):
    """Senses that the user knows already."""

    codes: np.ndarray  # of each usage
    keys: list[str]  # of each code, if the labels were text

    @classmethod
    def of(cls, labels: Any) -> "Labels":
        """-1 and missing ones are noise."""
        import pandas as pd

        given = pd.Series(list(labels))
        codes, values = pd.factorize(given.mask((given == NOISE) | (given == "")))
        return cls(codes, list(values) if all(isinstance(each, str) for each in values) else [])


def _absent_word(prepared: Prepared, usages: Usages, method: Method, namer: Namer) -> WordSenses:
    sample, none = prepared.sample, np.empty(0, int)
    profile, [name] = profile_of(prepared, none, method.measures), namer.names(sample, [none], [])
    centre = method.joined(profile.means)
    extent = profile.extents[0] if method.measures else None
    sense = {
        "id": 0,
        "size": 1,
        "share": 1.0,
        "lines": 1,
        "examples": [],
        "extent": extent,
        "parts": [1],
        "pinned": 0,
    }
    precision = np.float16 if method.measures else np.float32
    signatures = centre if profile.signatures is None else profile.signatures
    given = Given(none, NOTHING, [sense], profile.means.astype(precision), signatures.astype(precision))
    basis, coordinates = make_sketch(centre[:0], stand_in=unit(centre)[0])
    sketch = Sketch(basis.astype(np.float16), coordinates, np.empty((0, CODE_AXES), np.float16))
    found, frequency = Found(none, {0: name}, 1), usages.origin.frequencies.get(sample.word, 0)
    summary = Summary.blank(profile.slots)
    return WordSenses(sample.word, frequency, usages[none], none, Encoded(), sketch, found, [given], summary)


def _weights(usages: Usages, word: str) -> np.ndarray:
    weights = weights_of(usages, word)
    return NOTHING if (weights == weights[0]).all() else weights.astype(np.float32)


def _with_estimates(values: np.ndarray, rest: Rest | None) -> np.ndarray:
    """The `values` of the fully encoded usages, and after them the small encoder's guess for the `rest`."""
    if not rest:
        return values
    estimates = Student.fit(rest.teachers, values.astype(np.float32))(rest.small)
    return np.concatenate([values, estimates], dtype=values.dtype)


def _names(
    sample: Sample, labels: np.ndarray, lines: list[Occurrence], namer: Namer, listed: int
) -> dict[int, Name]:
    """Largest first. The first so many senses are `listed`, and may have no usage."""
    sizes = np.bincount(labels[labels != NOISE], minlength=listed)
    attested = [sense for sense in np.argsort(-sizes, kind="stable").tolist() if sizes[sense]]
    names = namer.names(sample, [np.flatnonzero(labels == sense) for sense in attested], lines)
    unattested = dict.fromkeys(np.flatnonzero(sizes == 0).tolist(), Name("", False))
    return dict(zip(attested, names, strict=True)) | unattested


def found_word(
    surveyed: Surveyed, usages: Usages, method: Method, namer: Namer, rare: set[str], listing: Listing | None
) -> WordSenses:
    """The rows of what was `surveyed` are among `usages`. `rare` are the corpus's rare words."""
    prepared, labels, rest = surveyed
    sample, rows = prepared.sample, prepared.sample.rows
    if not len(rows):
        return summarise(Labelling(_absent_word(prepared, usages, method, namer)), method)
    if rest:
        rows, labels = np.append(rows, rest.rows), np.append(labels, rest.labels)
    lines, listed = usages[rows].occurrences(), dict(enumerate(listing.senses if listing else ()))
    needs_names = method.measures or listed or labels.max() > 0
    names = _names(sample, labels, lines, namer, len(listed)) if needs_names else {0: Name("", False)}
    directions = unit(method.joined(prepared.points))
    basis, coordinates = make_sketch(directions, stand_in=directions[0])
    codes = make_codes(directions if prepared.signatures is None else prepared.signatures)
    coordinates, codes = _with_estimates(coordinates, rest), _with_estimates(codes, rest)
    groups, guesses = kept_guesses(sample.vectors, codes, namer)

    order, of_encoded = np.argsort(rows), np.argsort(sample.rows)  # the corpus's
    encoded = Encoded(
        sample.vectors[of_encoded, -1:],
        small=rest.teachers[of_encoded] if rest else NOTHING,
        rows=np.flatnonzero(order < len(sample.rows)),
        groups=groups[order] if guesses else groups,
        guesses=guesses,
    )
    slots = sample.slots[:0]
    if method.measures and prepared.substitutes is not None:
        substitutes = prepared.substitutes[of_encoded].astype(np.float16)
        encoded = encoded._replace(
            vectors=sample.vectors[of_encoded], substitutes=substitutes, prior=prepared.guess
        )
        slots = method.measures.space.project_layer(sample.slots, -1)
    if listing:
        encoded = encoded._replace(
            listed_points=listing.points.astype(np.float16),
            listed_signatures=listing.signatures.astype(np.float16),
        )
    clarity = clarity_of(lines, method.language, rare)[order]
    word = WordSenses(
        sample.word,
        usages.origin.frequencies.get(sample.word, len(order)),
        usages[rows[order]],
        rows[order],
        encoded,
        Sketch(basis.astype(np.float16), coordinates[order].astype(np.float32), codes[order]),
        Found(labels[order], names, len(names), _weights(usages, sample.word), clarity, listed),
        (),
        Summary.blank(slots),
    )
    return summarise(Labelling(word), method)


def _phrases(word: str, sampler: Sampler, method: Method) -> list[np.ndarray]:
    """The rows of each phrase that has usages enough for a sense, in the order of their hashes."""
    assert method.recipe
    rows = np.append(sampler.rows[word], sampler.rest[word])
    rows = rows[np.argsort([hash64(*each) for each in sampler.at(rows)], kind="stable")]
    fewest, stop = max(method.recipe.min_share * len(rows), OF_A_PHRASE), stop_words(method.language)
    pairs = common_pairs(fold(base_form(word)), sampler.at(rows), method.language, stop, fewest)
    return [rows[places] for places in pairs]


def _surveyed(
    prepared: Prepared, sampler: Sampler, inducer: Inducer, method: Method, evidence: Evidence | None
) -> Surveyed:
    """With all the usages of a word of which `prepared` is a sample."""
    small, encoding, preset = method.small_source(), method.encoding, PRESETS[method.arguments.preset]
    assert small and preset and isinstance(encoding, ModelEncoding)
    survey = Survey(
        inducer,
        prepared,
        sampler.rest[prepared.sample.word],
        small=lambda rows: small.stored(sampler.at(rows))[:, 0],
        full=lambda rows: encoding.source.stored(sampler.at(rows)),
        evidence=evidence,
    )
    return survey.run(preset, sampler.usages.years, _phrases(prepared.sample.word, sampler, method))


def _as_labelled(prepared: Prepared, labels: Labels, method: Method) -> tuple[Surveyed, Listing | None]:
    """Labels that are text become the keys of their senses."""
    sample, given = prepared.sample, labels.codes[prepared.sample.rows]
    senses = largest_first(given)
    if not (len(senses) and labels.keys and (given != NOISE).any()):
        return Surveyed(prepared, senses), None
    keys = [labels.keys[given[senses == sense][0]] for sense in range(senses.max() + 1)]
    points = method.project(sample.vectors)
    signatures = points[:, 0] if prepared.signatures is None else prepared.signatures
    means = [unit(group_sums(each, senses)[0]) for each in (points, signatures)]
    return Surveyed(prepared, senses), Listing(
        [Listed(base_form(sample.word), key) for key in keys], None, *means
    )


def found_words(
    sampler: Sampler, inducer: Inducer, method: Method, labels: Labels | None, inventory: Inventory | None
) -> Iterator[WordSenses]:
    """Each word of the `sampler`. With `labels`, which go with its usages, no senses are sought."""
    usages, samples = sampler.usages, method.encoding.samples(sampler)
    # The paper's method runs on a million usages. It names only words that split, and without the head.
    namer = Namer(method.encoder if method.measures else None, method.language, usages.origin.vocabulary)
    rare = rare_words(usages.origin.vocabulary)
    listings = listings_of(usages.rows, inventory, method) if inventory and not labels else {}
    if inventory and not labels and (unlisted := [word for word in usages.rows if word not in listings]):
        log.warning("Not in the inventory, so with the corpus's own senses: %s", some_of(unlisted))
    with meter("Finding senses", len(usages)) as advance:
        for place, prepared in enumerate(inducer.prepare(samples), 1):
            if place % _RELEASE_EVERY == 0:
                release_memory()
            listing = listings.get(prepared.sample.word)
            evidence = listing.evidence if listing else None
            if labels:
                surveyed, listing = _as_labelled(prepared, labels, method)
            elif prepared.sample.word in sampler.rest:
                surveyed = _surveyed(prepared, sampler, inducer, method, evidence)
            else:
                surveyed = Surveyed(prepared, inducer.label(prepared, evidence))
            yield (word := found_word(surveyed, usages, method, namer, rare, listing))
            advance(len(word.usages))


def on_disk(words: Iterable[WordSenses], folder: StrPath | None) -> Iterator[WordSenses]:
    """The same words, with their vectors mapped from a scratch file, as a million usages fill 8 GB."""
    is_there = folder is not None and Path(folder).is_dir()
    with tempfile.TemporaryFile(dir=folder if is_there else None) as scratch:
        waiting = []
        for word in words:
            places = []
            for array in (word.encoded.vectors, word.encoded.substitutes):
                places.append((array.shape, array.dtype, scratch.tell()))
                scratch.write(array.tobytes())
            emptied = word.encoded._replace(vectors=NOTHING, substitutes=NOTHING)
            waiting.append((replace(word, encoded=emptied), places))
        scratch.flush()
        mapped = np.memmap(scratch, mode="r")
    for word, places in waiting:
        vectors, substitutes = (np.ndarray(shape, kind, mapped, start) for shape, kind, start in places)
        yield replace(word, encoded=word.encoded._replace(vectors=vectors, substitutes=substitutes))
