"""Split a vector set into as many senses as it has.

Ward's method cuts the set into parts. Parts then merge, most alike first, while the mean similarity between
their members reaches a threshold. That mean estimates one quantity at any sample size, so more occurrences
do not bring more senses, as they do with a density or a likelihood.
"""

import numpy as np

from wordregions.induction.vectors import NOISE, largest_first, spread, unit

MOST_PARTS = 12  # and so the most senses of a word
PART_SIZE = 4  # occurrences in an average part, at least
MOST_LINKED = 2000  # Ward's method takes quadratic memory; further occurrences join the nearest part
FEWEST_MEMBERS = 2


def group_sums(vectors: np.ndarray, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The sum of the vectors, of any shape, and their number for each label from 0 up. Noise is left out."""
    members = np.arange(labels.max() + 1)[:, None] == labels
    return np.tensordot(members.astype(np.float32), vectors, 1), np.bincount(labels[labels != NOISE])


def cut_parts(points: np.ndarray) -> np.ndarray:
    """Labels that cut unit vectors (n, dimensions) into more parts than there are senses."""
    from scipy.cluster.hierarchy import fcluster, linkage  # slow to import, and a look-up does not need it
    from scipy.spatial.distance import squareform

    if len(points) < 2 * FEWEST_MEMBERS:
        return np.zeros(len(points), dtype=int)
    chosen = spread(len(points), MOST_LINKED)
    linked = points[chosen]
    distances = np.sqrt((2 - 2 * squareform(linked @ linked.T, checks=False)).clip(0))
    count = np.clip(len(points) // PART_SIZE, 2, MOST_PARTS)
    labels = fcluster(linkage(distances, "ward"), count, "maxclust") - 1
    parts = (points @ unit(group_sums(linked, labels)[0]).T).argmax(axis=1)
    parts[chosen] = labels
    return parts


def merge_groups(sums: np.ndarray, sizes: np.ndarray, threshold: float, min_share: float) -> np.ndarray:
    """Each group's sense, by average linkage. A sense under `min_share` joins the one most like it."""
    products, sizes = (sums @ sums.T).astype(float), sizes.astype(float)
    owner, fewest = np.arange(len(sizes)), max(FEWEST_MEMBERS, min_share * sizes.sum())
    while len(alive := np.unique(owner)) > 1:
        links = products[np.ix_(alive, alive)] / np.outer(sizes[alive], sizes[alive])
        np.fill_diagonal(links, -np.inf)
        first, second = divmod(links.argmax(), len(alive))
        if links[first, second] < threshold:
            first = sizes[alive].argmin()
            if sizes[alive[first]] >= fewest:
                break
            second = links[first].argmax()
        kept, gone = alive[first], alive[second]
        products[kept] += products[gone]
        products[:, kept] += products[:, gone]
        sizes[kept] += sizes[gone]
        owner[owner == gone] = kept
    return owner


def split_senses(
    points: np.ndarray, threshold: float, min_share: float, parts: np.ndarray | None = None
) -> np.ndarray:
    """Labels for unit vectors, with 0 for the largest sense. `parts` saves cutting them again."""
    parts = cut_parts(points) if parts is None else parts
    return largest_first(merge_groups(*group_sums(points, parts), threshold, min_share)[parts])
