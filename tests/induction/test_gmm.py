import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import adjusted_rand_score
from sklearn.mixture import GaussianMixture
from sklearn.preprocessing import normalize

from wordregions.induction.clusterers import Setting, fit
from wordregions.induction.gmm import VARIANCE_FLOOR, fit_mixture, kmeans_labels


def planted(seed, sizes, dimensions, spread):
    rng = np.random.default_rng(seed)
    truth = np.repeat(np.arange(len(sizes)), sizes)
    centres = rng.normal(size=(len(sizes), dimensions))
    return centres[truth] + spread * rng.normal(size=(len(truth), dimensions)), truth


@settings(max_examples=25)
@given(st.integers(0, 10**6), st.integers(2, 4), st.sampled_from([6, 768]))
def test_em_equals_scikit_learn_from_the_same_start(seed, k, dimensions):
    vectors, _ = planted(seed, [50, 30, 20], dimensions, spread=1.0)
    unit = normalize(vectors)
    start = kmeans_labels(unit, k, seed)
    groups = [unit[start == label] for label in np.unique(start)]
    expected = GaussianMixture(
        len(groups),
        covariance_type="diag",
        weights_init=[len(group) / len(unit) for group in groups],
        means_init=[group.mean(axis=0) for group in groups],
        precisions_init=[1 / (group.var(axis=0) + VARIANCE_FLOOR) for group in groups],
        init_params="random",
    ).fit(unit)
    mixture, labels = fit_mixture(vectors, k, seed)
    np.testing.assert_array_equal(labels, expected.predict(unit))
    np.testing.assert_allclose(mixture.means, expected.means_, atol=1e-7)
    likelihood = np.logaddexp.reduce(mixture.log_joint(unit), axis=1)
    np.testing.assert_allclose(likelihood, expected.score_samples(unit), atol=1e-4)


@pytest.mark.parametrize("seed", range(5))
def test_planted_senses_are_found_whatever_the_vectors_length(seed):
    vectors, truth = planted(seed, [60, 40], 768, spread=0.8)
    lengths = np.random.default_rng(seed).uniform(0.1, 10, (100, 1))
    assert adjusted_rand_score(truth, fit_mixture(vectors * lengths, 2, seed)[1]) == 1


@pytest.mark.parametrize(("distinct", "copies", "regions"), [(1, 1, 1), (1, 30, 1), (2, 10, 2), (12, 1, 5)])
def test_k_is_lowered_to_the_number_of_distinct_vectors(distinct, copies, regions):
    vectors = np.random.default_rng(0).normal(size=(distinct, 768)).astype(np.float32).repeat(copies, axis=0)
    mixture, labels = fit_mixture(vectors, 5, seed=0)
    assert sorted(set(labels)) == list(range(regions))
    assert len(mixture.weights) == regions


def test_an_occurrence_takes_the_raw_mean_of_its_most_probable_component():
    vectors, truth = planted(0, [40, 21], 32, spread=0.3)
    [(_, clusterer)] = fit(vectors[:-1], [Setting("gmm", k=2)], seed=0)
    [sense] = clusterer.sense_vectors(vectors[-1])
    np.testing.assert_allclose(sense, vectors[:-1][truth[:-1] == 1].mean(axis=0), atol=1e-6)
