"""DBSCAN for a whole ε × MinPts grid, in memory linear in the number of vectors.

Let K be the largest MinPts. A point with fewer than K points within ε has them all among its K nearest,
so those lists hold every edge that touches such a point. Every other edge joins two points that are core
points at any MinPts, and only connectivity matters there. So the K nearest neighbours and, per ε, the
components of the K-core points determine the partition at every grid point.
"""

from collections.abc import Iterable, Iterator
from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike

from wordregions.errors import InputError
from wordregions.induction.distances import distances_of
from wordregions.induction.vectors import NOISE

BLOCK_ENTRIES = 2**23  # distances, or edges × grid points, held at once

GridPoint = tuple[float, int]
Edges = tuple[np.ndarray, np.ndarray]  # their sources and their targets


def _lowest_connected(count: int, source: np.ndarray, target: np.ndarray) -> np.ndarray:
    """For each of `count` nodes, the lowest node of its component.

    In a round, each root hangs itself under the lowest root that an edge leads to. Edges inside a tree are
    then dropped. On small graphs, this takes less time than SciPy's checks of its input.
    """
    root = np.arange(count)
    while len(source):
        np.minimum.at(root, np.maximum(source, target), np.minimum(source, target))
        while ((higher_up := root[root]) != root).any():
            root = higher_up
        source, target = root[source], root[target]
        between = np.flatnonzero(source != target)
        source, target = source[between], target[between]
    return root


def _edges(n: int, linked: np.ndarray, source: np.ndarray, target: np.ndarray) -> Edges:
    """The edges that are `linked` (graphs, edges), where point `i` of graph `g` is node `g * n + i`."""
    graph = np.arange(len(linked)).repeat(np.count_nonzero(linked, axis=1))
    edge = np.flatnonzero(linked) - graph * len(source)
    return graph * n + source[edge], graph * n + target[edge]


def _join(roots: np.ndarray, source: np.ndarray, target: np.ndarray) -> np.ndarray:
    """Merge the components `roots` (graphs, n) along `_edges`."""
    offsets = np.arange(len(roots))[:, None] * roots.shape[1]
    nodes = roots + offsets
    return _lowest_connected(roots.size, nodes.take(source), nodes.take(target))[nodes] - offsets


def _bridge(root: np.ndarray, rows: np.ndarray, near: np.ndarray, largest: int) -> np.ndarray:
    """Merge the components `root` wherever one of `rows` is `near` (rows, n) a point. A round follows one
    edge a row, as in Borůvka's method, and a row is done once it is in the component of `largest`."""
    while True:
        near = near & (root[rows, None] != root)
        kept = near.any(axis=1) & (root[rows] != root[largest])
        if not kept.any():
            return root
        rows, near = rows[kept], near[kept]
        root = _lowest_connected(len(root), root[rows], root[near.argmax(axis=1)])[root]


def _label(roots: np.ndarray, core: np.ndarray, source: np.ndarray, target: np.ndarray) -> np.ndarray:
    """Labels (graphs, n) as scikit-learn numbers them: clusters in the order of their first core point,
    and a border point in the first cluster that reaches it. The `_edges` are those within ε."""
    graphs, n = roots.shape
    from_core, to_core = core.take(source), core.take(target)
    inner, border = np.flatnonzero(to_core & from_core), np.flatnonzero(to_core & ~from_core)
    roots = _join(roots, source[inner], target[inner])
    owner = np.where(core, roots, n).ravel()
    np.minimum.at(owner, source[border], roots.take(target[border]))
    numbers = np.full((graphs, n + 1), NOISE)
    numbers[:, :n] = np.cumsum(core & (roots == np.arange(n)), axis=1) - 1
    return np.take_along_axis(numbers, owner.reshape(graphs, n), axis=1)


