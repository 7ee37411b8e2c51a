"""The presets of `annotate` and `predict`, with the default encoders."""

from copy import copy

import corrected
import numpy as np
import pandas as pd
import pytest

from wordregions import InputError, SenseModel, annotate, find
from wordregions.building.annotating import jobs
from wordregions.building.annotating.task import Options, Task
from wordregions.cli import main
from wordregions.corpus.reading import Reading
from wordregions.induction import presets
from wordregions.model.labeller import Labeller

SIZES = {"garden": 26, "power": 18, "spy": 8, "money": 30, "river": 22}
NEW = corrected.usages(dict.fromkeys(SIZES, 8), skip=30)


@pytest.fixture(scope="module")
def model():
    return corrected.fit(SenseModel(progress=False), corrected.usages(SIZES))


def labeller(model, preset):
    return Labeller(model._lexicon, preset)


@pytest.mark.parametrize("preset", ["balanced", "fast"])
def test_clear_usages_get_their_topics_sense_from_the_small_encoder(model, preset):
    label, senses = labeller(model, preset), corrected.senses_by_topic(model)
    expected = [senses[topic][0] for topic in NEW.to_frame()["topic"]]
    assert label(NEW)["sense"].tolist() == model.predict(NEW, preset=preset).tolist() == expected
    assert label.settled["small"] > len(NEW) / 2 and label.settled.total() == len(NEW)


def test_what_it_is_not_sure_of_gets_the_exact_label(model, monkeypatch):
    monkeypatch.setitem(presets.PRESETS, "fast", presets.Preset(2, 1))
    assert labeller(model, "fast")(NEW).tolist() == labeller(model, "exact")(NEW).tolist()


def test_the_default_notices_a_sense_that_the_model_lacks(model):
    usages = find(["The pilot had to bank the aircraft steeply to the left."], ["bank"])
    assert model.predict(usages).tolist() == [-1]


@pytest.mark.parametrize("preset", presets.PRESETS)
def test_the_models_lines_keep_their_labels_and_corrections_hold(model, preset):
    model, topics = copy(model), corrected.senses_by_topic(model)
    usages = model.usages_.to_frame()
    row = usages["topic"].tolist().index("money")
    model.move(usages["id"][row], topics["river"][0])
    model.merge("plant", [*topics["garden"], *topics["spy"]])
    found = (label := labeller(model, preset))(model.usages_)
    assert found["sense"].tolist() == model.labels_.tolist() and label.settled == {"model": len(usages)}
    assert found["confidence"].tolist() == model.confidence_.tolist()
    assert found[row].tolist() == (topics["river"][0], 1)
    merged = model.predict(NEW, preset=preset)[NEW.to_frame()["topic"].isin(["garden", "spy"])]
    assert set(merged) == set(topics["garden"])


def test_a_line_that_lies_nearer_to_another_sense_keeps_its_own(by_topic):
    usages = corrected.usages(words=["bank"])
    labels = usages.to_frame()["topic"].tolist()
    labels[0] = "river"
    model = copy(by_topic).fit(usages, labels=labels)
    assert model.confidence_[0] < 0.5 and model.predict(usages).tolist() == model.labels_.tolist()
    assert model.regions_.tag(usages.occurrences()[0].text, "bank")[0].sense == model.labels_[0]


def test_the_command_and_a_clusters_job_use_the_preset(model, tmp_path):
    model.save(folder := tmp_path / "model")
    (corpus := tmp_path / "a.txt").write_text("\n".join(NEW.to_frame()["text"]))
    usages = find(corpus, ["bank", "plant"])
    assert main(["annotate", str(folder), str(corpus), f"--out={tmp_path}/exact.csv", "--preset=EXACT"]) == 0
    annotate(model, corpus, tmp_path / "balanced.csv")
    found = {name: pd.read_csv(tmp_path / f"{name}.csv") for name in ("exact", "balanced")}
    assert not np.allclose(found["exact"]["confidence"], found["balanced"]["confidence"], atol=0.01)
    assert found["balanced"]["sense"].tolist() == model.predict(usages).tolist()
    for preset, table in found.items():
        Task({}, "en", ".csv", Options(["bank"], Reading(), preset)).save(tmp_path / "task.json")
        in_job = jobs.labeller(folder, Task.load(tmp_path / "task.json"))(usages)
        np.testing.assert_allclose(in_job["confidence"], table["confidence"], atol=0.01)


def test_an_encoder_without_a_small_one_gives_exact_labels_and_says_so(by_topic, caplog):
    assert by_topic.predict(NEW, preset="fast").tolist() == by_topic.predict(NEW, preset="exact").tolist()
    assert "the labels are exact" in caplog.text


def test_a_word_with_few_lines_is_labelled_in_full():
    few = corrected.fit(SenseModel(progress=False), corrected.usages({"money": 3, "river": 3}))
    (label := labeller(few, "fast"))(NEW[NEW.rows["bank"][:3]])
    assert +label.settled == {"full": 3}


def test_an_unknown_preset_is_refused(by_topic, tmp_path):
    with pytest.raises(InputError, match="one of exact, balanced, fast, not 'quick'"):
        annotate(by_topic, tmp_path, tmp_path / "a.csv", preset="quick")
    with pytest.raises(InputError, match="not 'quick'"):
        SenseModel(preset="quick")
