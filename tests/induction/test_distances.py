"""Euclidean clustering, mover's distance and distances on a torch device."""

import numpy as np
import pytest
import torch
from scipy.optimize import linprog
from scipy.spatial.distance import cdist
from sklearn.cluster import DBSCAN
from sklearn.metrics import adjusted_rand_score
from sklearn.mixture import GaussianMixture

from wordregions import InputError, dbscan_grid
from wordregions.experiment.tasks.distances import COMPARERS, Weighted, movers_distance, weighted
from wordregions.induction import dbscan
from wordregions.induction.clusterers import Setting, cluster
from wordregions.induction.distances import TorchDistances

CUDA = pytest.param("cuda", marks=pytest.mark.skipif(not torch.cuda.is_available(), reason="needs CUDA"))
RADII = {"cosine": [0.002, 0.01, 0.03], "euclidean": [1, 1.5, 2.5]}


def blobs(seed, n=150):
    rng = np.random.default_rng(seed)
    return 3 + 3 * rng.normal(size=(3, 6))[rng.integers(3, size=n)] + 0.7 * rng.normal(size=(n, 6))


def assert_equals_scikit_learn(vectors, metric, device="cpu"):
    grid = dbscan_grid(vectors, RADII[metric], [1, 3, 10], metric, device)
    for (eps, min_pts), labels in grid.items():
        np.testing.assert_array_equal(
            labels, DBSCAN(eps, min_samples=min_pts, metric=metric).fit_predict(vectors)
        )
    assert any(labels.min() < 0 < labels.max() for labels in grid.values())


@pytest.mark.parametrize("entries", [2**23, 1000])
@pytest.mark.parametrize("seed", range(5))
def test_euclidean_dbscan_equals_scikit_learns(seed, entries, monkeypatch):
    monkeypatch.setattr(dbscan, "BLOCK_ENTRIES", entries)
    assert_equals_scikit_learn(blobs(seed), "euclidean")


@pytest.mark.parametrize("metric", RADII)
@pytest.mark.parametrize("device", ["cpu", CUDA])
def test_blocks_on_a_torch_device_give_the_same_labels(metric, device, monkeypatch):
    monkeypatch.setattr(dbscan, "BLOCK_ENTRIES", 1000)
    if device == "cpu":  # the code that a GPU runs
        monkeypatch.setattr(dbscan, "distances_of", lambda *given: TorchDistances(*given[:3]))
    assert_equals_scikit_learn(blobs(0), metric, device)


def test_the_euclidean_mixture_tells_lengths_apart():
    rng = np.random.default_rng(0)
    vectors = np.repeat([1, 5], 40)[:, None] * (10 + 0.3 * rng.normal(size=(80, 6)))
    settings = [Setting("gmm", k=2, metric="euclidean"), Setting("gmm", k=2)]
    expected = GaussianMixture(2, covariance_type="diag", random_state=0).fit_predict(vectors)
    labels = cluster(vectors, settings, 0)
    assert [round(adjusted_rand_score(expected, labels[each])) for each in settings] == [1, 0]


@pytest.mark.parametrize("shape", [(1, 1), (1, 4), (3, 1), (2, 2), (4, 5)])
def test_movers_distance_is_the_cheapest_plan(shape):
    rng, (n, m) = np.random.default_rng(0), shape
    first, second = (Weighted(rng.normal(size=(size, 5)), rng.dirichlet(np.ones(size))) for size in shape)
    sums = np.vstack([np.kron(np.eye(n), np.ones(m)), np.kron(np.ones(n), np.eye(m))])
    plan = linprog(
        cdist(first.vectors, second.vectors).ravel(), A_eq=sums, b_eq=[*first.masses, *second.masses]
    )
    assert movers_distance(first, second) == pytest.approx(plan.fun)
    assert movers_distance(first, first) == pytest.approx(0)


def test_regions_are_weighted_by_size_without_noise():
    first = weighted(np.array([[9.0, 9], [0, 4], [2, 0], [3, 0], [4, 0]]), np.array([-1, 0, 1, 1, 1]))
    second = weighted(np.array([[1.0, 0]]), np.array([-1]))
    scores = {name: compare(first, second) for name, compare in COMPARERS.items()}
    assert scores == pytest.approx({"cosine": 1, "euclidean": -2, "movers": -(0.75 * 2 + 0.25 * 17**0.5)})


@pytest.mark.parametrize("option", ["metric", "device"])
def test_an_unknown_option_is_named(option):
    with pytest.raises(InputError, match=f"{option} must be"):
        dbscan_grid(blobs(0), [1], [2], **{option: "other"})
