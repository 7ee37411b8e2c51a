"""Turn what the encoder and the clusterer made of each word into its `WordSenses`."""

import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from wordregions.files import StrPath
from wordregions.induction.induce import Prepared, profile_of
from wordregions.induction.linkage import cut_parts, group_sums
from wordregions.induction.names import Namer
from wordregions.induction.sketch import CODE_AXES, Sketch, make_codes, make_sketch
from wordregions.induction.vectors import unit
from wordregions.model.labelling import Labelling
from wordregions.model.lexicon import Lexicon
from wordregions.model.method import Method
from wordregions.model.summary import summarise
from wordregions.model.word_senses import NOTHING, Encoded, Found, Given, Summary, WordSenses
from wordregions.usages import Usages

_GROUPS = 12, 4  # the most groups of like usages that keep their guesses, and their least mean size


def _guesses(vectors: np.ndarray, codes: np.ndarray, namer: Namer) -> tuple[np.ndarray, list[str]]:
    """What a corrected sense is named from."""
    if not namer.head:
        return NOTHING, []
    groups = np.unique(cut_parts(unit(codes.astype(np.float32)), *_GROUPS), return_inverse=True)[1]
    sums, sizes = group_sums(vectors[:, -1].astype(np.float32), groups)
    lists = namer.substitutes(sums / sizes.astype(np.float32)[:, None])
    return groups.astype(np.int8), list(map(" ".join, lists))


def _absent_word(prepared: Prepared, usages: Usages, method: Method, namer: Namer) -> WordSenses:
    sample, none = prepared.sample, np.empty(0, int)
    profile, [name] = profile_of(prepared, none, method.measures), namer.names(sample, [none], [])
    centre = method.joined(profile.means)
    extent = profile.extents[0] if method.measures else None
    sense = {"id": 0, "size": 1, "share": 1.0, "examples": [], "extent": extent, "parts": [1]}
    precision = np.float16 if method.measures else np.float32
    signatures = centre if profile.signatures is None else profile.signatures
    given = Given(none, NOTHING, [sense], profile.means.astype(precision), signatures.astype(precision))
    basis, coordinates = make_sketch(centre[:0], stand_in=unit(centre)[0])
    sketch = Sketch(basis.astype(np.float16), coordinates, np.empty((0, CODE_AXES), np.float16))
    found, frequency = Found(none, {0: name}, 1), usages.origin.frequencies.get(sample.word, 0)
    summary = Summary.blank(profile.slots)
    return WordSenses(sample.word, frequency, usages[none], none, Encoded(), sketch, found, [given], summary)


def found_word(
    prepared: Prepared, labels: np.ndarray, usages: Usages, method: Method, namer: Namer
) -> WordSenses:
    """`labels` go with the prepared sample, whose rows are among `usages`."""
    sample = prepared.sample
    if not len(sample.rows):
        return summarise(Labelling(_absent_word(prepared, usages, method, namer)), method)
    senses = [np.flatnonzero(labels == sense) for sense in range(labels.max() + 1)]
    names = namer.names(sample, senses, usages[sample.rows].occurrences())
    directions = unit(method.joined(prepared.points))
    basis, coordinates = make_sketch(directions, stand_in=directions[0])
    codes = make_codes(directions if prepared.signatures is None else prepared.signatures)
    groups, guesses = _guesses(sample.vectors, codes, namer)

    order = np.argsort(sample.rows)  # the corpus's
    encoded = Encoded(
        sample.vectors[order, -1:], groups=groups[order] if guesses else groups, guesses=guesses
    )
    slots = sample.slots[:0]
    if method.measures and prepared.substitutes is not None:
        substitutes = prepared.substitutes[order].astype(np.float16)
        encoded = encoded._replace(
            vectors=sample.vectors[order], substitutes=substitutes, prior=prepared.guess
        )
        slots = method.measures.space.project_layer(sample.slots, -1)
    word = WordSenses(
        sample.word,
        usages.origin.frequencies.get(sample.word, len(order)),
        usages[sample.rows[order]],
        sample.rows[order],
        encoded,
        Sketch(basis.astype(np.float16), coordinates[order].astype(np.float32), codes[order]),
        Found(labels[order], dict(enumerate(names)), len(names)),
        (),
        Summary.blank(slots),
    )
    return summarise(Labelling(word), method)


def with_vectors(word: WordSenses, lexicon: Lexicon) -> WordSenses:
    """Encode the lines of a word that lacks their vectors. Its labels stay."""
    method, found = lexicon.method, word.given[0]
    vectors = method.encode(word.usages).astype(np.float16)
    points, substitutes = method.project(vectors), method.substitutes(word.word, vectors).astype(np.float16)
    codes = (
        word.sketch.codes
        if len(word.sketch.codes)
        else make_codes(unit(method.sign(vectors, points, substitutes)))
    )
    groups, guesses = word.encoded.groups, word.encoded.guesses
    if not guesses:
        groups, guesses = _guesses(
            vectors, codes, Namer(method.encoder, method.language, lexicon.origin.vocabulary)
        )
    prior = NOTHING
    if method.recipe:  # it is what drew the found senses away from the mean of their usages
        sizes = [sense["size"] for sense in found.senses]
        own, drawn = points.mean(axis=0), np.average(found.vectors.astype(np.float32), axis=0, weights=sizes)
        pull = method.recipe.prior / (method.recipe.prior + len(points))
        prior = (own + (drawn - own) / (pull or 1)).astype(np.float32)
    encoded = Encoded(vectors if method.measures else vectors[:, -1:], substitutes, prior, groups, guesses)
    return replace(word, encoded=encoded, sketch=word.sketch._replace(codes=codes))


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
