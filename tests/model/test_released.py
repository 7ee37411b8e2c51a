"""Folders of earlier formats answer as they did then, before and after they are saved in today's."""

import json
import re
import runpy
import shutil
from copy import copy

import pandas as pd
import pytest
from conftest import ROOT
from corrected import state, tagged

import wordregions
from wordregions import SenseModel, find
from wordregions.induction.vectors import paired_cosines

FOURTH = ROOT / "tests/data/6d975e5"
RELEASED = ROOT / "tests/data/85522bd"
SCRIPT = runpy.run_path(str(RELEASED / "write.py"))


def leaves(value, path=""):
    if not isinstance(value, dict | list):
        return {path: value}
    items = value.items() if isinstance(value, dict) else enumerate(value)
    return {name: leaf for key, each in items for name, leaf in leaves(each, f"{path}/{key}").items()}


def answers_of(folder):
    """Without the fields that these releases did not give."""
    later = ("/first", "/key", "/definition", "/pos", "/label", "/parent")
    return {key: value for key, value in leaves(SCRIPT["answers"](folder)).items() if not key.endswith(later)}


def without_chances(answers):
    """Format 2 had a tagger of its own. Today's has other probabilities, and knows the first tag's sense."""
    changed = re.compile("/(confidence|probabilities)|/tags/0/sense")
    return {key: value for key, value in answers.items() if not changed.search(key)}


@pytest.mark.parametrize("name", ["format1", "format2"])
def test_the_answers_are_the_recorded_ones(name, tmp_path):
    recorded = leaves(json.loads((RELEASED / "answers.json").read_text())[name])
    SenseModel.load(RELEASED / name).save(tmp_path)
    for folder in (RELEASED / name, tmp_path):
        assert without_chances(answers_of(folder)) == pytest.approx(without_chances(recorded), abs=1e-4)


def test_format_3_opens_whole(tmp_path):
    old = ROOT / "tests/data/regions-v3"
    recorded = leaves(json.loads(old.with_suffix(".answers.json").read_text()))
    SenseModel.load(old).save(tmp_path)
    for folder in (old, tmp_path):
        assert answers_of(folder) == pytest.approx(recorded, abs=2e-2)  # its precision is `auto`
        model = SenseModel.load(folder)
        lines = model.usages_.to_frame().assign(sense=model.labels_, confidence=model.confidence_)
        pd.testing.assert_frame_equal(
            lines, pd.read_parquet(old / "usages.parquet"), check_like=True, check_dtype=False
        )


def test_format_4_gives_the_same_senses_when_its_corrections_are_made_again():
    saved, again = (SenseModel.load(ROOT / "tests/data/regions-v4") for _ in range(2))
    while again.corrections_:
        again.undo()
    assert again.senses()["size"].tolist() == [12, 8, 20, 10]
    again.apply(ROOT / "tests/data/regions-v4/corrections.jsonl")
    assert again.labels_.tolist() == saved.labels_.tolist() and saved.regions_["plant#2"][0].name == "spy"
    assert again.senses()[["id", "name", "size"]].equals(saved.senses()[["id", "name", "size"]])
    assert state(copy(saved).apply(ROOT / "tests/data/regions-v4/corrections.jsonl")) == state(saved)
    moved = [each["usage"] for each in saved.corrections_ if each["edit"] == "move"]
    differing = saved.usages_[tagged(saved, saved.usages_) != saved.labels_]
    assert differing.to_frame()["id"].tolist() == moved
    assert saved.predict(saved.usages_).tolist() == saved.labels_.tolist()


def test_format_2_gives_a_model_with_its_usages_and_its_page(tmp_path):
    model = SenseModel.load(RELEASED / "format2")
    sizes = model.usages_.to_frame().groupby(["word", model.labels_]).size()
    assert sizes.tolist() == model.senses()["size"].tolist() and sizes.sum() == 60
    tags = model.regions_.tag(SCRIPT["TEXT"], "plant")
    expected = [-1 if each.sense is None else each.sense for each in tags]
    assert model.predict(find([SCRIPT["TEXT"]], ["plant"])).tolist() == expected
    assert "The green " in wordregions.explore(RELEASED / "format2", tmp_path / "a.html").read_text()


@pytest.mark.parametrize("name", ["best", "raw"])
def test_format_4_undoes_each_correction_without_the_encoder(name, tmp_path, monkeypatch):
    monkeypatch.delattr("wordregions.model.method.Method.encode")
    answers = runpy.run_path(str(FOURTH / "write.py"))["answers"]
    folder, recorded = (
        shutil.copytree(FOURTH / name, tmp_path / "a"),
        json.loads((FOURTH / "answers.json").read_text())[name],
    )
    for step, expected in enumerate(recorded):
        found = answers(model := SenseModel.load(folder))
        assert (found["senses"], found["labels"]) == (expected["senses"], expected["labels"])
        if step in (0, len(recorded) - 1):
            assert found["vectors"] == expected["vectors"]
        # Between these, both releases estimate a sense's vector.
        assert paired_cosines(found["vectors"], expected["vectors"]).min() > 0.97
        (model.undo() if model.corrections_ else model).save(folder)
    assert (
        model.granularity == ("fine" if name == "best" else "coarse")
        and not (folder / "residuals.npy").exists()
    )


@pytest.mark.parametrize("name", ["85522bd/format1", "85522bd/format2", "regions-v3", "6d975e5/best"])
def test_older_folders_take_every_correction_and_encode_their_lines_once(name, tmp_path, monkeypatch):
    model = SenseModel.load(ROOT / "tests/data" / name)
    first, word = state(model), max(model.usages_.rows, key=lambda word: len(model.usages_.rows[word]))
    count, ids, total = len(model.corrections_), model.regions_.ids(word), model.senses(word)["size"].sum()
    rows, labels = model.usages_.rows[word], model.labels_
    chosen = model.usages_[rows[labels[rows] == ids[0]][:2]].to_frame()["id"]
    model.rename(word, ids[0], "mine").new_sense(word, chosen).save(tmp_path)
    assert (model.labels_ != labels).sum() == 2 and model.senses(word)["size"].sum() == total

    monkeypatch.delattr("wordregions.model.method.Method.encode")
    model = SenseModel.load(tmp_path).move(chosen[0], ids[0])
    model.merge(word, [ids[0], *model.regions_.ids(word)])
    assert model.senses(word)[["id", "name", "size"]].to_numpy().tolist() == [[ids[0], "mine", total]]
    if len(rows) > 10:
        assert len(model.split(word, ids[0]).senses(word)) == 2
    while len(model.corrections_) > count:
        model.undo()
    assert state(model) == first
