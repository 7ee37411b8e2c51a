"""The readers and scorers of the tasks that only `best` has."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest
from sklearn.metrics import f1_score

from wordregions import InputError
from wordregions.config.catalog import BENCHMARKS
from wordregions.experiment.data.hypernymy import HYPERNYMY_SETS, read_hypernymy
from wordregions.experiment.data.sense_sets import as_headwords, find_lemma, read_key, read_semeval, read_wic
from wordregions.experiment.sweeps.development import read_development, sets_of
from wordregions.experiment.sweeps.recipe import choose_point
from wordregions.experiment.systems.best import System
from wordregions.experiment.tasks.agreement import paired_f, score_labels
from wordregions.experiment.tasks.hypernymy import (
    Prediction,
    best_threshold,
    outside,
    predict,
    score_as_the_suite,
    score_pairs,
)
from wordregions.experiment.tasks.metrics import Bootstrap, accuracy, paired_f1, rows_with_tests


@pytest.fixture
def files(shared_data):
    return {name: [shared_data / file for file in each.files] for name, each in BENCHMARKS.items()}


# The task's published figures. Its random row averages five runs, of which random1 is one.
@pytest.mark.parametrize(
    ("name", "v", "f", "tolerance"),
    [
        ("mfs_all", 0, 63.4, 0.05),
        ("1cl1inst", 31.7, 0, 0.1),
        ("random1", 4.4, 31.9, 0.2),
        ("all", 100, 100, 1e-9),
    ],
)
def test_semevals_baseline_keys_get_their_published_scores(shared_data, name, v, f, tolerance):
    gold, predicted = (read_key(shared_data / f"semeval2010/{key}.key") for key in ("all", name))
    items = pd.Series(gold.index.str.rsplit(".", n=1).str[0])
    scores = score_labels(items, gold.to_numpy(str), predicted[gold.index].to_numpy(str), Bootstrap())
    assert 100 * scores["v_measure"].value == pytest.approx(v, abs=tolerance)
    assert 100 * scores["paired_f"].value == pytest.approx(f, abs=tolerance)
    assert scores["fv_mean"].value ** 2 == pytest.approx(scores["v_measure"].value * scores["paired_f"].value)


@pytest.mark.parametrize(
    ("gold", "predicted", "right", "in_gold", "found"),
    [("aaabb", "xxyyy", 2, 4, 4), ("aaab", "xxxx", 3, 4, 6), ("aaab", "wxyz", 1, 4, 4), ("a", "x", 1, 1, 1)],
)
def test_paired_f_pairs_a_lone_usage_with_itself(gold, predicted, right, in_gold, found):
    score = paired_f(np.array(list(gold)), np.array(list(predicted)))
    assert score == pytest.approx(2 * right / (in_gold + found))


def test_semevals_and_wics_targets_are_found(files, shared_data):
    instances = read_semeval(files["semeval2010"][0])
    assert set(instances["instance"]) == set(read_key(shared_data / "semeval2010/all.key").index)
    forms = {
        text[start:end].lower()
        for text, start, end in instances.query("word == 'swear'").iloc[:, 3:].to_numpy()
    }
    assert forms == {"swear", "swears", "swearing", "swore", "sworn"}
    pairs = read_wic(files["wic"][0])
    assert pairs.groupby("split")["same"].agg(["size", "mean"]).to_numpy().tolist() == [
        [638, 0.5],
        [1400, 0.5],
        [5428, 0.5],
    ]
    assert pairs.iloc[0]["text2"][pairs["start2"][0] : pairs["end2"][0]] == "carries"


def test_an_inflected_form_is_found_and_replaced_by_its_headword():
    text = "The sticker on the chopstick stuck fast."
    rows = as_headwords(
        pd.DataFrame([("stick", text, *find_lemma(text, "stick"))], columns=["word", "text", "start", "end"])
    )
    assert rows.iloc[0].tolist() == ["stick", "The sticker on the chopstick stick fast.", 29, 34]


@pytest.mark.parametrize("read", [read_wic, read_semeval])
def test_an_archive_of_another_layout_is_named(read, tmp_path):
    (tmp_path / "other").write_text("no archive")
    with pytest.raises(InputError, match="other is not laid out as"):
        read(tmp_path / "other")


def test_development_rows_hold_no_test_row_and_no_scored_hypernymy_pair(files):
    development = read_development({name: paths for name, paths in files.items() if "sample" not in name})
    sizes = {
        "ws353": 353,
        "simverb_dev": 500,
        "bless": 1327,
        "root09": 638,
        "evalution": 372,
        "wic": 5428 + 638,
    }
    assert development["dataset"].value_counts().to_dict() == sizes | {
        "hyperlex": 108,
        "wbless": 167,
        "bibless": 167,
    }
    assert set(sets_of(development, "wic")["wic"]["split"]) == {"train", "dev"}
    for name in HYPERNYMY_SETS:
        pairs = read_hypernymy(name, files)
        scored = pairs[outside(pairs, development)]
        assert len(scored) > 0.7 * len(pairs) and scored.merge(development, on=["word1", "word2"]).empty


def test_a_hypernymy_file_as_a_spreadsheet_saves_it(tmp_path):
    path = tmp_path / "hyperlex.csv"
    path.write_bytes(
        "\ufeffHyperLex\r\nWORD1;Word2;POS;Score;Fold\r\n\r\nDog;animal;N;9,5;Val\r\nrun;move;V;8;test\r\n".encode()
    )
    assert read_hypernymy("hyperlex", {"hyperlex": [path]}).to_numpy().tolist() == [
        ["dog", "animal", 9.5, True]
    ]
    with pytest.raises(InputError, match="lacks the column label"):
        read_hypernymy("wbless", {"wbless": [path]})


@given(st.lists(st.tuples(st.integers(0, 9), st.booleans()), min_size=1))
def test_no_cut_beats_the_best_threshold(items):
    scores, gold = map(np.array, zip(*items, strict=True))
    right = ((scores > best_threshold(scores, gold, ~gold)) == gold).sum()
    assert right == max(((scores > cut) == gold).sum() for cut in range(-1, 10))


def test_bibless_needs_the_direction_and_takes_its_threshold_from_validation():
    strength = {"ab": 9, "cd": 3, "ef": 8, "hg": 7, "ij": 5, "kl": 7, "mn": 5}
    rows = [("a", "b", 1, True), ("c", "d", 0, True), ("e", "f", 1, False), ("g", "h", -1, False)]
    rows += [("i", "j", 0, False), ("k", "l", -1, False), ("m", "n", 1, False)]  # the last two go wrong
    pairs = pd.DataFrame(rows, columns=["word1", "word2", "gold", "is_validation"])
    prediction = predict("bibless", pairs, System(None, str), lambda a, b: strength.get(a + b, 0))
    score = score_pairs("bibless", pairs, prediction, ~pairs["is_validation"].to_numpy(), Bootstrap())
    assert (score.value, score.scored) == (0.6, 5)


@pytest.mark.parametrize("dataset", ["wbless", "bibless"])
def test_the_suites_accuracy_is_the_mean_over_its_splits(dataset):
    """Scores are whole numbers, so that thresholds tie. Some splits of 150 pairs have none to choose from."""
    rng = np.random.default_rng(0)
    gold = rng.choice([0, 1, -1] if dataset == "bibless" else [0, 1], 150)
    strength = rng.integers(6, size=150) + 2 * abs(gold)
    direction = np.where((gold == -1) & (rng.random(150) < 0.8), -1, 1)
    draws, accuracies = np.random.RandomState(42), []
    for _ in range(1000):
        known = draws.rand(150) < 0.02
        detected = {cut: sum((strength >= cut)[known] == (gold != 0)[known]) for cut in strength[known]}
        if detected:
            threshold = max(sorted(detected), key=detected.get)
            accuracies.append(np.mean(np.where(strength >= threshold, direction, 0)[~known] == gold[~known]))
    score = score_as_the_suite(dataset, gold, Prediction(strength, direction), Bootstrap(100))
    assert len(accuracies) < 1000 and score.scored == 150
    assert score.value == pytest.approx(np.mean(accuracies))
    assert score.resampled.min() < score.value < score.resampled.max()


def test_the_paired_test_agrees_with_the_sign_test():
    best = np.arange(1000) < 700
    other = np.roll(best, 20) & (np.arange(1000) >= 34)  # 34 answers lost, 20 won
    scores = {
        name: accuracy(each, Bootstrap(4000), "set") for name, each in (("best", best), ("other", other))
    }
    rows = {row.metric: row for row in rows_with_tests("task", "set", "accuracy", scores, 1000)}
    assert rows["accuracy_gain"].value == pytest.approx(0.014)
    assert rows["accuracy_p"].value == pytest.approx(binomtest(34, 54).pvalue, abs=0.025)
    assert rows["accuracy_gain"].ci_high - rows["accuracy_gain"].ci_low < 0.04  # unpaired, it would be 0.08


def test_paired_f1_is_scikit_learns():
    gold, predicted = np.random.default_rng(0).choice(list("abc"), size=(2, 200))
    assert paired_f1(gold, predicted, Bootstrap(5), "set").value == pytest.approx(
        f1_score(gold, predicted, average="weighted")
    )


def test_the_sweep_takes_the_fewest_senses_that_score_about_as_well():
    rows = [(0.1, 7, 0.50), (0.2, 3, 0.5985), (0.2, 7, 0.599), (0.3, 7, 0.60)]
    scores = pd.DataFrame(rows, columns=["merge", "drop", "value"]).assign(sense_layers=2)
    assert choose_point(scores, "regions") == {"merge": 0.2, "drop": 7, "sense_layers": 2}
