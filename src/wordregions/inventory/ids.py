"""Let the senses of a rebuild keep the ids of the senses that they continue."""

from collections import Counter

import numpy as np
import pyarrow as pa

from wordregions.induction.vectors import NOISE, unit
from wordregions.inventory.labelled import Labelled
from wordregions.inventory.regions import Region, Regions

FEWEST_VOTES = 3  # usages in both builds; a sense with fewer is followed by its vector
LOWEST_COSINE = 0.6  # between the vectors of a sense and its heir


def _senses_by_usage(labelled: Labelled, word: str) -> dict:
    rows = labelled.usages.rows.get(word, np.empty(0, int))
    return dict(zip(labelled.usages[rows].occurrences(), labelled.senses[rows].tolist(), strict=True))


def _claim(old: Region, votes: Counter, new: list[Region], same_encoder: bool) -> tuple[tuple, int] | None:
    """The strength of an old sense's claim, and the new sense that it claims: the one that took most of its
    usages or, if the new sample has hardly any of them, the nearest."""
    if votes.total() >= min(FEWEST_VOTES, old.size):
        [(heir, count)] = votes.most_common(1)
        return (1, count), heir
    if same_encoder and old.vector.shape == new[0].vector.shape:
        cosines = unit(np.stack([each.vector for each in new])) @ unit(old.vector)
        if cosines.max() >= LOWEST_COSINE:
            return (0, cosines.max()), new[cosines.argmax()].id
    return None


def _inherited(
    old: list[Region], new: list[Region], before: dict, after: dict, same_encoder: bool
) -> dict[int, int]:
    """From new ids to old ones. Where two senses have become one, the stronger claim gives it its id."""
    claims = []
    for sense in old:
        votes = Counter(
            after[usage] for usage, label in before.items() if label == sense.id and usage in after
        )
        del votes[NOISE]
        if claim := _claim(sense, votes, new, same_encoder):
            claims.append((*claim, -sense.id))
    return {heir: -negated for _, heir, negated in sorted(claims)}


def keep_ids(regions: Regions, labelled: Labelled, earlier: Regions, earlier_labelled: Labelled) -> None:
    """Renumber `regions` and `labelled` in place. A new sense gets an id that the word has never had."""
    same_encoder, ids = regions.encoder.revision == earlier.encoder.revision, []
    for word in regions:
        new, mapping = regions[word], {}
        if word in earlier:
            usages = _senses_by_usage(earlier_labelled, word), _senses_by_usage(labelled, word)
            mapping = _inherited(earlier[word], new, *usages, same_encoder)
        if mapping:
            unused = earlier.unused_ids.get(word, max(earlier.ids(word)) + 1)
            for sense in (each for each in new if each.id not in mapping):
                mapping[sense.id], unused = unused, unused + 1
            if unused > max(mapping.values()) + 1:
                regions.unused_ids[word] = unused
            rows = labelled.usages.rows.get(word, np.empty(0, int))
            labelled.senses[rows] = [mapping.get(label, NOISE) for label in labelled.senses[rows].tolist()]
        ids += [mapping.get(sense.id, sense.id) for sense in new]
    regions.table = regions.table.set_column(
        regions.table.column_names.index("id"), "id", pa.array(ids, pa.int32())
    )
