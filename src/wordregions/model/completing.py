"""Encode lines whose vectors a correction needs, and the model lacks."""

import logging
from dataclasses import replace

import numpy as np

from wordregions.induction.names import Namer
from wordregions.induction.sketch import make_codes
from wordregions.induction.vectors import spread, unit
from wordregions.model.labelling import Labelling
from wordregions.model.lexicon import Lexicon
from wordregions.model.method import Method
from wordregions.model.naming import kept_guesses
from wordregions.model.word_senses import NOTHING, Encoded, WordSenses

_FEWEST_ENCODED, _MOST_ADDED = 3, 20  # lines of a part of a sense

log = logging.getLogger(__name__)


def with_vectors_of_parts(labelling: Labelling, method: Method) -> WordSenses:
    """A correction may set lines apart that only the small encoder has read. A few of each such part are
    encoded in full, as new usages are compared with those."""
    word, encoded, wanted = labelling.word, labelling.word.encoded, []
    if not word.has_vectors:
        return word
    for part in labelling.live_parts():
        rows = np.flatnonzero(labelling.parts[: len(word.usages)] == part)
        lacking = np.setdiff1d(rows, encoded.rows)
        if len(rows) - len(lacking) < _FEWEST_ENCODED:
            wanted += lacking[spread(len(lacking), _MOST_ADDED)].tolist()
    if not wanted:
        return word
    log.info("Encoding %d lines of %s, whose senses were estimated.", len(wanted), word.word)
    vectors, rows = method.encode(word.usages[wanted]).astype(np.float16), np.append(encoded.rows, wanted)
    substitutes, order = method.substitutes(word.word, vectors).astype(np.float16), np.argsort(rows)
    encoded = encoded._replace(
        vectors=np.concatenate([encoded.vectors, vectors])[order],
        substitutes=np.concatenate([encoded.substitutes, substitutes])[order],
        small=NOTHING,
        rows=rows[order],
    )
    return replace(word, encoded=encoded)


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
        groups, guesses = kept_guesses(
            vectors, codes, Namer(method.encoder, method.language, lexicon.origin.vocabulary)
        )
    prior = NOTHING
    if method.recipe:  # it is what drew the found senses away from the mean of their usages
        sizes = [sense["size"] for sense in found.senses]
        own, drawn = points.mean(axis=0), np.average(found.vectors.astype(np.float32), axis=0, weights=sizes)
        pull = method.recipe.prior / (method.recipe.prior + len(points))
        prior = (own + (drawn - own) / (pull or 1)).astype(np.float32)
    kept, rows = vectors if method.measures else vectors[:, -1:], np.arange(len(vectors))
    encoded = Encoded(kept, substitutes, NOTHING, rows, prior, groups, guesses)
    return replace(word, encoded=encoded, sketch=word.sketch._replace(codes=codes))
