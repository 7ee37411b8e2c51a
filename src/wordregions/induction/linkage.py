"""Split a word's usages into as many senses as it has.

Ward's method cuts them into parts. Parts then merge, most alike first, while their link reaches a threshold.
A link is made of mean similarities, which estimate the same at any sample size. So more usages do not bring
more senses, as they do with a density or a likelihood.
"""

import numpy as np

from wordregions.induction.vectors import NOISE, largest_first, spread, unit

MOST_PARTS, PART_SIZE = 32, 3  # the most parts, and the fewest usages in an average part
MOST_LINKED = 2000  # Ward's method takes quadratic memory; further occurrences join the nearest part
FEWEST_MEMBERS = 2
PAIR_SHARE = 0.025  # of all usages that two must be to make a sense; among more, some two match by chance
COPIES = 0.95  # the similarity from which two signatures are of the same wording
# A small group's cohesion is drawn toward TYPICAL, with the weight of so many pairs.
TYPICAL, TYPICAL_PAIRS = 0.5, 8
TIGHTEST = 0.75  # a higher cohesion is that of a formula, and does not set it further apart
ALLOWANCE, FULL_SAMPLE = 0.04, 100  # it grows as a group's share falls; a smaller sample counts as a full one


def group_sums(vectors: np.ndarray, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The sum of the vectors, of any shape, and their number for each label from 0 up. Noise is left out."""
    members = np.arange(labels.max() + 1)[:, None] == labels
    return np.tensordot(members.astype(np.float32), vectors, 1), np.bincount(labels[labels != NOISE])


def cut_parts(points: np.ndarray, most: int = MOST_PARTS, size: int = PART_SIZE) -> np.ndarray:
    """Labels that cut unit vectors (n, dimensions) into more parts than there are senses."""
    from scipy.cluster.hierarchy import fcluster, linkage  # slow to import, and a look-up does not need it
    from scipy.spatial.distance import squareform

    if len(points) < 2 * FEWEST_MEMBERS:
        return np.zeros(len(points), dtype=int)
    chosen = spread(len(points), MOST_LINKED)
    linked = points[chosen]
    distances = np.sqrt((2 - 2 * squareform(linked @ linked.T, checks=False)).clip(0))
    count = np.clip(len(points) // size, 2, most)
    labels = fcluster(linkage(distances, "ward"), count, "maxclust") - 1
    parts = (points @ unit(group_sums(linked, labels)[0]).T).argmax(axis=1)
    parts[chosen] = labels
    return parts


def cohesion(pair_sums: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """The mean similarity between two members of each group, from the squared length of the members' sum."""
    mean = (pair_sums - sizes + TYPICAL * TYPICAL_PAIRS) / (sizes * (sizes - 1.0) + TYPICAL_PAIRS)
    return mean.clip(0.02)


def _relative_links(
    products: np.ndarray, sizes: np.ndarray, contrast: float
) -> tuple[np.ndarray, np.ndarray]:
    """The mean similarity between two groups' members, over the geometric mean of their cohesions. So a word
    whose usages all vary stays whole. Some small group always stands a little apart by chance, and gets an
    allowance for that. A link's distance from 1 is divided by the space's `contrast`."""
    own = cohesion(np.diag(products), sizes).clip(max=TIGHTEST)
    half = max(sizes.sum(), FULL_SAMPLE) / 2
    allowances = ALLOWANCE * np.log(half / np.minimum.outer(sizes, sizes))
    links = products / np.outer(sizes, sizes) / np.sqrt(np.outer(own, own))
    return 1 - (1 - links) / contrast, allowances


def merge_groups(
    sums: np.ndarray, sizes: np.ndarray, threshold: float, min_share: float, most: int, contrast: float
) -> np.ndarray:
    """Each group's sense. Groups merge while a link, with its allowance, reaches the threshold. Then each
    under `min_share` joins the one most like it, and those that lose least merge until there are `most`."""
    products, sizes = (sums @ sums.T).astype(float), sizes.astype(float)
    owner, fewest = np.arange(len(sizes)), max(FEWEST_MEMBERS, min_share * sizes.sum())
    while len(alive := np.unique(owner)) > 1:
        links, allowances = _relative_links(products[np.ix_(alive, alive)], sizes[alive], contrast)
        np.fill_diagonal(links, -np.inf)
        if (is_close := links + allowances >= threshold).any():
            first, second = divmod(np.where(is_close, links, -np.inf).argmax(), len(alive))
        elif sizes[alive].min() < fewest:
            first = sizes[alive].argmin()
            second = links[first].argmax()
        elif len(alive) > most:
            # Ward's weights, or a few odd usages would keep their places while two main senses merge.
            weights = 1 / np.add.outer(1 / sizes[alive], 1 / sizes[alive])
            first, second = divmod(((1 - links) * weights).argmin(), len(alive))
        else:
            break
        kept, gone = alive[first], alive[second]
        products[kept] += products[gone]
        products[:, kept] += products[:, gone]
        sizes[kept] += sizes[gone]
        owner[owner == gone] = kept
    return owner


def stands_apart(
    signatures: np.ndarray, labels: np.ndarray, is_member: np.ndarray, threshold: float, contrast: float
) -> bool:
    """Whether some usages are unlike what is left of every sense. They were not chosen by their signatures,
    so chance cannot have set them apart, and they get only the least allowance."""
    groups = np.unique(np.where(is_member, labels.max() + 1, labels), return_inverse=True)[1]
    sums, sizes = group_sums(signatures, groups)
    links = _relative_links(sums @ sums.T, sizes, contrast)[0]
    return bool(links[-1, :-1].max() + ALLOWANCE < threshold)


def wordings(points: np.ndarray) -> np.ndarray:
    """Labels that are equal for copies and near copies, such as a formula with other numbers in it."""
    from scipy.sparse.csgraph import connected_components

    chosen = spread(len(points), MOST_LINKED)
    linked = points[chosen]
    labels = np.arange(len(points)) + len(points)
    labels[chosen] = connected_components(linked @ linked.T >= COPIES, directed=False)[1]
    others = np.setdiff1d(np.arange(len(points)), chosen)
    for rows in np.array_split(others, len(others) // MOST_LINKED + 1):
        products = points[rows] @ linked.T
        is_copy = products.max(axis=1) >= COPIES
        labels[rows[is_copy]] = labels[chosen[products[is_copy].argmax(axis=1)]]
    return np.unique(labels, return_inverse=True)[1]


def link_senses(
    signatures: np.ndarray, threshold: float, min_share: float, most: int, contrast: float = 1
) -> np.ndarray:
    """Labels by relative links, with 0 for the largest sense. Each wording counts once."""
    copies = wordings(signatures)
    distinct = np.zeros((copies.max() + 1, signatures.shape[1]), np.float32)
    np.add.at(distinct, copies, signatures)
    parts = cut_parts(distinct := unit(distinct))
    min_share = max(min_share, min(PAIR_SHARE, (FEWEST_MEMBERS + 0.5) / len(distinct)))
    senses = merge_groups(*group_sums(distinct, parts), threshold, min_share, most, contrast)
    return largest_first(senses[parts][copies])


def mean_signatures(signatures: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Each sense's mean, in which each wording counts once."""
    copies = wordings(signatures)
    weights = (1 / np.bincount(copies)[copies]).astype(np.float32)[:, None]
    return group_sums(weights * signatures, labels)[0] / group_sums(weights, labels)[0]
