"""Folders of earlier formats answer as they did then, before and after they are saved in today's."""

import json
import runpy
import shutil

import numpy as np
import pandas as pd
import pytest
from conftest import ROOT

import wordregions
from wordregions import SenseModel, find
from wordregions.corpus.order import in_settled_order
from wordregions.corpus.search.corpus import Corpus

RELEASED = ROOT / "tests/data/85522bd"
SCRIPT = runpy.run_path(str(RELEASED / "write.py"))


def leaves(value, path=""):
    if not isinstance(value, dict | list):
        return {path: value}
    items = value.items() if isinstance(value, dict) else enumerate(value)
    return {name: leaf for key, each in items for name, leaf in leaves(each, f"{path}/{key}").items()}


@pytest.mark.parametrize("name", ["format1", "format2"])
def test_the_answers_are_the_recorded_ones(name, tmp_path):
    recorded = leaves(json.loads((RELEASED / "answers.json").read_text())[name])
    SenseModel.load(RELEASED / name).save(tmp_path)
    for folder in (RELEASED / name, tmp_path):
        assert leaves(SCRIPT["answers"](folder)) == pytest.approx(recorded, abs=1e-4)


def test_format_3_opens_whole(tmp_path):
    old = ROOT / "tests/data/regions-v3"
    recorded = leaves(json.loads(old.with_suffix(".answers.json").read_text()))
    SenseModel.load(old).save(tmp_path)
    for folder in (old, tmp_path):
        assert leaves(SCRIPT["answers"](folder)) == pytest.approx(
            recorded, abs=2e-2
        )  # its precision is `auto`
        model = SenseModel.load(folder)
        lines = model.usages_.to_frame().assign(sense=model.labels_, confidence=model.confidence_)
        pd.testing.assert_frame_equal(
            lines, pd.read_parquet(old / "usages.parquet"), check_like=True, check_dtype=False
        )


def test_format_4_gives_the_same_senses_when_its_corrections_are_made_again():
    """This fails if its codes and residuals come to be read in another way than they were written."""
    saved, again = (SenseModel.load(ROOT / "tests/data/regions-v4") for _ in range(2))
    while again.corrections_:
        again.undo()
    assert again.senses()["size"].tolist() == [12, 8, 20, 10]
    again.apply(ROOT / "tests/data/regions-v4/corrections.jsonl")
    assert again.labels_.tolist() == saved.labels_.tolist() and saved.regions_["plant#2"][0].name == "spy"
    for name in ("vectors", "signatures"):
        np.testing.assert_allclose(getattr(again.regions_, name), getattr(saved.regions_, name), atol=1e-3)
    assert saved.predict(saved.usages_).tolist() == saved.labels_.tolist()


def test_format_2_gives_a_model_with_its_usages_and_its_page(tmp_path):
    model = SenseModel.load(RELEASED / "format2")
    sizes = model.usages_.to_frame().groupby(["word", model.labels_]).size()
    assert sizes.tolist() == model.senses()["size"].tolist() and sizes.sum() == 60
    tags = model.regions_.tag(SCRIPT["TEXT"], "plant")
    expected = [-1 if each.sense is None else each.sense for each in tags]
    assert model.predict(find([SCRIPT["TEXT"]], ["plant"])).tolist() == expected
    assert "The green " in wordregions.explore(RELEASED / "format2", tmp_path / "a.html").read_text()


def test_the_same_recipe_gives_the_same_senses_over_the_old_folder(tmp_path):
    shutil.copytree(RELEASED / "format2", tmp_path / "out/regions")
    with Corpus.of(in_settled_order(SCRIPT["corpus_lines"]()), "en") as corpus:  # the sample of that time
        usages, background = corpus.find(SCRIPT["WORDS"]), corpus.background(40, 8)
    model = SenseModel.load(tmp_path / "out")
    model.space = background
    model.fit(usages).save(tmp_path / "out")
    old, new = (
        SenseModel.load(folder).senses().set_index(["word", "id"]).sort_index()[["size", "extent"]]
        for folder in (RELEASED / "format2", tmp_path / "out")
    )
    pd.testing.assert_frame_equal(old, new, atol=0.01)
