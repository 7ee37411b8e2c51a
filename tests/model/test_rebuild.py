"""Corrections in another build: through a refit, a build into the same folder, or their file."""

import json
from copy import copy

import pytest
from corrected import SIZES, fit, lines, senses_by_topic, state, usages
from small_corpus import TINY

import wordregions
from wordregions import InputError, SenseModel, find

OTHER_ORDER = {"garden": 15, "power": 20, "spy": 7, "money": 13, "river": 16}


def unfitted(model):
    other = copy(model)
    other._fitted, other._visits = None, SenseModel._visits
    return other


@pytest.fixture
def model(by_topic):
    """Its garden and spy were found as one sense."""
    model = fit(unfitted(by_topic), usages(), "garden", "spy")
    model.split("plant", 0).rename("plant", 2, "spy").merge("bank", [1, 0])
    return model.move(model.usages_.to_frame().query("topic == 'power'")["id"].iloc[0], 2)


MOVED = lines({"power": 1})["text"].tolist()
CORRECTED = {"garden": [0], "power": [1, 2], "spy": [2], "money": [1], "river": [1]}


def test_the_same_usages_give_the_same_model(model):
    before = state(model)
    assert state(fit(model, usages(), "garden", "spy")) == before


def test_they_outlast_more_text_and_more_words(model, caplog):
    fit(model, usages(OTHER_ORDER | {"power": 30}, words=["plant", "bank", "the"]), "garden", "spy")
    frame = model.usages_.to_frame().assign(sense=model.labels_).query("word != 'the'")
    assert {topic: sorted(set(own["sense"])) for topic, own in frame.groupby("topic")} == CORRECTED
    assert model.regions_["plant#2"][0].name == "spy" and "correction" not in caplog.text


def test_they_outlast_a_sample_that_shares_no_line(model, caplog):
    fit(model, usages(skip=20), "garden", "spy")
    assert senses_by_topic(model) == CORRECTED | {"power": [1]}
    assert model.regions_["plant#2"][0].name == "spy" and "not in this build's sample" in caplog.text
    assert model.predict(find(MOVED, ["plant"])).tolist() == [2]


def test_one_that_cannot_be_applied_waits_for_a_build_that_can(model, caplog, tmp_path):
    fit(model, usages({"garden": 14, "power": 10}, words=["plant"])).save(tmp_path)
    assert all(each["waiting"] for each in model.corrections_) and "`bank merge 1 0` is kept" in caplog.text
    assert "spy" not in set(model.senses()["name"]) and model.regions_.ids("plant") == [0, 1]
    model = fit(SenseModel.load(tmp_path), usages(), "garden", "spy")
    assert senses_by_topic(model) == CORRECTED and not any("waiting" in each for each in model.corrections_)


def test_a_split_that_the_build_makes_by_itself_is_not_made_twice(model, caplog):
    fit(model, usages())
    [spy] = senses_by_topic(model)["spy"]
    assert len(model.regions_.ids("plant")) == 3 and model.regions_[f"plant#{spy}"][0].name == "spy"
    assert "parted the two by itself" in caplog.text


def test_a_name_does_not_pass_to_a_larger_sense_that_swallows_its_own(correctable, tmp_path):
    correctable.rename("plant", 2, "spy").save_corrections(tmp_path / "c.jsonl")
    fit(correctable, usages(), "garden", "spy")
    assert "only a small part" in correctable.corrections_[0]["waiting"]
    with pytest.raises(InputError, match=r"line 1: .*only a small part"):
        fit(unfitted(correctable), usages(), "garden", "spy").apply(tmp_path / "c.jsonl")


def test_the_file_finds_its_senses_under_other_ids(model, tmp_path):
    model.save_corrections(path := tmp_path / "c.jsonl")
    other = fit(unfitted(model), usages(OTHER_ORDER | {"power": 25}), "garden", "spy").apply(path)
    assert senses_by_topic(other) == {"garden": [1], "power": [0, 2], "spy": [2], "money": [0], "river": [0]}
    assert state(copy(other).apply(path)) == state(other)


def write(path, *records):
    path.write_text("".join(json.dumps({"word": "plant"} | each) + "\n" for each in records))
    return path


def rename(name, sense=0):
    return {"edit": "rename", "sense": sense, "name": name}


def test_a_file_without_anchors_adds_only_what_is_new(correctable, tmp_path):
    first = [rename("a", 1), {"edit": "merge", "senses": [0, 1]}, {"edit": "split", "sense": 0}, rename("b")]
    model, path = correctable, tmp_path / "c.jsonl"
    once = state(model.apply(write(path, *first)))
    assert state(model.apply(path)) == once and len(model.corrections_) == 4
    assert len(model.apply(write(path, *first, first[2])).regions_.ids("plant")) == 4
    model.rename("plant", 0, "c")
    assert model.apply(path).regions_["plant#0"][0].name == "c" and len(model.corrections_) == 6


def test_a_split_that_names_a_new_id_is_another_split(correctable, tmp_path):
    path = write(tmp_path / "c.jsonl", {"edit": "split", "sense": 0, "new": 4})
    assert sorted(correctable.split("plant", 0).apply(path).apply(path).regions_.ids("plant")) == [
        0,
        1,
        2,
        3,
        4,
    ]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"word": "plant", "edit": "split", "sense": 9}', "no sense 9"),
        ('{"word": "zebra", "edit": "split", "sense": 0}', "no regions for 'zebra'"),
        ('{"word": "plant", "edit": "move", "usage": "u0", "sense": 0}', "no usage with the id"),
        ('{"word": "plant", "edit": "join"}', "must be merge, split"),
        ('{"word": "plant", "edit": "split"}', "needs the key `sense`"),
        ('{"word": "plant", "edit": "split", "sense": 0, "into": 3}', "no key `into`"),
        ('{"word": "plant", "edit": "split", "sense": true}', "whole number"),
        ('{"word": "plant", "edit": "split", "sense": 0, "anchors": ["a", "b", "c"]}', "needs 2 `anchors`"),
        ("plant split 0", "is not JSON"),
        ("[1]", "is an object"),
    ],
)
def test_a_file_is_applied_whole_or_not_at_all(correctable, by_topic, tmp_path, line, message):
    path = write(tmp_path / "c.jsonl", rename("a"))
    path.write_text(f"\ufeff{path.read_text()}\r\n{line}")
    with pytest.raises(InputError, match=f"c.jsonl, line 3.*{message}"):
        correctable.apply(path)
    assert state(correctable) == state(by_topic)


def test_a_build_into_the_same_folder_keeps_them_even_if_the_model_is_damaged(tmp_path):
    def build(sizes, words):
        (tmp_path / "a.txt").write_text("\n\n".join(lines(sizes)["text"]))
        return wordregions.build(tmp_path / "a.txt", tmp_path / "out", words, model=TINY, progress=False)

    build(SIZES, ["bank"])
    SenseModel.load(tmp_path / "out").rename("bank", 0, "mine").save(tmp_path / "out")
    assert build(OTHER_ORDER, ["bank", "plant"])["bank#0"][0].name == "mine"
    (tmp_path / "out/regions/codes.npy").unlink()
    assert "mine" in [sense.name for sense in build(OTHER_ORDER, ["bank"])["bank"]]
