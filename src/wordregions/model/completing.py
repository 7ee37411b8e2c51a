"""Encode the lines of a word from an older model, as some corrections need their vectors."""

from dataclasses import replace

import numpy as np

from wordregions.induction.names import Namer
from wordregions.induction.sketch import make_codes
from wordregions.induction.vectors import unit
from wordregions.model.lexicon import Lexicon
from wordregions.model.naming import kept_guesses
from wordregions.model.word_senses import NOTHING, Encoded, WordSenses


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
