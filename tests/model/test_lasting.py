"""Corrections last, whatever else is done to a model or its folder, and land on no other sense."""

import json
from copy import copy

import pandas as pd
import pytest
from corrected import SIZES, fit, lines, senses_by_topic, state, usages
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from small_corpus import TINY

import wordregions
from wordregions import InputError, SenseModel
from wordregions.cli import main


@pytest.fixture
def folder(correctable, tmp_path):
    correctable.save(tmp_path / "model")
    return tmp_path / "model"


def shell(*arguments):
    assert main(list(map(str, arguments))) == 0


def listed(folder):
    return [each.get("name", each["edit"]) for each in SenseModel.load(folder).corrections_]


def unfitted(model):
    other = SenseModel(TINY, progress=False)
    other._runtime = model._runtime
    return other


def test_a_save_keeps_what_a_shell_did_meanwhile(folder):
    shell("edit", folder, "bank", "rename", 1, "undone in the shell")
    shell("edit", folder, "plant", "rename", 1, "undone in Python")
    model = SenseModel.load(folder)
    shell("edit", folder, "bank", "undo")
    shell("edit", folder, "bank", "rename", 0, "shell")
    model.undo("plant").rename("plant", 0, "Python").save(folder)
    assert listed(folder) == ["shell", "Python"] and state(model) == state(SenseModel.load(folder))
    assert model.regions_["bank#0"][0].name == "shell"


def test_a_save_does_not_bring_back_an_older_build(folder, by_topic):
    stale = SenseModel.load(folder)
    fit(unfitted(by_topic), usages(SIZES | {"river": 30})).save(folder)
    stale.rename("bank", 1, "river").save(folder)
    [river] = SenseModel.load(folder).regions_["bank#0"]
    assert (river.name, river.size) == ("river", 30)


def test_a_new_model_takes_the_corrections_of_the_folder_that_it_is_saved_over(folder, by_topic):
    shell("edit", folder, "bank", "rename", 1, "river")
    shell("edit", folder, "plant", "merge", 0, 2)
    fit(unfitted(by_topic), usages(SIZES | {"river": 30, "power": 30})).save(folder)
    model = SenseModel.load(folder)
    assert senses_by_topic(model) == {"garden": [1], "power": [0], "spy": [1], "money": [1], "river": [0]}
    assert model.regions_["bank#0"][0].name == "river"


def test_lines_are_moved_back_by_a_second_file_that_says_the_same(correctable, tmp_path):
    spies = correctable.usages_.to_frame().query("topic == 'spy'")
    text = "".join(
        json.dumps({"word": "plant", "edit": "move", "usage": each, "sense": 0}) + "\n"
        for each in spies["id"]
    )
    for name in ("first.jsonl", "second.jsonl"):
        (tmp_path / name).write_text(text)
    model = correctable.apply(tmp_path / "first.jsonl").split("plant", 0)
    assert senses_by_topic(model.apply(tmp_path / "first.jsonl"))["spy"] == [3]
    assert senses_by_topic(model.apply(tmp_path / "second.jsonl"))["spy"] == [0]


def build(tmp_path, texts, words, **options):
    (tmp_path / "a.txt").write_text("\n\n".join(texts))
    return wordregions.build(tmp_path / "a.txt", tmp_path / "out", words, progress=False, **options)


def test_a_name_does_not_pass_to_the_strays_that_are_left_of_its_sense(by_topic, tmp_path):
    names = [f"The Secretary of State met envoy number {n}." for n in range(20)]
    verbs = [f"I must state the reason number {n}." for n in range(4)]
    found = wordregions.find(names + verbs, ["state"])
    unfitted(by_topic).fit(found, labels=[0] * 24).rename("state", 0, "minister").save(
        tmp_path / "out/regions"
    )
    regions = build(tmp_path, names + verbs, ["state"], model=TINY, case_sensitive=True)
    assert "minister" not in [each.name for each in regions["state"]]
    assert "was written 'State'" in SenseModel.load(tmp_path / "out").corrections_[0]["waiting"]
    assert "minister" in [
        each.name for each in build(tmp_path, names + verbs, ["state"], model=TINY)["state"]
    ]


