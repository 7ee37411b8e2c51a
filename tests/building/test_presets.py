"""The presets of `annotate` and `predict`, with the default encoder."""

from copy import copy

import corrected
import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import Ridge
from sklearn.preprocessing import StandardScaler, normalize

from wordregions import InputError, SenseModel, annotate, find
from wordregions.building.annotating import jobs
from wordregions.building.annotating.task import Options, Task
from wordregions.cli import main
from wordregions.corpus.reading import Reading
from wordregions.model import guessing, presets
from wordregions.model.presets import Labeller

NEW = corrected.usages(skip=15)


@pytest.fixture(scope="module")
def model():
    return corrected.fit(SenseModel(progress=False), corrected.usages())


def labeller(model, preset):
    return Labeller(model._lexicon, preset)


@pytest.mark.parametrize(("preset", "stage"), [("balanced", "skim"), ("fast", "guess")])
def test_clear_usages_get_their_topics_sense_from_the_first_stage(model, preset, stage):
    label, senses = labeller(model, preset), corrected.senses_by_topic(model)
    expected = [senses[topic][0] for topic in NEW.to_frame()["topic"]]
    assert label(NEW)["sense"].tolist() == model.predict(NEW, preset=preset).tolist() == expected
    assert label.settled[stage] > len(NEW) / 2 and label.settled.total() == len(NEW)


def test_what_no_stage_is_sure_of_gets_the_exact_label(model, monkeypatch):
    monkeypatch.setitem(presets.PRESETS, "fast", {"guess": 2, "skim": 2})
    assert labeller(model, "fast")(NEW).tolist() == labeller(model, "exact")(NEW).tolist()


def test_the_default_notices_a_sense_that_the_model_lacks(model):
    usages = find(["The pilot had to bank the aircraft steeply to the left."], ["bank"])
    assert model.predict(usages, preset="balanced").tolist() == [-1]


def test_a_crowded_sentence_is_encoded_once(model):
    label = labeller(model, "balanced")
    label(find(["The bank lends money for a power plant and a green plant."], ["bank", "plant"]))
    assert label.settled["exact"] == 3


@pytest.mark.parametrize("preset", presets.PRESETS)
def test_corrections_hold(model, preset):
    model, topics = copy(model), corrected.senses_by_topic(model)
    usages = model.usages_.to_frame()
    row = usages["topic"].tolist().index("money")
    model.move(usages["id"][row], topics["river"][0])
    model.merge("plant", [*topics["garden"], *topics["spy"]])
    assert model.predict(model.usages_, preset=preset).tolist() == model.labels_.tolist()
    assert labeller(model, preset)(model.usages_[[row]]).tolist() == [(topics["river"][0], 1)]


def test_the_command_and_a_clusters_job_use_the_preset(model, tmp_path):
    model.save(folder := tmp_path / "model")
    (corpus := tmp_path / "a.txt").write_text("\n".join(corrected.lines(skip=15)["text"]))
    usages = find(corpus, ["bank", "plant"])
    assert (
        main(["annotate", str(folder), str(corpus), "--out", str(tmp_path / "fast.csv"), "--preset=FAST"])
        == 0
    )
    annotate(model, corpus, tmp_path / "balanced.csv")
    found = {name: pd.read_csv(tmp_path / f"{name}.csv")["confidence"] for name in ("fast", "balanced")}
    assert not np.allclose(found["fast"], found["balanced"], atol=0.01)
    for preset, confidence in found.items():
        Task({}, "en", ".csv", Options(["bank"], Reading(), preset)).save(tmp_path / "task.json")
        in_job = jobs.labeller(folder, Task.load(tmp_path / "task.json"))(usages)
        np.testing.assert_allclose(in_job["confidence"], confidence, atol=0.01)


def test_an_encoder_without_shortcuts_gives_exact_labels_and_says_so(by_topic, caplog):
    assert by_topic.predict(NEW, preset="fast").tolist() == by_topic.predict(NEW).tolist()
    assert "the labels are exact" in caplog.text


def test_only_the_english_default_is_skimmed(model, monkeypatch):
    monkeypatch.setattr(model.regions_, "language", "de")
    label = labeller(model, "balanced")
    label(NEW[:3])
    assert label.settled == {"exact": 3}


def test_an_unknown_preset_is_refused(by_topic, tmp_path):
    with pytest.raises(InputError, match="one of exact, balanced, fast, not 'quick'"):
        annotate(by_topic, tmp_path, tmp_path / "a.csv", preset="quick")


@pytest.mark.parametrize("seed", range(3))
def test_a_guesser_is_scikit_learns_ridge(seed):
    rng = np.random.default_rng(seed)
    glances, new = rng.normal(size=(2, 30, 8))
    labels, confidence = rng.choice([-1, 0, 4], 30), rng.uniform(size=30)
    scaler, targets = StandardScaler().fit(glances), pd.get_dummies(labels).to_numpy() * confidence[:, None]
    ridge = Ridge(guessing.PENALTY, fit_intercept=False)
    ridge.fit(normalize(scaler.transform(glances)), targets - targets.mean(axis=0))
    scores = ridge.predict(normalize(scaler.transform(new))) + targets.mean(axis=0)
    senses, chances = guessing.Guesser.fit(glances, labels, confidence)(new)
    assert senses.tolist() == np.array([-1, 0, 4])[scores.argmax(axis=1)].tolist()
    np.testing.assert_allclose(chances, scores.max(axis=1), atol=1e-3)
