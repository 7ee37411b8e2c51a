"""The senses of a word that lacks some usages, or their vectors, from the senses that were given.

A member without a vector stands at the mean of its given sense. So a merge is exact.
"""

import numpy as np

from wordregions.induction.measures import extents, squared_lengths
from wordregions.induction.vectors import NOISE, spread, unit
from wordregions.model.labelling import Labelling
from wordregions.model.method import Method
from wordregions.model.word_senses import EXAMPLES, Encoded, Given

_FEWEST_ENCODED, _MOST_STAND_INS = 3, 50  # lines of a part of a sense


def with_stand_ins(labelling: Labelling) -> Encoded:
    """A correction may set apart lines that only the small encoder has read. Some of each such part get
    vectors that are estimated from their codes. They come after the others."""
    word, encoded, wanted = labelling.word, labelling.word.encoded, []
    for part in labelling.live_parts():
        rows = np.flatnonzero(labelling.parts == part)
        lacking = np.setdiff1d(rows, encoded.rows)
        if len(rows) - len(lacking) < _FEWEST_ENCODED:
            wanted += lacking[spread(len(lacking), _MOST_STAND_INS)].tolist()
    if not wanted:
        return encoded
    codes = np.column_stack([word.points, np.ones(len(word.points))])
    mixtures = codes[wanted] @ np.linalg.pinv(codes[encoded.rows], rtol=1e-3)
    vectors, substitutes = np.tensordot(mixtures, encoded.vectors, 1), unit(mixtures @ encoded.substitutes)
    return encoded._replace(
        vectors=np.concatenate([encoded.vectors, vectors], dtype=np.float16),
        substitutes=np.concatenate([encoded.substitutes, substitutes], dtype=np.float16),
        rows=np.append(encoded.rows, wanted),
    )


def _members(labelling: Labelling, method: Method) -> tuple[np.ndarray, np.ndarray]:
    """Each member's point and signature. The last of the given senses are the finest."""
    word, held = labelling.word, len(labelling.word.usages)
    found, finest = word.given[0], word.given[-1]
    places = {sense["id"]: place for place, sense in enumerate(finest.senses)}
    of_held = [places.get(label, 0) for label in finest.labels.tolist()]
    points, signatures = (
        np.concatenate([fine[of_held], whole[labelling.origins[held:]]], dtype=np.float32)
        for fine, whole in [(finest.vectors, found.vectors), (finest.signatures, found.signatures)]
    )
    if word.has_vectors:
        points[:held] = method.project(word.encoded.vectors)
        signatures[:held] = method.sign(word.encoded.vectors, points[:held], word.encoded.substitutes)
    return points, signatures


def _extents(labelling: Labelling, method: Method, weights: np.ndarray) -> list[float | None]:
    """A sense's variance is that within the found senses from which it comes, plus that between them."""
    if not method.measures:
        return [None] * len(weights)
    found, typical = labelling.word.given[0], method.measures.space.level(0.5)
    sizes, radii = (np.array([sense[key] for sense in found.senses]) for key in ("size", "extent"))
    centres = method.joined(found.vectors.astype(np.float32)) * (
        1 + method.measures.recipe.prior / sizes.sum()
    )
    mixtures = weights @ np.eye(len(sizes))[labelling.origins.clip(0)] / weights.sum(axis=1, keepdims=True)
    within = mixtures @ (1 - squared_lengths(radii, sizes, typical))
    between = mixtures @ (centres**2).sum(axis=1) - ((mixtures @ centres) ** 2).sum(axis=1)
    lengths = np.sqrt((1 - within - between).clip(0, 1))
    return extents(lengths[:, None], weights.sum(axis=1), typical).tolist()


def estimate(labelling: Labelling, method: Method) -> Given:
    word, (points, signatures) = labelling.word, _members(labelling, method)
    by_sense = (np.array(labelling.ids)[:, None] == labelling.senses) * labelling.weights
    by_part = (np.array(labelling.live_parts())[:, None] == labelling.parts) * labelling.weights
    means = np.tensordot(by_sense / by_sense.sum(axis=1, keepdims=True), points, 1)
    shown = [example for sense in word.given[0].senses for example in sense["examples"]]

    described = []
    for sense, extent in zip(labelling.ids, _extents(labelling, method, by_sense), strict=True):
        lines = [
            line._asdict() for line in dict.fromkeys(word.lines[row] for row in labelling.rows_in(sense))
        ]
        examples = sorted(lines, key=lambda line: line not in shown)[:EXAMPLES]
        described.append({"examples": examples, "extent": extent})
    # A sense with just the members of a given one is that one.
    for given in reversed(word.given[:2]):
        for row, sense in enumerate(given.senses):
            holders = set(labelling.labels[given.labels == sense["id"]].tolist())
            place = labelling.ids.index(holders.pop()) if len(holders) == 1 and NOISE not in holders else None
            if place is not None and by_sense[place].sum() == sense["size"]:
                described[place], means[place] = sense, given.vectors[row]
    part_means = by_part / by_part.sum(axis=1, keepdims=True) @ signatures
    return Given(labelling.labels, word.given[0].confidence, described, means, part_means)
