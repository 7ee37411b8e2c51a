import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.metrics import f1_score

from wordregions.experiment.report.reported import SIMILARITY_SETS, reported_metrics
from wordregions.experiment.tasks.metrics import Bootstrap, Score, micro_average, spearman, weighted_f1
from wordregions.induction.vectors import paired_cosines


@given(st.integers(0, 10**6))
def test_scores_equal_scipy_and_scikit_learn(seed):
    gold, predicted = np.random.default_rng(seed).integers([[4], [5]], size=(2, 40))
    assert spearman(gold, predicted, Bootstrap()).value == pytest.approx(stats.spearmanr(gold, predicted)[0])
    expected = f1_score(gold, predicted, average="weighted")
    assert weighted_f1(gold, predicted, Bootstrap()).value == pytest.approx(expected)


@pytest.mark.parametrize("metric", [spearman, weighted_f1])
def test_intervals_agree_with_scipys_bootstrap(metric):
    rng = np.random.default_rng(0)
    gold = rng.integers(4, size=300)
    predicted = np.where(rng.random(300) < 0.6, gold, rng.integers(4, size=300))
    row = metric(gold, predicted, Bootstrap(2050, 0)).row("task", "set", "system", "metric", 300)
    expected = stats.bootstrap(
        (gold, predicted),
        lambda a, b: metric(a, b, Bootstrap()).value,
        paired=True,
        n_resamples=2000,
        method="percentile",
        rng=0,
    )
    assert (row.ci_low, row.ci_high) == pytest.approx(expected.confidence_interval, abs=0.01)


@pytest.mark.parametrize("system", ["w2g", "w2gm"])
def test_micro_average_gives_the_papers_figure(system):
    sizes = dict(zip(SIMILARITY_SETS, (999, 3000, 30, 65, 130, 287, 771, 2034), strict=True))
    printed = {row.dataset: row.value for row in reported_metrics([*sizes, "micro"]) if row.system == system}
    average = micro_average([Score(printed[name], np.empty(0), size) for name, size in sizes.items()])
    assert average.value == pytest.approx(printed["micro"], abs=0.001)  # both sides are rounded to 0.0005


def test_the_papers_micro_average_does_not_stand_beside_another_one():
    assert {row.dataset for row in reported_metrics(["simlex", "men", "micro"])} == {"simlex", "men"}


def test_an_undefined_score_is_not_a_number():
    for gold in (np.empty(0), np.ones(1), np.ones(5)):
        row = spearman(gold, np.arange(len(gold)), Bootstrap(10, 0)).row("task", "set", "system", "metric", 5)
        assert np.isnan(row.value) and row.ci_low is None


def test_equal_vectors_tie():
    vectors = np.random.default_rng(0).normal(size=(200, 768)).astype(np.float32)
    assert set(paired_cosines(vectors, vectors)) == {1.0}
