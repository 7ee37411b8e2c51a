"""The space, the prior and the measures of `best`, on made-up vectors."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import logsumexp
from sklearn.decomposition import PCA
from sklearn.metrics.pairwise import cosine_similarity
from sklearn.preprocessing import StandardScaler, normalize

from wordregions import find
from wordregions.encoders import EncoderSettings
from wordregions.induction import tagging
from wordregions.induction.background import Background
from wordregions.induction.induce import Inducer, profile_of
from wordregions.induction.measures import Profile
from wordregions.induction.names import Namer
from wordregions.induction.recipe import SLOTS, Recipe
from wordregions.induction.samples import Sample, probes
from wordregions.induction.vectors import unit

RECIPE = Recipe(drop=2)
LAYERS, WIDTH = 2, 96
WORLD = np.random.default_rng(0)
OFFSET, STRETCH = 5 * WORLD.normal(size=WIDTH), np.exp(WORLD.normal(size=WIDTH))
NUISANCE, TURN = WORLD.normal(size=(2, WIDTH)), np.linalg.qr(WORLD.normal(size=(WIDTH, WIDTH)))[0]


def meaning(seed):
    """A negative seed gives a meaning related to that of the positive one."""
    if seed < 0:
        return 0.5 * meaning(-seed) + 0.87 * meaning(5000 - seed)
    return np.random.default_rng([1, seed]).normal(size=WIDTH)


def encoded(centres, rng):
    """As an encoder gives them: off centre, with uneven dimensions and two loud directions."""
    shape = len(centres), LAYERS
    noise = rng.normal(size=(*shape, WIDTH)) + 2 * rng.normal(size=(*shape, 2)) @ NUISANCE
    return ((np.reshape(centres, (-1, 1, WIDTH)) + noise) * STRETCH + OFFSET).astype(np.float16)


def sample(word, sizes):
    """`sizes` maps each meaning's seed to its occurrences. The word alone is its first meaning, turned."""
    rng, first = np.random.default_rng(list(word.encode())), meaning(next(iter(sizes)))
    centres = [meaning(seed) for seed, size in sizes.items() for _ in range(size)]
    alone, slots = encoded([3 * first @ TURN], rng)[0], encoded([first] * len(SLOTS), rng)[:, -1]
    return Sample(word, np.arange(len(centres)), encoded(centres, rng), alone, slots)


BACKGROUND = [
    sample(f"w{seed}", {seed: 8 - 3 * (seed % 2), -seed: 3 * (seed % 2)}) for seed in range(100, 700)
]


def inducer_with(**changes):
    recipe = replace(RECIPE, **changes)
    return Inducer(Background.fit(BACKGROUND, recipe, EncoderSettings("made up", range(LAYERS))), recipe)


INDUCER = inducer_with()
MEASURES = INDUCER.measures
PLANT, FACTORY, OXYGEN = (
    sample("plant", {1: 60, 2: 40}),
    sample("factory", {2: 50}),
    sample("oxygen", {3: 80}),
)


def profile(each, inducer=INDUCER):
    [prepared] = inducer.prepare([each])
    return profile_of(prepared, inducer.label(prepared), inducer.measures)


def test_the_space_is_scikit_learns_standardising_without_its_top_components():
    rows = np.concatenate([each.vectors[:, 1] for each in BACKGROUND]).astype(float)
    scaler = StandardScaler().fit(rows)
    pca, standard = (
        PCA(2, svd_solver="full").fit(scaler.transform(rows)),
        scaler.transform(PLANT.vectors[:, 1].astype(float)),
    )
    expected = normalize(standard - pca.inverse_transform(pca.transform(standard)))
    np.testing.assert_allclose(MEASURES.space.project(PLANT.vectors)[:, 1], expected, atol=1e-4)


def test_normalising_is_what_shows_the_senses():
    assert profile(PLANT).sizes.tolist() == [60, 40] and profile(OXYGEN).sizes.tolist() == [80]
    assert profile(PLANT, inducer_with(normalise=False)).sizes.tolist() != [60, 40]


def test_the_extent_is_the_members_typical_angle_from_the_true_centre():
    points = MEASURES.space.project(sample("many", {3: 3000}).vectors)
    angle = np.degrees(np.arccos((points * unit(points.mean(axis=0))).sum(axis=2).mean()))
    assert profile(OXYGEN).extents[0] == pytest.approx(angle, abs=1.5)
    assert profile(sample("few", {3: 8})).extents[0] == pytest.approx(angle, abs=4)


def test_the_prior_places_a_word_that_the_corpus_lacks():
    absent, plain = sample("absent", {3: 0}), inducer_with(prior=0)
    assert MEASURES.resemblance(profile(absent), profile(OXYGEN)) > 0.6
    assert MEASURES.resemblance(profile(absent, plain), profile(OXYGEN)) < 0.3


def test_resemblance_is_a_soft_maximum_over_all_regions():
    plant, factory = profile(PLANT), profile(FACTORY)
    cosines = np.mean(
        [cosine_similarity(plant.means[:, i], factory.means[:, i]) for i in range(LAYERS)], axis=0
    )
    weights = np.sqrt([0.6, 0.4]) / np.sqrt([0.6, 0.4]).sum()
    assert MEASURES.resemblance(plant, factory) == pytest.approx(
        logsumexp(10 * cosines[:, 0], b=weights) / 10, abs=1e-5
    )
    assert MEASURES.similarity(plant, factory) > 0.8 > 0.3 > MEASURES.similarity(plant, profile(OXYGEN))


