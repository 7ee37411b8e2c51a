"""Time the DBSCAN grid beside scikit-learn, and measure its memory on one very frequent word."""

import argparse
import resource
import sys
from functools import partial

import numpy as np
from common import machine, publish, race

from wordregions import dbscan_grid

EPS = [0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.5, 0.6]
MIN_PTS = [3, 5, 10, 20]


def word_like(n):
    """Three senses in 768 dimensions, with cosine distances that span the grid, as BERT's do."""
    rng = np.random.default_rng(0)
    senses = (rng.normal(size=768) + 0.8 * rng.normal(size=(3, 768))).astype(np.float32)
    vectors = rng.standard_normal((n, 768), dtype=np.float32)
    vectors *= rng.uniform(0.3, 1.2, (n, 1))
    for vector, sense in zip(vectors, rng.choice(3, n, p=[0.6, 0.3, 0.1]), strict=True):
        vector += senses[sense]
    return vectors


def with_scikit_learn(vectors):
    from sklearn.cluster import DBSCAN

    return {
        (eps, min_pts): DBSCAN(eps, min_samples=min_pts, metric="cosine").fit_predict(vectors)
        for eps in EPS
        for min_pts in MIN_PTS
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--largest", type=int, default=100_000)
    largest = parser.parse_args().largest

    # First, while the process's peak memory is still this call's.
    seconds, _ = race({"ours": partial(dbscan_grid, word_like(largest), EPS, MIN_PTS)}, 1)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    rows = [[f"{largest:,}", f"{seconds['ours']:.0f} s", "not run", "–", "–", f"{peak / 1e9:.2f} GB"]]
    for n in (1000, 100):
        vectors = word_like(n)
        contestants = {
            "ours": partial(dbscan_grid, vectors, EPS, MIN_PTS),
            "peer": partial(with_scikit_learn, vectors),
        }
        seconds, labels = race(contestants, 7)
        same = sum(
            np.array_equal(labels["ours"][point], expected) for point, expected in labels["peer"].items()
        )
        times = [f"{1000 * seconds[name]:.1f} ms" for name in contestants]
        speed_up = f"{seconds['peer'] / seconds['ours']:.0f}×"
        rows.insert(0, [f"{n:,}", *times, speed_up, f"{same} of {len(labels['peer'])}", "–"])
    header = ["Vectors", "dbscan_grid", "scikit-learn", "Speed-up", "Same labels", "Peak memory"]
    notes = [
        "Synthetic float32 vectors with three senses in 768 dimensions, at 9 ε × 4 MinPts. scikit-learn "
        "makes one fit a grid point; it is not run on the largest set, as it would keep every neighbourhood.",
        "Small sets: median of 7 rounds. Peak memory is the whole process's, the input included.",
        machine("numpy", "scikit-learn"),
    ]
    publish(
        "clustering", "DBSCAN over the grid", [dict(zip(header, row, strict=True)) for row in rows], notes
    )


if __name__ == "__main__":
    main()
