"""Give a word's usages the senses that a dictionary lists, and set apart those that fit none.

A usage goes to the nearest mean of a sense's definition and examples. Letting the usages teach each other
gained nothing over that. One odd usage is no evidence of a new sense, so whole clusters are judged for that.
"""

from typing import NamedTuple

import numpy as np

from wordregions.induction.linkage import TIGHTEST, cohesion, group_sums
from wordregions.induction.vectors import NOISE, largest_first, unit

# These were chosen on CoarseWSD-20 train, SemCor-WSI dev, DWUG DE Sense and RUSSE bts-rnc.
FINER = 0.04  # is added to `merge`, as a cluster that is listed after all does no harm
NEAR = 0.9  # the closeness from which a cluster is taken to be listed
DEFINITION = 1.1  # makes up for a definition being less like any usage than an example is
ENOUGH, PER_LACKING = 3, 0.1  # the nearest of fewer examples is further off, by so much for each that lacks
FEWEST = 4  # usages of a candidate
ALLOWANCE, MANY = 0.1, 30  # a cluster of fewer usages stands a little apart by chance
SUGGESTED = 0.2  # the least share of a found sense's usages that a suggestion has


class Evidence(NamedTuple):
    """The dictionary's definitions and examples of one word."""

    signatures: np.ndarray
    senses: np.ndarray  # of each, from 0
    is_definition: np.ndarray
    listed: int  # how many senses there are; some may have no evidence


def _nearest(signatures: np.ndarray, evidence: Evidence) -> np.ndarray:
    senses, places = np.unique(evidence.senses, return_inverse=True)
    means = unit(group_sums(evidence.signatures, places)[0])
    return senses[(signatures @ means.T).argmax(axis=1)]


def _closeness(signatures: np.ndarray, evidence: Evidence) -> np.ndarray:
    """How like these usages each definition or example is, as a share of how alike they are."""
    total, size = signatures.sum(axis=0), np.array(len(signatures))
    own = min(cohesion(total @ total, size), TIGHTEST)
    examples = np.bincount(evidence.senses, np.where(evidence.is_definition, 0.5, 1))[evidence.senses]
    leeway = np.where(evidence.is_definition, DEFINITION, 1 + PER_LACKING * (ENOUGH - examples).clip(0))
    return evidence.signatures @ total / size / own * leeway


def numbered(labels: np.ndarray, listed: int) -> np.ndarray:
    """The first so many senses are `listed`, and keep their numbers. The others follow, by size."""
    labels, is_other = labels.copy(), labels >= listed
    if is_other.any():
        labels[is_other] = listed + largest_first(labels[is_other])
    return labels


def assign(signatures: np.ndarray, clusters: np.ndarray, evidence: Evidence) -> np.ndarray:
    """Each usage's listed sense. One of the `clusters` that is far from them all is a further sense."""
    labels = _nearest(signatures, evidence)
    for cluster in np.setdiff1d(clusters, [NOISE]):
        members = signatures[clusters == cluster]
        allowance = ALLOWANCE * np.log(MANY / min(len(members), MANY))
        if len(members) >= FEWEST and _closeness(members, evidence).max() + allowance < NEAR:
            labels[clusters == cluster] = evidence.listed + cluster
    return numbered(labels, evidence.listed)


def suggested(signatures: np.ndarray, evidence: Evidence) -> dict[int, float]:
    """For the usages of one found sense: the listed senses that many are near to, with their shares."""
    nearest, shares = _nearest(signatures, evidence), {}
    for sense in np.unique(nearest).tolist():
        share = float(np.mean(nearest == sense))
        if share >= SUGGESTED and _closeness(signatures, evidence)[evidence.senses == sense].max() >= NEAR:
            shares[sense] = share
    return dict(sorted(shares.items(), key=lambda item: -item[1]))
