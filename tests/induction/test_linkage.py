import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import adjusted_rand_score

from wordregions.induction.linkage import link_senses, stands_apart
from wordregions.induction.recipe import Recipe
from wordregions.induction.vectors import unit


def planted(shares, n, seed):
    """Occurrences of one sense have a cosine near 0.5, and those of two senses near 0.15."""
    rng = np.random.default_rng(seed)
    word, *senses = unit(rng.normal(size=(len(shares) + 1, 300)))
    gold = rng.permutation(np.repeat(np.arange(len(shares)), np.round(np.multiply(shares, n)).astype(int)))
    noise = unit(rng.normal(size=(len(gold), 300)))
    return unit(0.39 * word + 0.59 * np.array(senses)[gold] + 0.71 * noise).astype(np.float32), gold


def test_a_sense_under_the_least_share_joins_another():
    points, _ = planted([0.97, 0.03], 200, seed=0)
    assert link_senses(points, 0.8, 0.05, 6).max() == 0
    assert link_senses(points, 0.8, 0.02, 6).max() == 1


@given(st.integers(0, 10_000), st.integers(1, 60), st.floats(-1, 1), st.floats(0, 1))
def test_every_occurrence_gets_a_sense_of_a_lawful_size(seed, n, threshold, min_share):
    points = unit(
        np.random.default_rng(seed).integers(-1, 2, size=(n, 3)).astype(np.float32)
    )  # repeats and zeros
    sizes = np.bincount(link_senses(points, threshold, min_share, 6))
    assert sizes.sum() == n and (np.diff(sizes) <= 0).all()
    assert len(sizes) == 1 or sizes[-1] >= 2


def linked(points, most=6):
    return link_senses(points, 0.8, Recipe().min_share, most)


@pytest.mark.parametrize("n", [20, 100, 3000])
@pytest.mark.parametrize("shares", [[1], [0.85, 0.15], [0.5, 0.3, 0.2]])
def test_relative_links_find_planted_senses_at_any_size(shares, n):
    points, gold = planted(shares, n, seed=n)
    assert (linked(points) == gold).all()


@pytest.mark.parametrize(("share", "n"), [(0.03, 100), (0.03, 2000), (0.015, 400)])
def test_a_distinct_sense_with_few_usages_is_found(share, n):
    points, gold = planted([1 - share, share], n, seed=n)
    assert (linked(points) == gold).all()


@pytest.mark.parametrize("copies", [89, 2500])
def test_near_copies_neither_make_a_sense_nor_hide_one(copies):
    points, gold = planted([0.7, 0.3], 20, seed=0)
    formula = points[gold.argmin()] + np.random.default_rng(0).normal(0, 0.005, (copies, 300))
    labels = linked(np.vstack([points, unit(formula)], dtype=np.float32))
    assert labels.tolist() == [*gold, *[0] * copies]


@given(st.integers(0, 10_000), st.integers(1, 60), st.integers(1, 8))
def test_linking_labels_every_usage_within_the_most_senses(seed, n, most):
    points = unit(np.random.default_rng(seed).integers(-1, 2, size=(n, 4)).astype(np.float32))
    sizes = np.bincount(linked(points, most))
    assert sizes.sum() == n and len(sizes) <= most and sizes.all() and (np.diff(sizes) <= 0).all()


def test_a_pair_is_a_sense_only_in_a_small_sample():
    assert linked(planted([0.95, 0.05], 40, seed=0)[0]).max() == 1
    assert linked(planted([0.99, 0.01], 200, seed=0)[0]).max() == 0


def test_past_the_most_senses_a_small_one_yields_before_two_large_ones_merge():
    points, gold = planted([0.5, 0.47, 0.03], 200, seed=0)
    points[gold == 2] = planted([1], 6, seed=1)[0]  # like neither of the others
    assert linked(points).max() == 2
    assert adjusted_rand_score(gold[gold < 2], linked(points, most=2)[gold < 2]) == 1


def test_contrast_restores_senses_whose_usages_all_stay_near_the_word():
    points, gold = planted([0.6, 0.4], 100, seed=0)
    crowded = unit(np.hstack([points, np.ones((100, 1), np.float32)]) * np.r_[np.ones(300), 1.1]).astype("f4")
    assert linked(crowded).max() == 0
    assert (link_senses(crowded, 0.8, 0.01, 6, contrast=0.6) == gold).all()


def test_a_phrase_stands_apart_only_if_its_usages_differ():
    rng, is_phrase = np.random.default_rng(0), np.arange(200) < 8
    axes, noise = np.eye(64), rng.normal(size=(200, 64)) / 8
    for meaning, expected in [(axes[0], False), (axes[0] / 2 + axes[1], True)]:
        signatures = unit(np.where(is_phrase[:, None], meaning, axes[0]) + noise)
        assert stands_apart(signatures, np.zeros(200, int), is_phrase, 0.8, 1) is expected