def test_an_occurrence_goes_to_its_region_or_to_no_known_sense():
    points = MEASURES.space.project(encoded([meaning(seed) for seed in (1, 2, 3)], np.random.default_rng(0)))
    known, unknown = MEASURES.posterior(profile(PLANT), points)
    assert known[0, 0] > 0.95 and known[1, 1] > 0.95
    assert (unknown > 0.5).tolist() == [False, False, True]
    words = [profile(PLANT), profile(FACTORY)]
    flora, works = (MEASURES.similarity_in_context(words, points[[row, 1]]) for row in (0, 1))
    assert works > flora + 0.4


def tagger(fitted, recipe=RECIPE):
    return tagging.Tagger(fitted.signatures, fitted.sizes, recipe)


def tag(fitted, signatures, recipe=RECIPE):
    chances = tagger(fitted, recipe).chances(tagger(fitted).likeness(signatures))
    return tagging.likeliest(chances), chances


def test_a_signature_goes_to_its_sense_or_to_no_known_sense():
    [new] = INDUCER.prepare([sample("more", {1: 20, 2: 20, 4: 20})])
    choices, chances = tag(profile(PLANT), new.signatures, RECIPE)
    assert choices.tolist() == [0] * 20 + [1] * 20 + [-1] * 20
    np.testing.assert_allclose(chances.sum(axis=1), 1, atol=1e-5)
    assert (tag(profile(PLANT), new.signatures, replace(RECIPE, unknown=0))[0] != -1).all()


def test_a_usages_confidence_is_its_tag_by_the_other_usages():
    [prepared] = INDUCER.prepare([PLANT])
    labels = INDUCER.label(prepared)
    labels[0] = 1
    fitted = profile_of(prepared, labels, MEASURES)
    found = tagger(fitted).fitted_chances(prepared.signatures, labels)[np.arange(100), labels]
    assert found[0] < 0.01 and np.median(found) > 0.8
    for row in (1, 50, 99):
        kept = np.arange(100) != row
        others = prepared._replace(points=prepared.points[kept], signatures=prepared.signatures[kept])
        _, chances = tag(profile_of(others, labels[kept], MEASURES), prepared.signatures[[row]], RECIPE)
        assert found[row] == pytest.approx(chances[0, labels[row]], abs=0.02)


def cap(degrees, radius):
    centre = [np.cos(np.radians(degrees)), np.sin(np.radians(degrees))]
    return Profile(
        str(degrees), 1, np.array([[centre] * LAYERS]), np.array([9]), np.array([radius]), np.empty((0, 2))
    )


@given(st.integers(0, 120), st.integers(5, 60), st.integers(5, 60))
def test_overlap_and_inclusion_count_the_shared_points_of_two_arcs(apart, inner, outer):
    line = np.linspace(-60, 180, 24_001)
    first, second = np.abs(line) <= inner, np.abs(line - apart) <= outer
    one, two = cap(0, inner), cap(apart, outer)
    assert MEASURES.inclusion(one, two) == pytest.approx((first & second).sum() / first.sum(), abs=0.005)
    assert MEASURES.overlap(one, two) == pytest.approx(
        (first & second).sum() / (first | second).sum(), abs=0.005
    )
    assert MEASURES.overlap(one, two) == MEASURES.overlap(two, one)


def test_a_word_lies_within_one_that_has_its_sense_and_another():
    plant, factory = profile(PLANT), profile(FACTORY)
    assert MEASURES.inclusion(factory, plant) > MEASURES.inclusion(plant, factory) + 0.3
    assert MEASURES.inclusion(plant, plant) == MEASURES.overlap(plant, plant) == 1


@pytest.mark.parametrize(("lowest", "expected"), [(0, 1), (0.4, (1 - 0.55 / 0.85) / 0.45), (0.9, 0.6)])
def test_contrast_falls_as_a_words_usages_crowd_together(lowest, expected):
    space = replace(INDUCER.background.space, percentiles=np.linspace(lowest, 1, 101))
    assert space.contrast() == pytest.approx(expected)


def test_a_name_from_neighbours_skips_the_word_itself_and_function_words():
    sentences = [
        "The plant makes steel.",
        "The steel plant has plants.",
        "The plant closed.",
    ]
    counts = {"steel": 50, "plants": 10, "makes": 9000, "closed": 500}
    namer = Namer(None, "en", counts | {"the": 99} | {f"w{n}": 1 for n in range(5000)})
    usages = find(sentences, ["plant"]).occurrences()
    [name] = namer.names(PLANT, [np.array([0, 1, 2, 2])], usages)
    assert name.text == "steel, closed, makes"


def test_a_word_that_looks_like_a_template_stays_text():
    assert probes("{word} [MASK]", {"peer": "a {word} or [MASK]."})[1] == (
        "a {word} [MASK] or [MASK].",
        19,
        25,
    )


def test_a_saved_background_serves_its_own_model_alone_and_keeps_its_guesses(tmp_path):
    whole = INDUCER.background
    whole.save(tmp_path / "space", "this model")
    assert Background.load(tmp_path / "space", "another") is None
    saved = Background.load(tmp_path / "space", "this model")
    np.testing.assert_array_equal(saved.space.project(PLANT.vectors), whole.space.project(PLANT.vectors))
    guesses = [each.prior.guess([PLANT, OXYGEN], each.space).reshape(2, -1) for each in (whole, saved)]
    assert cosine_similarity(*guesses).diagonal().min() > 0.99
