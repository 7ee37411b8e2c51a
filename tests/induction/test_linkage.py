import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.cluster import AgglomerativeClustering
from sklearn.metrics import adjusted_rand_score

from wordregions.induction.linkage import merge_groups, split_senses
from wordregions.induction.vectors import unit


def planted(shares, n, seed):
    """Occurrences of one sense have a cosine near 0.5, and those of two senses near 0.15."""
    rng = np.random.default_rng(seed)
    word, *senses = unit(rng.normal(size=(len(shares) + 1, 300)))
    gold = rng.permutation(np.repeat(np.arange(len(shares)), np.round(np.multiply(shares, n)).astype(int)))
    noise = unit(rng.normal(size=(len(gold), 300)))
    return unit(0.39 * word + 0.59 * np.array(senses)[gold] + 0.71 * noise).astype(np.float32), gold


@pytest.mark.parametrize("n", [20, 100, 3000])
@pytest.mark.parametrize("shares", [[1], [0.85, 0.15], [0.5, 0.3, 0.2]])
def test_planted_senses_are_found_at_any_size_largest_first(shares, n):
    points, gold = planted(shares, n, seed=n)
    assert (split_senses(points, 0.3, 0.05) == gold).all()


def test_a_sense_under_the_least_share_joins_another():
    points, _ = planted([0.97, 0.03], 200, seed=0)
    assert split_senses(points, 0.3, 0.05).max() == 0
    assert split_senses(points, 0.3, 0.02).max() == 1


@given(st.integers(0, 10_000), st.integers(3, 25), st.floats(-0.2, 0.8))
def test_merging_is_scikit_learns_average_linkage(seed, n, threshold):
    points = unit(np.random.default_rng(seed).normal(size=(n, 4)))
    reference = AgglomerativeClustering(
        None, metric="cosine", linkage="average", distance_threshold=1 - threshold
    )
    found = merge_groups(
        2 * points, np.full(n, 2), threshold, 0
    )  # each point twice, so that none is too small
    assert adjusted_rand_score(reference.fit_predict(points), found) == 1


@given(st.integers(0, 10_000), st.integers(1, 60), st.floats(-1, 1), st.floats(0, 1))
def test_every_occurrence_gets_a_sense_of_a_lawful_size(seed, n, threshold, min_share):
    points = unit(
        np.random.default_rng(seed).integers(-1, 2, size=(n, 3)).astype(np.float32)
    )  # repeats and zeros
    sizes = np.bincount(split_senses(points, threshold, min_share))
    assert sizes.sum() == n and (np.diff(sizes) <= 0).all()
    assert len(sizes) == 1 or sizes[-1] >= max(2, min_share * n)
