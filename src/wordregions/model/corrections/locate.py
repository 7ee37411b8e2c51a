"""Find a correction's senses by their lines, as their ids may differ in another build."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wordregions.errors import InputError
from wordregions.induction.vectors import NOISE
from wordregions.model.corrections.correction import Correction
from wordregions.model.corrections.steps import anchored
from wordregions.model.labelling import Labelling

GROWTH, SLACK = 2, 0.15  # a sense whose share is above GROWTH times its old one, plus SLACK, is another


class Needless(InputError):
    """The build has come to the correction's result by itself."""


def _known_as(correction: Correction) -> str:
    return " or ".join(f"{correction.word}#{each}" for each in correction.senses)


def absorbed(correction: Correction, sense: int) -> InputError:
    return InputError(f"what was {_known_as(correction)} is only a small part of sense {sense} in this build")


def _keyed(labelling: Labelling, correction: Correction) -> dict[int, int]:
    """A sense's key is surer than its lines. Gives the ids by the senses' places in the correction."""
    ids = labelling.descriptions.ids
    return {place: ids[key] for place, key in enumerate(correction.keys) if key in ids}


def by_rows(labelling: Labelling, correction: Correction, rows: Sequence[np.ndarray]) -> Correction:
    """With the ids of the senses that hold the `rows` of each of its senses, or of each part of a split."""
    written, keyed = (
        {"", *labelling.word.usages.table["form"].unique().to_pylist()},
        _keyed(labelling, correction),
    )
    forms = [form for place, form in enumerate(correction.forms) if place not in keyed]
    if lacking := [form for form in forms if form not in written]:  # the rows left are strays
        raise InputError(f"{_known_as(correction)} was written {lacking[0]!r}, and no usage in this build is")
    votes = [labelling.labels[own][labelling.labels[own] != NOISE] for own in rows]
    votes = [np.array([keyed[place]]) if place in keyed else own for place, own in enumerate(votes)]
    if not all(map(len, votes)):
        raise InputError(
            f"none of the usages by which {_known_as(correction)} is known has a sense in this build"
        )
    holders = [int(np.bincount(own).argmax()) for own in votes]
    if correction.edit == "split" and len(set(holders)) > 1:
        raise Needless(f"this build has parted the two by itself, as senses {holders[0]} and {holders[1]}")
    if correction.edit == "merge" and len(set(holders)) == 1:
        raise Needless(f"this build has joined them by itself, as sense {holders[0]}")
    return replace(correction, senses=tuple(holders[: len(correction.senses)]))


def by_anchors(labelling: Labelling, correction: Correction) -> Correction:
    """Without anchors, the ids are taken as they stand."""
    is_anchored = correction.anchors and (all(correction.anchors) or correction.keys)
    if not is_anchored or correction.senses == (NOISE,):
        return correction
    located = by_rows(labelling, correction, [anchored(labelling.word, each) for each in correction.anchors])
    keyed = _keyed(labelling, correction).values()
    for sense in (each for each in located.senses if each not in keyed):
        pairs = zip(located.senses, correction.shares, strict=False)
        merged = sum(share for each, share in pairs if each == sense)
        if (
            labelling.share(sense)
            > GROWTH * (merged if correction.edit == "merge" else sum(correction.shares)) + SLACK
        ):
            raise absorbed(correction, sense)
    return located
