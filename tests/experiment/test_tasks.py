import json

import numpy as np
import pandas as pd
import pytest
from sklearn.svm import LinearSVC

from wordregions.experiment.data.benchmarks import read_relations
from wordregions.experiment.sweeps.settings import choose
from wordregions.experiment.systems.paper import named_settings
from wordregions.experiment.tasks import classifiers, relations
from wordregions.experiment.tasks.metrics import Bootstrap, weighted_f1
from wordregions.experiment.tasks.relations import predict_by_lookup
from wordregions.experiment.vector_sets import sense_vectors
from wordregions.induction.clusterers import Setting


def table(rows):
    return pd.DataFrame(rows, columns=["word1", "word2", "label"])


def test_sense_vectors_are_means_largest_first_without_noise():
    vectors = np.arange(6.0)[:, None]
    assert sense_vectors(vectors, np.array([0, 1, -1, 1, -1, -1])).tolist() == [[2.0], [0.0]]
    assert sense_vectors(vectors, np.full(6, -1)).tolist() == [[2.5]]


def test_relations_take_the_closest_pair_by_cosine():
    senses = {
        "plant": np.array([[1.0, 0.0], [0.0, 9.0]]),
        "flower": np.array([[0.1, 1.0]]),
        "factory": np.array([[-1.0, 0.0], [5.0, 1.0]]),
    }
    pairs = relations.closest_pairs(table([("plant", "flower", "a"), ("factory", "plant", "b")]), senses)
    assert pairs.dense().tolist() == [[0, 9, 0.1, 1], [5, 1, 1, 0]]


def planted_splits(label):
    rng = np.random.default_rng(0)
    senses = {
        str(n): (rng.normal(size=(1, 6)) * [3, 1, 1, 0.3, 0.3, 0.1] + 2).astype("f4") for n in range(150)
    }
    words = rng.integers(150, size=(1800, 2)).astype(str)
    rows = table([(a, b, label(senses[a][0] - 2, senses[b][0] - 2, rng)) for a, b in words])
    return relations.features([rows[:1200], rows[1200:1500], rows[1500:]], senses)


@pytest.mark.parametrize("classes", [2, 4])
def test_svm_equals_linear_svc(classes):
    train, _, test = planted_splits(lambda a, b, rng: str(np.argmax((a + b + rng.normal(size=6))[:classes])))
    svm = classifiers.LinearSvm(train)
    for c in (0.01, 1, 100):
        predict = svm.fit(c)
        expected = LinearSVC(C=c, tol=1e-8).fit(train.dense(), train.labels)
        weights = np.column_stack([expected.coef_, expected.intercept_])
        assert np.linalg.norm(svm.coefficients().T[-len(weights) :] - weights) < 0.02 * np.linalg.norm(
            weights
        )
        assert (predict(test) == expected.predict(test.dense())).mean() >= 0.99


def test_only_the_network_learns_a_relation_between_the_two_words():
    train, validation, test = planted_splits(lambda a, b, rng: "same" if a[0] * b[0] > 0 else "other")
    options = {"svm_c": [1], "mlp_hidden": [2, 64], "mlp_epochs": 40, "seed": 0}
    fits = {name: fit(train, validation, options) for name, fit in classifiers.CLASSIFIERS.items()}
    accuracy = {name: (fitted.predict(test) == test.labels).mean() for name, fitted in fits.items()}
    assert accuracy["mlp"] > 0.85 > 0.65 > accuracy["svm"]
    kept = weighted_f1(validation.labels, fits["mlp"].predict(validation), Bootstrap())
    assert kept.value == fits["mlp"].validation_f1


def test_lookup_takes_the_second_words_commonest_label():
    train = table(
        [("a", "animal", "hyper")] * 2 + [("b", word, "random") for word in ("animal", "tie", "x", "y")]
    )
    train.loc[len(train)] = ("c", "tie", "hyper")
    test = table([("d", word, "") for word in ("animal", "tie", "new")])
    assert predict_by_lookup(train, test).tolist() == ["hyper", "random", "random"]


def test_the_best_mean_over_development_sets_is_chosen(tmp_path):
    scores = {0.1: [0.9, 0.1], 0.2: [0.6, 0.6], 0.3: [0.6, 0.6], 0.4: [np.nan, np.nan]}
    rows = [
        ("relations", "dbscan", eps, 5, None, value) for eps, values in scores.items() for value in values
    ]
    rows += [("relations", "gmm", None, None, k, value) for k, value in ((2, 0.3), (3, 0.4))]
    sweep = pd.DataFrame(rows, columns=["task", "method", "eps", "min_pts", "k", "value"])
    choice = choose(sweep.astype({"min_pts": "Int64", "k": "Int64"}))
    expected = {"relations": [{"method": "dbscan", "eps": 0.2, "min_pts": 5}, {"method": "gmm", "k": 3}]}
    assert json.dumps(choice) == json.dumps(expected)


def test_the_context_task_keeps_both_tasks_settings_apart(tmp_path):
    fixed = {
        "similarity": [{"method": "dbscan", "eps": 0.5, "min_pts": 10}, {"method": "gmm", "k": 2}],
        "relations": [{"method": "dbscan", "eps": 0.5, "min_pts": 3}, {"method": "gmm", "k": 2}],
    }
    (tmp_path / "choice.json").write_text(json.dumps({task: [{"method": "gmm", "k": 4}] for task in fixed}))
    named = named_settings("context", "bert", fixed, tmp_path / "choice.json")
    assert named["bert+dbscan-eps0.5"] == Setting("dbscan", 0.5, 10)
    assert named["bert+dbscan-eps0.5-relations"] == Setting("dbscan", 0.5, 3)
    assert [name for name in named if "gmm" in name] == [
        "bert+gmm",
        "bert+gmm-tuned-similarity",
        "bert+gmm-tuned-relations",
    ]


def test_lookup_on_bless_equals_a_literal_count(shared_data):
    train, test = (read_relations(shared_data / f"lexnet/BLESS/{split}.tsv") for split in ("train", "test"))
    labels = train.groupby("word2")["label"].agg(list).to_dict()
    for word, predicted in zip(test["word2"], predict_by_lookup(train, test), strict=True):
        seen = labels.get(word, ["random"])
        assert seen.count(predicted) == max(map(seen.count, set(seen)))
