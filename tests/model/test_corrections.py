"""Merge, split, rename, move and undo. The reference is a model that is fitted to the corrected labels."""

import subprocess
import sys
from contextlib import suppress
from copy import copy

import numpy as np
import pandas as pd
import pytest
from corrected import fit, lines, senses_by_topic, state, usages
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.cluster import KMeans
from small_corpus import TINY

from wordregions import InputError, SenseModel, UnknownWord, Usages, find


def fresh(by_topic, **options):
    model = SenseModel(TINY, progress=False, **options)
    model._runtime = by_topic._runtime
    return model


def assert_like_a_fit(model, by_topic):
    reference = fresh(by_topic).fit(model.usages_, labels=model.labels_)
    columns = ["size", "share", "extent", "example"]
    ours, theirs = (each.senses("plant")[columns] for each in (model, reference))
    pd.testing.assert_frame_equal(ours, theirs, check_exact=True)
    np.testing.assert_array_equal(model._lexicon.vectors, reference._lexicon.vectors)
    return reference


def test_a_merge_gives_the_senses_of_a_fit(correctable, by_topic):
    model = correctable.merge("Plant", np.array([2, 1]))
    assert senses_by_topic(model) == {"garden": [0], "power": [2], "spy": [2], "money": [0], "river": [1]}
    assert model.senses("plant")["id"].tolist() == [2, 0]
    reference = assert_like_a_fit(model, by_topic)
    assert model.regions_["plant#2"][0].examples[0].text in set(lines({"power": 10})["text"])
    assert model.senses("bank").equals(reference.senses("bank"))
    assert (model.confidence_ >= by_topic.confidence_ - 1e-6).all()


def test_a_merged_sense_takes_what_either_part_would_have(correctable):
    new = usages(skip=20, words=["plant"])
    before = correctable.predict(new)
    [tag] = correctable.regions_.tag(text := "Spies plant coal on workers.", "plant")
    model = correctable.merge("plant", [0, 2])
    assert (
        set(before) == {0, 1, 2} and model.predict(new).tolist() == np.where(before == 2, 0, before).tolist()
    )
    [merged] = model.regions_.tag(text, "plant")
    first, second, third = tag.probabilities
    assert merged.probabilities == pytest.approx((first + third, second))


def test_a_split_parts_two_topics_and_tags_new_lines_by_them(by_topic):
    model = fit(fresh(by_topic), usages(), "garden", "spy").rename("plant", 0, "mine")
    old_names = set(model.senses()["name"])
    model.split("plant", 0)
    assert senses_by_topic(model) == senses_by_topic(by_topic)
    reference = assert_like_a_fit(model, by_topic)
    np.testing.assert_array_equal(model.confidence_, reference.confidence_)
    kept, _, new = model.regions_["plant"]
    assert kept.name == "mine" and new.name not in old_names | {""}
    assert [each.text[:5] for each in new.examples] == ["Spies"] * 3
    others = usages(skip=20)
    assert model.predict(others).tolist() == reference.predict(others).tolist()


@pytest.mark.parametrize("sense", [1, -1])
def test_a_moved_line_keeps_the_sense_that_it_was_given(correctable, tmp_path, sense):
    line = correctable.usages_.to_frame().query("topic == 'spy'").iloc[0]
    correctable.move(line["id"], sense).save(tmp_path)
    model = SenseModel.load(tmp_path)
    assert (model.labels_[line.name], model.confidence_[line.name]) == (sense, 1)
    assert model.senses("plant")["size"].tolist() == [14, 10 + (sense == 1), 5]
    assert model.predict(model.usages_).tolist() == model.labels_.tolist()
    [tag] = model.regions_.tag(f"It is known.  {line['text'].replace(' ', '  ')}", "plant")
    assert (tag.sense, tag.confidence) == (None if sense < 0 else sense, 1)
    if sense == 1:
        assert model.merge("plant", [0, 1]).predict(find([line["text"]], ["plant"])).tolist() == [0]


def test_a_sense_that_loses_its_last_line_is_gone_and_its_id_is_not_used_again(correctable):
    for usage in correctable.usages_.to_frame().query("topic == 'spy'")["id"]:
        correctable.move(usage, 0)
    assert correctable.regions_.ids("plant") == [0, 1]
    assert correctable.split("plant", 0).regions_.ids("plant") == [0, 1, 3]


@pytest.mark.parametrize("ids", [range(100, 150), [f"line {n}" for n in range(50)]])
def test_usages_may_have_the_users_own_ids(by_topic, tmp_path, ids):
    own = Usages.from_frame(usages().to_frame().assign(id=ids))
    fit(fresh(by_topic), own).move(own.to_frame()["id"][3], np.int64(1)).save(tmp_path)
    model = SenseModel.load(tmp_path).move(str(ids[4]), 1)
    assert model.labels_[2:6].tolist() == [0, 1, 1, 0]
    assert [each["usage"] for each in model.corrections_] == list(ids[3:5])


EDITS = st.tuples(st.sampled_from(["merge", "split", "rename", "move"]), *[st.integers(0, 49)] * 2)


def correct(model, edit, first, second):
    usage = model.usages_.table.slice(first, 1).to_pylist()[0]
    word, ids = usage["word"], model.regions_.ids(usage["word"])
    one, other = ids[first % len(ids)], [*ids, -1][second % (len(ids) + 1)]
    arguments = {"merge": (word, [one, other]), "split": (word, one), "rename": (word, one, str(second))}
    getattr(model, edit)(*arguments.get(edit, (usage["id"], other)))


