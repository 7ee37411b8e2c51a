"""Lines get an inventory's keys, which last, and what the user writes lasts too."""

import json
from copy import copy

import corrected
import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from small_corpus import TINY

import wordregions
from wordregions import InputError, Inventory, SenseModel
from wordregions.cli import main

ABSENT = {"word": "plant", "sense": "7b", "definition": "a shot in snooker that pots one ball with another"}


def inventory(*topics):
    return Inventory.from_frame(
        pd.concat([corrected.listed(*topics), pd.DataFrame([ABSENT])], ignore_index=True)
    )


@pytest.fixture(scope="module")
def fitted():
    """The spies are not listed."""
    return SenseModel(inventory=inventory("power", "garden", "river", "money"), progress=False).fit(
        corrected.usages()
    )


@pytest.fixture
def model(fitted):
    return copy(fitted)


def keys_by_topic(model):
    lines = pd.concat([model.concordance(word) for word in model.regions_])
    return {topic: set(own["key"].fillna("")) for topic, own in lines.groupby("topic")}


RIGHT = {topic: {topic} for topic in corrected.TOPICS} | {"spy": {""}}


def test_lines_get_their_keys_and_the_rest_are_a_candidate(model):
    assert keys_by_topic(model) == RIGHT
    senses = model.senses("plant")
    assert senses[["id", "key", "size"]].to_numpy().tolist() == [
        [1, "garden", 14],
        [0, "power", 10],
        [3, None, 6],
        [2, "7b", 0],
    ]
    assert senses["definition"].tolist() == [None, None, None, ABSENT["definition"]]
    [row] = model.unrecorded().to_dict("records")
    assert (row["word"], row["sense"], row["share"]) == ("plant", 3, 0.2) and "Spies [plant]" in row[
        "example"
    ]


def test_new_lines_get_keys_in_every_output(model, tmp_path):
    new = corrected.lines(dict.fromkeys(["garden", "spy", "river"], 2), skip=20)
    new.assign(key="theirs").to_csv(tmp_path / "new.csv", index=False)
    wordregions.annotate(model, tmp_path / "new.csv", tmp_path / "out.csv")
    table = pd.read_csv(tmp_path / "out.csv").fillna("")
    assert table["key"].tolist() == new["topic"].replace("spy", "").tolist() and set(table["meta_key"]) == {
        "theirs"
    }
    wordregions.annotate(model, tmp_path / "new.csv", tmp_path / "out.conllu")
    assert (tmp_path / "out.conllu").read_text().count("WordSenseKey=river") == 2
    assert model.regions_.tag(new["text"][0], "plant")[0].key == "garden"
    model.save(tmp_path / "model")
    wordregions.export(tmp_path / "model", tmp_path / "p", "projector")
    assert {"garden", "7b"} < set(pd.read_table(tmp_path / "p/metadata.tsv")["key"])


def test_every_question_copes_with_a_sense_that_has_no_line(model, tmp_path):
    model.fit(
        wordregions.find(corrected.lines().assign(year=lambda each: 1900 + each.index % 2), ["plant", "bank"])
    )
    model.save(tmp_path)
    for command in (
        "senses plant#2", "concordance plant#2", "collocates plant#2", "patterns plant#2", "unrecorded",
        "compare plant#2 bank", "compare plant bank", "change --by year", "change plant#2 --by year",
        f"change plant --by year --plot {tmp_path}/a.png", f"plot plant --out {tmp_path}/b.png",
        "examples plant#2", "entry plant#2",
        f"explore --out {tmp_path}/a.html", f"export --format word2vec --out {tmp_path}/a.txt",
    ):  # fmt: skip
        name, *arguments = command.split()
        assert main([name, str(tmp_path), *arguments]) == 0, command
    assert 2 not in set(model.timeline("plant")["sense"]) and np.isfinite(
        model.regions_.similarity("plant#2", "bank")
    )


def test_a_listed_sense_can_be_filled_emptied_and_merged(model):
    before, spies = corrected.state(model), model.concordance("plant", 3)["id"]
    assert model.move(spies, 2).senses("plant")["key"].tolist() == ["garden", "power", "7b"]
    model.move(model.concordance("plant", 0)["id"], 1)
    assert model.senses("plant").set_index("key")["size"].to_dict() == {"garden": 24, "7b": 6, "power": 0}
    assert corrected.state(model.undo().undo()) == before
    assert model.merge("plant", [3, 2]).senses("plant#3")["key"].tolist() == ["7b"]
    assert model.split("plant", 1).senses("plant")["key"].count() == 3


def written(model):
    senses = model.senses("plant").set_index("id")[["key", "definition", "pos", "label", "parent"]]
    examples = model.examples("plant")
    return senses.sort_index().astype(str).to_dict(), examples.loc[
        examples["pinned"], ["text", "sense"]
    ].to_dict("list")


def describe(model):
    model.describe("plant", 3, definition="to hide\nso as to accuse", pos="verb", label="informal")
    model.describe("plant", 2, parent=3).describe("plant", 0, definition="works").describe(
        "plant", 3, label=""
    )
    return model.pin(model.concordance("plant", 1, sort="typicality")["id"].iloc[-1])