@pytest.mark.parametrize("other_encoder", [False, True])
def test_a_build_keeps_the_folders_other_words_and_its_granularity(tmp_path, other_encoder):
    build(tmp_path, lines()["text"], ["bank", "plant", "river"], model=TINY, granularity="fine")
    shell("edit", tmp_path / "out", "plant", "rename", 0, "mine")
    before = SenseModel.load(tmp_path / "out").senses("plant")
    options = {"precision": "float32"} if other_encoder else {}
    regions = build(tmp_path, lines({"money": 30})["text"], ["bank"], **options)
    model = SenseModel.load(tmp_path / "out")
    assert list(regions) == ["bank", "plant", "river"] and len(model.concordance("bank")) == 30
    assert (model.granularity, model.recipe, regions.encoder.model) == ("fine", {}, TINY)
    pd.testing.assert_frame_equal(model.senses("plant"), before, rtol=0.01 * other_encoder)
    assert pd.read_csv(tmp_path / "out/word_counts.csv")["count"].tolist() == [30, 30, 8]
    assert list(build(tmp_path, lines()["text"], ["bank"], model=TINY, replace=True)) == ["bank"]
    assert SenseModel.load(tmp_path / "out").granularity == "coarse" and listed(tmp_path / "out") == ["mine"]


def test_random_steps_agree_with_a_plain_dict_of_labels(by_topic, tmp_path_factory):
    ids = by_topic.usages_.to_frame().query("word == 'plant'")["id"].tolist()
    numbers, some_lines = (
        st.integers(0, 99),
        st.lists(st.sampled_from(ids), min_size=1, max_size=4, unique=True),
    )

    def labels_of(model):
        frame = model.concordance("plant")
        return dict(zip(frame["id"], frame["sense"].tolist(), strict=True))

    class Machine(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.model, self.folder = copy(by_topic), tmp_path_factory.mktemp("steps")
            self.labels, self.names, self.history, self.files = labels_of(self.model), {}, [], []

        def sense(self, number):
            senses = sorted(set(self.labels.values()) - {-1})
            return senses[number % len(senses)]

        def expect(self, changes, names=None):
            self.history.append((self.labels, self.names))
            self.labels, self.names = self.labels | changes, self.names if names is None else names

        @rule(number=numbers, name=st.sampled_from("abc"))
        def rename(self, number, name):
            self.model.rename("plant", sense := self.sense(number), name)
            self.expect({}, self.names | {sense: name})

        @rule(first=numbers, second=numbers)
        def merge(self, first, second):
            kept, gone = self.sense(first), self.sense(second)
            if kept != gone:
                self.model.merge("plant", [kept, gone])
                inherited = {kept: self.names[gone]} if gone in self.names else {}
                self.expect(
                    {usage: kept for usage in ids if self.labels[usage] == gone}, inherited | self.names
                )

        @rule(chosen=some_lines, number=numbers, is_noise=st.booleans())
        def move(self, chosen, number, is_noise):
            self.model.move(chosen, sense := -1 if is_noise and len(self.history) < 4 else self.sense(number))
            self.expect(dict.fromkeys(chosen, sense))

        @rule(chosen=some_lines)
        def new_sense(self, chosen):
            new = self.model.new_sense("plant", chosen).corrections_[-1]["new"]
            assert all(new not in labels.values() for labels, _ in [*self.history, (self.labels, {})])
            self.expect(dict.fromkeys(chosen, new))

        @rule(number=numbers)
        def split(self, number):
            if list(self.labels.values()).count(sense := self.sense(number)) < 4:
                with pytest.raises(InputError, match="a split needs"):
                    self.model.split("plant", sense)
                return
            new = self.model.split("plant", sense).corrections_[-1]["new"]
            leaving = [usage for usage, label in labels_of(self.model).items() if label == new]
            assert leaving and {self.labels[usage] for usage in leaving} == {sense}
            self.expect(dict.fromkeys(leaving, new))

        @precondition(lambda self: self.history)
        @rule()
        def undo(self):
            self.model.undo()
            self.labels, self.names = self.history.pop()
            self.files = [(path, steps) for path, steps in self.files if steps <= len(self.history)]

        @rule(is_loaded=st.booleans())
        def save(self, is_loaded):
            self.model.save(self.folder / "model")
            self.model = SenseModel.load(self.folder / "model") if is_loaded else self.model

        @rule()
        def rebuild(self):
            self.model._runtime = by_topic._runtime
            fit(self.model, usages())

        @rule()
        def write_file(self):
            self.model.save_corrections(path := self.folder / f"{len(self.files)}.jsonl")
            self.files.append((path, len(self.history)))

        @precondition(lambda self: self.files)
        @rule(number=numbers)
        def apply_again(self, number):
            self.model.apply(self.files[number % len(self.files)][0])

        @invariant()
        def agrees(self):
            senses = self.model.senses("plant").set_index("id")
            assert labels_of(self.model) == self.labels and len(self.model.corrections_) == len(self.history)
            assert (
                senses["size"].to_dict()
                == pd.Series(self.labels).value_counts().drop(-1, errors="ignore").to_dict()
            )
            assert all(
                senses["name"][sense] == name for sense, name in self.names.items() if sense in senses.index
            )

    run_state_machine_as_test(Machine, settings=settings(max_examples=25, stateful_step_count=20))