@settings(max_examples=25)
@given(st.lists(EDITS, min_size=1, max_size=8))
def test_any_corrections_add_up_and_each_undo_gives_the_state_before(by_topic, tmp_path_factory, edits):
    model, states, folder = copy(by_topic), [], tmp_path_factory.mktemp("model")
    for edit in edits:
        before = state(model)
        with suppress(InputError):
            correct(model, *edit)
            states.append(before)
            continue
        assert state(model) == before
    counts = (
        model.usages_.to_frame().groupby(["word", model.labels_]).size().drop(-1, level=1, errors="ignore")
    )
    assert counts.to_dict() == model.senses().set_index(["word", "id"])["size"].to_dict()
    model.save(folder)
    loaded = SenseModel.load(folder)
    assert state(loaded) == state(model) == state(copy(by_topic).apply(folder / "corrections.jsonl"))
    assert state(loaded.apply(folder / "corrections.jsonl")) == state(model)
    while states:
        assert state(loaded.undo()) == states.pop()
    assert state(loaded) == state(by_topic)


def test_undo_with_a_word_leaves_the_other_words(correctable):
    model = correctable.merge("plant", [0, 1]).rename("bank", 0, "money").undo("PLANT")
    assert model.regions_.ids("plant") == [0, 1, 2] and model.regions_["bank"][0].name == "money"


@pytest.mark.parametrize(
    ("edit", "arguments", "message"),
    [
        ("merge", ("plant", [0, 7]), "no sense 7; its senses are 0, 1, 2"),
        ("merge", ("plant", [1, 1]), "two different senses"),
        ("merge", ("plant", 1), "list of whole numbers"),
        ("merge", ("plnat", [0, 1]), "did you mean plant"),
        ("split", ("plant", -1), "no sense -1"),
        ("split", ("plant", "0"), "whole number"),
        ("rename", ("plant", 0, " "), "one line of text"),
        ("rename", ("plant", 0, "a\nb"), "one line of text"),
        ("move", ("nobody", 0), "no usage with the id 'nobody'"),
        ("move", ([], 0), "no usage is given"),
        ("new_sense", ("plant", ["nobody"]), "no usage with the id 'nobody'"),
        ("undo", (), "no correction to undo"),
        ("undo", ("bank",), "'bank' has no correction"),
    ],
)
def test_a_wrong_correction_is_refused(correctable, by_topic, edit, arguments, message):
    with pytest.raises((InputError, UnknownWord), match=message):
        getattr(correctable, edit)(*arguments)
    assert state(correctable) == state(by_topic)


def test_copies_of_one_line_cannot_be_split(by_topic):
    model = fresh(by_topic).fit(find(["The bank lends money."] * 6, ["bank"]))
    with pytest.raises(InputError, match="this sense has 1"):
        model.split("bank", 0)


def test_senses_without_signatures_take_corrections_too(by_topic):
    model = fit(fresh(by_topic, space="raw", clusterer=KMeans(1)), usages(), "garden", "spy")
    model.split("plant", 0).merge("bank", [1, 0])
    assert senses_by_topic(model) == {"garden": [0], "power": [1], "spy": [2], "money": [1], "river": [1]}
    assert model.predict(model.usages_).tolist() == model.labels_.tolist()


def test_chosen_lines_become_a_sense_and_many_move_at_once(by_topic):
    model = fit(fresh(by_topic), usages(), "garden", "spy")
    frame = model.usages_.to_frame()
    spies = frame.query("topic == 'spy'")["id"]
    model.new_sense("plant", spies[:2], name="spy").move(spies[2:], 2)
    assert senses_by_topic(model) == senses_by_topic(by_topic) and len(model.corrections_) == 2
    assert_like_a_fit(model, by_topic)
    assert model.regions_["plant#2"][0].name == "spy"
    assert set(model.predict(usages({"spy": 5}, skip=20, words=["plant"]))) == {2}
    assert model.new_sense("bank", frame.query("topic == 'river'")["id"].iloc[0]).senses("bank")["name"].all()


def test_any_step_is_undone_unless_a_later_one_rests_on_it(correctable):
    spy = correctable.usages_.to_frame().query("topic == 'spy'")["id"].iloc[0]
    without_move = state(copy(correctable).split("plant", 0).rename("plant", 3, "mine"))
    model = correctable.move(spy, 1).split("plant", 0).rename("plant", 3, "mine")
    with pytest.raises(InputError, match="`plant rename 3 mine` rests on `plant split 0`"):
        model.undo("plant", 2)
    assert state(model.undo(step=model.corrections_[0]["id"]))[:-1] == without_move[:-1]


def test_corrections_load_no_torch_and_a_look_up_no_pandas(correctable, tmp_path):
    correctable.save(tmp_path)
    steps = {
        "torch": "wordregions.SenseModel.load(DIR).merge('plant', [0, 1]).split('plant', 0).save(DIR)",
        "pandas": "assert wordregions.load(DIR).ids('plant') == [0, 3, 2]",
    }
    for module, step in steps.items():
        code = f"import sys, wordregions; DIR = sys.argv[1]; {step}; assert {module!r} not in sys.modules"
        subprocess.run([sys.executable, "-c", code, tmp_path], check=True)


def test_a_pin_rests_on_the_move_of_its_line(correctable):
    usage = correctable.concordance("plant", sense=1)["id"].iloc[0]
    correctable.move(usage, 0).pin(usage)
    with pytest.raises(InputError, match="rests on"):
        correctable.undo("plant", 1)