class DensityGraph:
    """What DBSCAN needs to know of one vector set to answer the given (ε, MinPts) points."""

    def __init__(
        self, vectors: ArrayLike, points: Iterable[GridPoint], metric: str = "cosine", device: str = "cpu"
    ) -> None:
        self.points = list(dict.fromkeys(points))
        for eps, min_pts in self.points:
            if not isinstance(eps, Real) or not eps > 0:
                raise InputError(f"eps must be above 0, not {eps!r}")
            if not isinstance(min_pts, Integral) or min_pts < 1:
                raise InputError(f"min_pts must be a whole number from 1, not {min_pts!r}")
        if not self.points:
            raise InputError("eps and min_pts each need at least one value")
        self.distances = distances_of(vectors, metric, device, BLOCK_ENTRIES)
        n = len(self.distances)
        self.eps = np.array([eps for eps, _ in self.points], dtype=self.distances.dtype)
        self.min_pts = np.minimum([min_pts for _, min_pts in self.points], n + 2)  # beyond that, all is noise
        radii, self.level = np.unique(self.eps, return_inverse=True)

        k = self.min_pts.max()
        neighbours, distances = self._nearest(min(k, n))
        # reach[m] is the ε from which a point has m points around it.
        self.reach = np.full((k + 1, n), np.inf, dtype=self.distances.dtype)
        self.reach[0], self.reach[1 : 1 + distances.shape[1]] = 0, np.sort(distances).T
        source, target, distance = np.arange(n).repeat(min(k, n)), neighbours.ravel(), distances.ravel()
        dense_from = np.maximum(distance, np.maximum(self.reach[k, source], self.reach[k, target]))
        self.roots = self._dense_components(radii, source, target, dense_from)
        # Beyond those components, an edge counts while it is within ε and its source is no K-core point.
        until = self.reach[k, source]
        sparse = (radii.searchsorted(distance) < radii.searchsorted(until)) & (source != target)
        self.source, self.target = source[sparse], target[sparse]
        self.distance, self.until = distance[sparse], until[sparse]

    def _counting(self, eps: np.ndarray) -> np.ndarray:
        """(graphs, edges): the edges that count at each of the `eps` (graphs, 1)."""
        return (self.distance <= eps) & (eps < self.until)

    def _blocks(self, rows: np.ndarray) -> Iterator[np.ndarray]:
        step = max(BLOCK_ENTRIES // max(len(self.distances), 1), 1)
        return (rows[start : start + step] for start in range(0, len(rows), step))

    def _nearest(self, k: int) -> tuple[np.ndarray, np.ndarray]:
        n = len(self.distances)
        neighbours, distances = np.empty((n, k), dtype=np.int32), np.empty((n, k), dtype=self.distances.dtype)
        for rows in self._blocks(np.arange(n)):
            neighbours[rows], distances[rows] = self.distances.nearest(rows, k)
        return neighbours, distances

    def _dense_components(
        self, radii: np.ndarray, source: np.ndarray, target: np.ndarray, dense_from: np.ndarray
    ) -> np.ndarray:
        """Per radius, each K-core point's lowest connected K-core point; other points stand alone."""
        n = len(self.distances)
        roots = np.tile(np.arange(n), (len(radii), 1))
        for part in _slices(len(radii), len(source)):
            roots[part] = _join(roots[part], *_edges(n, dense_from <= radii[part, None], source, target))
        # The neighbour lists may miss bridges. Each bridge has an end outside the largest component.
        core = self.reach[-1] <= radii[:, None]
        largest = [int(np.bincount(r[c], minlength=1).argmax()) for r, c in zip(roots, core, strict=True)]
        outside = core & (roots != np.array(largest)[:, None])
        for rows in self._blocks(np.flatnonzero(outside.any(axis=0))):
            block = self.distances.block(rows)
            for level in np.flatnonzero(outside[:, rows].any(axis=1)):
                chosen = outside[level, rows]
                near = (block[chosen] <= radii[level]) & core[level]
                roots[level] = _bridge(roots[level], rows[chosen], near, largest[level])
        return roots

    def labels(self) -> dict[GridPoint, np.ndarray]:
        labels: list[np.ndarray] = []
        for part in _slices(len(self.points), len(self.source) + len(self.distances)):
            eps = self.eps[part, None]
            core = self.reach[self.min_pts[part]] <= eps
            edges = _edges(len(self.distances), self._counting(eps), self.source, self.target)
            labels.extend(_label(self.roots[self.level[part]], core, *edges))
        return dict(zip(self.points, labels, strict=True))

    def labels_with(self, vector: np.ndarray) -> dict[GridPoint, np.ndarray]:
        """The n + 1 labels of a new fit with `vector` appended, in time linear in n."""
        n = len(self.distances)
        added = self.distances.to(vector)
        eps, old, new = self.eps[:, None], np.arange(n), np.full(n, n)
        near = added <= eps
        old_core = self.reach[self.min_pts[:, None] - near, old] <= eps
        core = np.column_stack([old_core, near.sum(axis=1) + 1 >= self.min_pts])
        edges = _edges(
            n + 1,
            np.hstack([self._counting(eps), near, near]),
            np.concatenate([self.source, old, new]),
            np.concatenate([self.target, new, old]),
        )
        roots = np.pad(self.roots[self.level], ((0, 0), (0, 1)), constant_values=n)
        return dict(zip(self.points, _label(roots, core, *edges), strict=True))


def _slices(graphs: int, edges: int) -> Iterator[slice]:
    step = max(BLOCK_ENTRIES // 4 // max(edges, 1), 1)
    return (slice(start, start + step) for start in range(0, graphs, step))


def dbscan_grid(
    vectors: ArrayLike,
    eps: Iterable[float],
    min_pts: Iterable[int],
    metric: str = "cosine",
    device: str = "cpu",
) -> dict[GridPoint, np.ndarray]:
    """Cluster `vectors` by DBSCAN (Ester et al., 1996) at every `eps` × `min_pts`.

    Parameters
    ----------
    vectors
        An array (n, dimensions). A zero vector is at cosine distance 1 from all others.
    eps
        The radii.
    min_pts
        How many points within `eps` make a core point, the point itself included.
    metric
        cosine or euclidean.
    device
        cpu, cuda or auto; where the distances of over 2,896 vectors are computed.

    Returns
    -------
    dict
        `{(eps, min_pts): labels}` with labels of shape (n,), where noise is -1. They are those of
        scikit-learn's `DBSCAN`, unless a distance is within rounding error of `eps`.

    Notes
    -----
    Time is O(n² × dimensions), once for the grid. Memory is a copy of the vectors, O(n × max(min_pts)), the
    labels, and a block of distances of fixed size.
    """
    counts = list(min_pts)
    points = [(radius, count) for radius in eps for count in counts]
    return DensityGraph(vectors, points, metric, device).labels()
