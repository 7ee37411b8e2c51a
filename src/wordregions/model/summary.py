"""Work out all that follows from a word's labels. A fit, a correction and an undo end here."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa

from wordregions.induction.induce import sense_means
from wordregions.induction.linkage import group_sums, mean_signatures
from wordregions.induction.recipe import Recipe
from wordregions.induction.tagging import Tagger
from wordregions.induction.vectors import NOISE
from wordregions.model.attestation import first_year, is_sure
from wordregions.model.estimates import estimate, with_stand_ins
from wordregions.model.examples import best_rows
from wordregions.model.labelling import Labelling
from wordregions.model.lexicon import Lexicon
from wordregions.model.method import Method
from wordregions.model.naming import names_of
from wordregions.model.word_senses import EXAMPLES, NOTHING, SENSES, Given, WordSenses


def _numbered(values: np.ndarray, in_order: Sequence[int]) -> np.ndarray:
    """Each value's place `in_order`. Noise stays."""
    places = {value: place for place, value in enumerate(in_order)}
    return np.array([places.get(value, NOISE) for value in values.tolist()], int)


def _confidence(
    labelling: Labelling, recipe: Recipe, rows: np.ndarray, signatures: np.ndarray, part_means: np.ndarray
) -> np.ndarray:
    """Of all the word's lines. Those in `rows` have `signatures`, and the others only estimated codes."""
    live, points = labelling.live_parts(), labelling.word.points
    parts, others = _numbered(labelling.parts, live), np.setdiff1d(np.arange(len(points)), rows)
    sums, sizes = group_sums(points[rows], parts[rows])
    tagger, chances = Tagger(part_means, sizes, recipe), np.empty((len(parts), len(live) + 1))
    chances[rows] = tagger.fitted_chances(signatures, parts[rows])
    chances[others] = tagger.chances(points[others] @ (sums / sizes[:, None]).T)
    owners = np.array([*(labelling.owners[part] for part in live), NOISE])
    return (chances * (owners == owners[parts][:, None])).sum(axis=1).astype(np.float32)


def _measure(labelling: Labelling, method: Method) -> Given:
    """From the lines that were encoded in full."""
    word, ids, live = labelling.word, labelling.attested, labelling.live_parts()
    encoded = with_stand_ins(labelling)
    order = np.arange(len(encoded.rows))
    if method.clustering.method == "best":  # so that the corpus's order cannot settle a tie
        order = np.array(sorted(order.tolist(), key=lambda place: word.lines[encoded.rows[place]]))
    rows, vectors = encoded.rows[order], encoded.vectors[order]
    senses, parts = _numbered(labelling.labels[rows], ids), _numbered(labelling.parts[rows], live)
    points = method.project(vectors)
    means, _, extents = sense_means(points, senses, encoded.prior, method.measures)

    confidence = np.full(len(word.usages), np.nan, np.float32)
    if recipe := method.recipe:
        signatures = method.sign(vectors, points, encoded.substitutes[order])
        part_means = mean_signatures(signatures, parts)
        confidence = _confidence(labelling, recipe, rows, signatures, part_means)
    else:
        part_means = sense_means(points, parts, NOTHING, None)[0][:, 0]

    described = [{"extent": extent if recipe else None} for extent in extents.tolist()]
    return Given(labelling.labels, confidence, described, means, part_means)


def _with_unattested(measured: Given, labelling: Labelling) -> Given:
    """A listed sense without lines lies where its definition and examples do."""
    word, unattested = labelling.word, labelling.ids[len(measured.senses) :]
    if not unattested:
        return measured
    keys = [each.key for each in word.found.listed.values()]
    places = [keys.index(labelling.descriptions[sense]["key"]) for sense in unattested]
    return measured._replace(
        senses=[*measured.senses, *[{"extent": measured.senses[0]["extent"]}] * len(places)],
        vectors=np.concatenate([measured.vectors, word.encoded.listed_points[places]]),
        signatures=np.concatenate([measured.signatures, word.encoded.listed_signatures[places]]),
    )


def _examples(labelling: Labelling, sense: int, given: dict, language: str) -> dict:
    """A sense that was `given` keeps its examples, after any that are pinned."""
    word, rows = labelling.word, labelling.rows_in(sense)
    pinned = [row for row in labelling.pinned if row in rows]
    chosen = pinned if "examples" in given else best_rows(word, rows, pinned, EXAMPLES, language)
    examples = [word.lines[row]._asdict() for row in chosen]
    examples += [each for each in given.get("examples", []) if each not in examples]
    return {"examples": examples[: max(EXAMPLES, len(pinned))], "pinned": len(pinned)}


def _written(labelling: Labelling, sense: int) -> dict:
    """A subsense of a sense that has lost all its lines stands by itself."""
    written = labelling.descriptions[sense]
    return written if written["parent"] in (None, *labelling.ids) else written | {"parent": None}


def summarise(labelling: Labelling, method: Method, lexicon: Lexicon | None = None) -> WordSenses:
    """The labelled word, with its senses' sizes, vectors, extents, examples and names, and its confidence.

    A sense that was not found as it is gets its name from the `lexicon`'s vocabulary.
    """
    word, ids, live = labelling.word, labelling.ids, labelling.live_parts()
    is_whole = word.has_vectors and len(labelling.weights) == len(word.usages)
    measured = next((each for each in word.given if _is_given(labelling, each)), None) or (
        _measure(labelling, method) if is_whole else estimate(labelling, method)
    )
    measured, total = _with_unattested(measured, labelling), int(labelling.weights.sum())
    if word.given:  # with the noise that the model does not hold
        total = max(total, word.given[0].senses[0]["lines"])
    confidence, weights = measured.confidence.astype(np.float32), word.found.weights
    confidence[list(labelling.moved.values())] = 1

    senses, part_sizes = [], np.bincount(labelling.parts + 1, labelling.weights)[1:].astype(int)
    for sense, described, (name, proper) in zip(
        ids, measured.senses, names_of(labelling, lexicon), strict=True
    ):
        sizes = [int(part_sizes[part]) for part in live if labelling.owners[part] == sense]
        is_member = labelling.labels == sense
        counts = {
            "frequency": word.frequency,
            "lines": total,
            "size": sum(sizes),
            "share": np.average(is_member, weights=weights) if len(weights) else sum(sizes) / total,
            "first": first_year(word.usages.years, is_member & is_sure(confidence)),
            "parts": sizes or [0],
        }
        named = {"word": word.word, "id": sense, "name": name, "proper": proper}
        examples = _examples(labelling, sense, described, method.language)
        senses.append(described | counts | named | examples | _written(labelling, sense))
    precision = np.float16 if method.measures else np.float32
    summary = word.summary._replace(
        senses=pa.Table.from_pylist(senses, SENSES),
        vectors=measured.vectors.astype(precision),
        signatures=measured.signatures.astype(precision),
        moved=labelling.senses_of_moved(),
        unused_id=labelling.unused_id,
    )
    return replace(word, labels=labelling.labels, confidence=confidence, summary=summary)


def _is_given(labelling: Labelling, given: Given) -> bool:
    sizes = [labelling.weights[labelling.parts == part].sum() for part in labelling.live_parts()]
    return (
        labelling.ids == [sense["id"] for sense in given.senses]
        and sizes == [size for sense in given.senses for size in sense["parts"]]
        and np.array_equal(labelling.labels, given.labels)
    )
