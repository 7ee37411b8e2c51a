"""Turn what the encoder and the clusterer made of each word into its `WordSenses`."""

import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from wordregions.corpus.search.weights import weights_of
from wordregions.corpus.text.function_words import stop_words
from wordregions.files import StrPath, hash64
from wordregions.induction.distillation import Student
from wordregions.induction.encoding import ModelEncoding
from wordregions.induction.induce import Inducer, Prepared, profile_of
from wordregions.induction.names import Namer
from wordregions.induction.phrases import common_pairs
from wordregions.induction.presets import PRESETS
from wordregions.induction.samples import Sampler
from wordregions.induction.sketch import CODE_AXES, Sketch, make_codes, make_sketch
from wordregions.induction.survey import OF_A_PHRASE, Rest, Survey, Surveyed
from wordregions.induction.vectors import largest_first, unit
from wordregions.model.labelling import Labelling
from wordregions.model.method import Method
from wordregions.model.naming import kept_guesses
from wordregions.model.summary import summarise
from wordregions.model.word_senses import NOTHING, Encoded, Found, Given, Summary, WordSenses
from wordregions.progress import meter
from wordregions.queries import base_form
from wordregions.spelling import fold
from wordregions.usages import Usages


def _absent_word(prepared: Prepared, usages: Usages, method: Method, namer: Namer) -> WordSenses:
    sample, none = prepared.sample, np.empty(0, int)
    profile, [name] = profile_of(prepared, none, method.measures), namer.names(sample, [none], [])
    centre = method.joined(profile.means)
    extent = profile.extents[0] if method.measures else None
    sense = {"id": 0, "size": 1, "share": 1.0, "lines": 1, "examples": [], "extent": extent, "parts": [1]}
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


def found_word(surveyed: Surveyed, usages: Usages, method: Method, namer: Namer) -> WordSenses:
    """The rows of what was `surveyed` are among `usages`."""
    prepared, labels, rest = surveyed
    sample, rows = prepared.sample, prepared.sample.rows
    if not len(rows):
        return summarise(Labelling(_absent_word(prepared, usages, method, namer)), method)
    if rest:
        rows, labels = np.append(rows, rest.rows), np.append(labels, rest.labels)
    senses = [np.flatnonzero(labels == sense) for sense in range(labels.max() + 1)]
    names = namer.names(sample, senses, usages[rows].occurrences())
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
    word = WordSenses(
        sample.word,
        usages.origin.frequencies.get(sample.word, len(order)),
        usages[rows[order]],
        rows[order],
        encoded,
        Sketch(basis.astype(np.float16), coordinates[order].astype(np.float32), codes[order]),
        Found(labels[order], dict(enumerate(names)), len(names), _weights(usages, sample.word)),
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


def _surveyed(prepared: Prepared, sampler: Sampler, inducer: Inducer, method: Method) -> Surveyed:
    """With all the usages of a word of which `prepared` is a sample."""
    small, encoding, preset = method.small_source(), method.encoding, PRESETS[method.arguments.preset]
    assert small and preset and isinstance(encoding, ModelEncoding)
    survey = Survey(
        inducer,
        prepared,
        sampler.rest[prepared.sample.word],
        small=lambda rows: small.stored(sampler.at(rows))[:, 0],
        full=lambda rows: encoding.source.stored(sampler.at(rows)),
    )
    return survey.run(preset, sampler.usages.years, _phrases(prepared.sample.word, sampler, method))


def found_words(
    sampler: Sampler, inducer: Inducer, method: Method, labels: np.ndarray | None
) -> Iterator[WordSenses]:
    """Each word of the `sampler`. With `labels`, which go with its usages, no senses are sought."""
    usages, samples = sampler.usages, method.encoding.samples(sampler)
    namer = Namer(method.encoder, method.language, usages.origin.vocabulary)
    with meter("Finding senses", len(usages)) as advance:
        for prepared in inducer.prepare(samples):
            if labels is not None:
                surveyed = Surveyed(prepared, largest_first(labels[prepared.sample.rows]))
            elif prepared.sample.word in sampler.rest:
                surveyed = _surveyed(prepared, sampler, inducer, method)
            else:
                surveyed = Surveyed(prepared, inducer.label(prepared))
            yield (word := found_word(surveyed, usages, method, namer))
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
