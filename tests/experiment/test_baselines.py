"""The static baselines, against numerical integration, planted senses and gensim."""

import numpy as np
import pytest
import torch
from scipy.integrate import trapezoid
from scipy.stats import multivariate_normal

from wordregions import InputError
from wordregions.experiment.baselines.gaussian import Mixtures, energy
from wordregions.experiment.baselines.static import NGRAMS, StaticVectors, train_baseline
from wordregions.induction.vectors import unit_vectors

SPREAD = 6
OPTIONS = {"min_count": 1, "seed": 0, "dimensions": 10, "epochs": 10, "subsample": 1, "rate": 0.1}


@pytest.mark.parametrize("components", [1, 2, 3])
def test_the_energy_is_the_log_of_the_integral(components):
    rng, axis = np.random.default_rng(components), np.linspace(-9, 9, 241)
    grid = np.dstack(np.meshgrid(axis, axis))

    def mixtures(words):
        means, variances = rng.normal(size=(words, components, 2)), rng.uniform(0.1, 2, (words, components))
        weights = rng.dirichlet(np.ones(components), words)
        densities = [
            sum(w * multivariate_normal(m, v).pdf(grid) for m, v, w in zip(*word, strict=True))
            for word in zip(means, variances, weights, strict=True)
        ]
        return Mixtures(*map(torch.tensor, (means, variances, np.log(weights)))), densities

    (first, fs), (second, gs) = mixtures(3), mixtures(4)
    expected = [[np.log(trapezoid(trapezoid(f * g, axis), axis)) for g in gs] for f in fs]
    np.testing.assert_allclose(energy(first, second), expected, atol=1e-6)


@pytest.fixture(scope="module")
def text(tmp_path_factory):
    """200 words stand on a ring, and occur with those near them. `bank` stands at 50 and at 150."""
    rng, path = np.random.default_rng(0), tmp_path_factory.mktemp("text") / "text.txt"
    words = np.array(["bank" if n in (50, 150) else f"w{n}" for n in range(200)])
    places = rng.integers(200, size=(1200, 1)) + rng.normal(0, SPREAD, (1200, 55)).round().astype(int)
    path.write_text("".join(" ".join(line) + "\n" for line in words[places % 200]))
    return path


def places_of(model, word):
    """For each component, the place on the ring of the nearest other word."""
    others = [other for other in model.rows if other not in (word, "bank")]
    heaviest = unit_vectors(model.vectors[[model.rows[other] for other in others], 0])
    cosines = unit_vectors(model.senses([word])[word]) @ heaviest.T
    return sorted(int(others[row][1:]) for row in cosines.argmax(axis=1))


@pytest.mark.parametrize("seed", range(3))
def test_w2gm_separates_a_planted_word_of_two_senses(text, tmp_path, seed):
    train_baseline("w2gm", text, OPTIONS | {"seed": seed}, tmp_path / "model")
    assert places_of(StaticVectors(tmp_path / "model"), "bank") == pytest.approx([50, 150], abs=2 * SPREAD)


def test_w2g_learns_the_ring_and_is_seeded(text, tmp_path):
    for name in "12":
        train_baseline("w2g", text, OPTIONS, tmp_path / name)
    model = StaticVectors(tmp_path / "1")
    assert all(abs(places_of(model, f"w{n}")[0] - n) <= 2 * SPREAD for n in range(21, 180, 5))
    np.testing.assert_array_equal(model.vectors, StaticVectors(tmp_path / "2").vectors)
    assert model.knows("Bank w1") and not model.knows("quokka")
    np.testing.assert_array_equal(model.senses(["quokka"])["quokka"], model.vectors.mean(axis=0))


def test_fasttext_gives_gensims_vectors_for_known_and_unknown_words(text, tmp_path):
    models = pytest.importorskip("gensim.models")
    train_baseline("fasttext", text, OPTIONS | {"epochs": 1, "subsample": 0.01}, tmp_path / "model")
    ours = StaticVectors(tmp_path / "model")
    settings = {"vector_size": 10, "epochs": 1, "sample": 0.01, "alpha": 0.1, "seed": 0, "workers": 1}
    theirs = models.FastText(corpus_file=str(text), sg=1, bucket=len(ours.ngrams), **settings)
    assert (theirs.wv.min_n, theirs.wv.max_n) == NGRAMS
    for word, vectors in ours.senses(["bank", "banks"]).items():
        np.testing.assert_allclose(vectors[0], theirs.wv[word], atol=1e-3)


def test_a_corpus_without_frequent_words_is_refused(text, tmp_path):
    with pytest.raises(InputError, match=r"baselines\.min_count"):
        train_baseline("w2g", text, OPTIONS | {"min_count": 10**6}, tmp_path / "model")