def test_what_the_user_writes_lasts(model, fitted, tmp_path):
    before = corrected.state(model)
    wanted = written(describe(model))
    spy = model.regions_["plant#3"][0]
    assert (spy.definition, spy.pos, spy.label) == ("to hide so as to accuse", "verb", None)
    assert (
        model.regions_["plant#2"][0].parent == 3
        and model.regions_["plant#1"][0].examples[0].text == wanted[1]["text"][0]
    )
    model.save(tmp_path / "model")
    assert corrected.state(loaded := SenseModel.load(tmp_path / "model")) == corrected.state(model)
    assert written(loaded.fit(corrected.usages(corrected.SIZES | {"spy": 20}))) == wanted
    assert keys_by_topic(loaded) == RIGHT
    model.save_corrections(tmp_path / "steps.jsonl")
    assert written(copy(fitted).apply(tmp_path / "steps.jsonl").apply(tmp_path / "steps.jsonl")) == wanted
    assert corrected.state(model.undo().undo().undo().undo().undo()) == before


def test_ids_and_corrections_follow_the_keys_into_another_inventory(model):
    wanted = written(describe(model))
    model.set_params(inventory=inventory("garden", "money", "power", "river")).fit(corrected.usages())
    assert written(model) == wanted and not any("waiting" in each for each in model.corrections_)


def test_bad_descriptions_change_nothing(model):
    before = corrected.state(model.describe("plant", 0, parent=1))
    for values, message in [
        ({}, "needs a definition"),
        ({"parent": 0}, "its own subsenses"),
        ({"parent": 9}, "no sense 9"),
        ({"pos": 3}, "must be text"),
    ]:
        with pytest.raises(InputError, match=message):
            model.describe("plant", 1, **values)
    assert corrected.state(model) == before
    assert model.merge("plant", [0, 1]).regions_["plant#0"][0].parent is None


def test_labels_that_are_text_become_keys_and_names():
    usages = corrected.usages()
    model = SenseModel(TINY, progress=False).fit(usages, labels=usages.to_frame()["topic"])
    assert (
        model.senses("plant")["name"].tolist()
        == model.senses("plant")["key"].tolist()
        == ["garden", "power", "spy"]
    )


def test_a_build_keeps_its_inventory(tmp_path, capsys, caplog):
    corrected.lines().to_csv(corpus := tmp_path / "corpus.csv", index=False)
    rows = pd.concat(
        [
            corrected.listed("garden", "power"),
            pd.DataFrame([{"word": "plant", "sense": "power", "example": "A mill."}]),
        ]
    )
    rows.to_excel(tmp_path / "senses.xlsx", index=False)
    build, out = (
        ["build", str(corpus), "--model", TINY, "--out", str(tmp_path / "out")],
        str(tmp_path / "out"),
    )
    assert main([*build, "--inventory", str(tmp_path / "senses.xlsx")]) == 0
    assert "headword was not found" in caplog.text and list(wordregions.load(out)) == ["plant"]
    assert main(["edit", out, "plant", "describe", "1", "--definition", "works", "--parent", "0"]) == 0
    assert main([*build, "--word", "plant", "--word", "bank"]) == 0
    assert "Not in the inventory, so with the corpus's own senses: bank" in caplog.text
    capsys.readouterr()
    assert main(["senses", out, "plant#1", "--json"]) == 0
    [sense] = json.loads(capsys.readouterr().out)
    assert (sense["key"], sense["definition"], sense["parent"]) == ("power", "works", 0)
    assert SenseModel.load(out).unrecorded()["word"].iloc[-1] == "bank"


def test_what_cannot_work_is_refused(model):
    with pytest.raises(InputError, match="WordNet is English"):
        SenseModel(TINY, "de", inventory="wordnet").fit(corrected.usages())
    with pytest.raises(InputError, match="from an inventory"):
        SenseModel(TINY).fit(corrected.usages()).unrecorded()
    assert clone(model).inventory.own == model.inventory.own


def test_a_common_word_gets_its_keys_through_the_small_encoder(fitted):
    lines = corrected.lines({"garden": 39, "power": 39, "spy": 12})
    lines = pd.concat(
        [lines.assign(text=f"{start} " + lines["text"]) for start in ("Yes,", "Today", "Well,", "Sadly")]
    )
    model = copy(fitted).fit(wordregions.find(lines, "plant"))
    assert len(model._lexicon["plant"].encoded.rows) < len(lines) == 360
    assert keys_by_topic(model) == {topic: RIGHT[topic] for topic in ("garden", "power", "spy")}


def test_wordnet_labels_lines_and_suggests_definitions():
    usages = wordregions.find("sample", "plant")
    model = SenseModel(progress=False).fit(usages)
    best = model.suggestions("plant").groupby("sense")["key"].first()
    assert best.tolist() == ["plant%1:03:00::", "plant%1:06:01::"]  # the living thing, and the works
    assert model.entry().count("Suggested definition: ") == 2
    assert "Suggested" not in model.entry(suggest=False)
    far = Inventory.from_frame(pd.DataFrame([ABSENT | {"pos": "verb"}]))
    assert model.suggestions("plant", far).empty
    found, lines = model.labels_, model.set_params(inventory="wordnet").fit(usages).concordance("plant")
    assert lines.groupby(found)["key"].agg(lambda keys: keys.mode()[0]).tolist() == best.tolist()
