"""Corrections in the explorer: what the page shows is what `edit --apply` makes of its file."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from explorer_steps import card, collocates, dots, downloaded, downloaded_lines, frame_of, timeline
from playwright.sync_api import expect
from small_corpus import TINY

import wordregions
from wordregions import SenseModel
from wordregions.cli import main

pytest_plugins = ["explorer_fixtures"]

NAME = '<b>"cash" & 😀</b>'


@pytest.fixture
def folder(dated, tmp_path):
    return shutil.copytree(dated, tmp_path / "senses")


def act(page, key, verb):
    card(page, key).get_by_role("button", name=verb).press("Enter")


def rename(page, key, name):
    act(page, key, "Rename")
    page.keyboard.type(name + "\n")


def merge(page, key, into):
    act(page, key, "Merge")
    page.locator("form select").select_option(str(into))
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")


def move(page, sense, to, count=None):
    """The first `count` lines of a sense, or all of them."""
    page.click("#tab-lines")
    page.select_option("#line-sense", str(sense))
    if count is None:
        page.press("#tick-all", "Space")
    else:
        page.locator(".line input").first.focus()
        for key in ["Space", "ArrowDown"] * count:
            page.keyboard.press(key)
    page.locator("#line-mover select").select_option(str(to))
    page.press("#line-mover button", "Enter")


def corrections_file(page):
    page.click("#tab-corrections")
    return downloaded(page, "#download-corrections")


def apply(page, folder):
    assert main(["edit", str(folder), "--apply", str(corrections_file(page))]) == 0
    return SenseModel.load(folder)


def labels(page):
    page.click("#tab-lines")
    page.select_option("#line-sense", "")
    return [int(row["sense"]) for row in downloaded_lines(page)]


def answers(page):
    """What the cards, the lines, the collocates and the timeline say."""
    page.click("#tab-timeline")
    shares, sizes = timeline(page), page.locator(".sense .size").all_text_contents()
    return shares, sizes, collocates(page), labels(page)


def test_the_file_gives_what_the_page_showed(visit, folder, tmp_path):
    page = visit("#bank")
    before = labels(page)
    act(page, "bank#0", "Split")
    rename(page, "bank#2", NAME)
    merge(page, "bank#2", into=1)
    move(page, 3, to=1, count=2)
    expect(card(page, "bank#1").locator("h3")).to_have_text(f"#1 {NAME}")
    shown, model = answers(page), apply(page, folder)
    assert shown[-1] == frame_of(model, "bank")["sense"].tolist() != before and set(shown[-1]) == {0, 1, 3}
    assert model.regions_["bank#1"][0].name == NAME
    assert answers(visit("#bank", wordregions.explore(folder, tmp_path / "a.html"))) == shown


def test_a_sense_is_split_again_in_the_next_page(visit, folder, tmp_path):
    for ids in ([0, 1, 2, 3], [0, 1, 2, 3, 4]):
        page = visit("#bank", wordregions.explore(folder, tmp_path / "a.html"))
        act(page, "bank#0", "Split")
        shown = labels(page)
        assert shown == frame_of(apply(page, folder), "bank")["sense"].tolist() and sorted(set(shown)) == ids


def test_a_split_that_the_page_cannot_know_waits_and_keeps_its_id(visit, folder):
    page = visit("#bank")
    merge(page, "bank#2", into=1)
    act(page, "bank#1", "Split")
    expect(card(page, "bank#1")).to_contain_text("split when the corrections are applied")
    act(page, "bank#0", "Split")
    rename(page, "bank#4", "fourth")
    shown, model = labels(page), apply(page, folder)
    assert frame_of(model, "bank")["sense"].replace(3, 1).tolist() == shown
    assert sorted(model.regions_.ids("bank")) == [0, 1, 3, 4] and model.regions_["bank#4"][0].name == "fourth"


def test_a_sense_that_loses_its_lines_is_gone_and_a_tiny_one_is_not_split(visit, folder):
    page, size = visit("#bank"), wordregions.load(folder)["bank#2"][0].size
    move(page, 2, to=0, count=size - 2)
    act(page, "bank#2", "Split")
    expect(page.locator("#notice")).to_contain_text("A split needs")
    move(page, 2, to=1)
    expect(page.locator(".sense")).to_have_count(2)
    assert labels(page) == frame_of(apply(page, folder), "bank")["sense"].tolist()


def test_an_older_folder_takes_corrections(visit, tmp_path):
    folder = shutil.copytree(Path(__file__).parents[1] / "data/85522bd/format2", tmp_path / "senses")
    page = visit("#plant", wordregions.explore(folder, tmp_path / "a.html"))
    move(page, 0, to=1, count=1)
    assert labels(page) == frame_of(model := apply(page, folder), "plant")["sense"].tolist()
    act(page, "plant#0", "Split")
    assert len(apply(page, folder).senses("plant")) == len(model.senses("plant")) + 1


def test_the_file_finds_its_senses_in_a_build_that_numbers_them_otherwise(visit, dated):
    page, model = visit("#bank"), SenseModel.load(dated)
    rename(page, "bank#2", "rarest")
    lines = model.usages_[model.usages_.rows["bank"]]
    senses = model.labels_[model.usages_.rows["bank"]]
    kept = np.flatnonzero(
        (senses != 0) | (np.arange(len(senses)) == senses.argmin())
    )  # sense 0 shrinks to a line
    other = SenseModel(TINY).fit(lines[kept], labels=senses[kept]).apply(corrections_file(page))
    assert other.senses().set_index("name").loc["rarest", ["id", "size"]].tolist() == [1, (senses == 2).sum()]


def test_a_dot_is_moved_and_that_is_undone(visit, dated):
    page = visit("#bank")
    before = dots(page)
    page.mouse.click(before[0]["x"], before[0]["y"])
    page.locator("#reader select").select_option("2")
    page.locator("#reader").get_by_role("button", name="Move").click()
    assert [dot["sense"] for dot in dots(page) if dot["row"] == before[0]["row"]] == ["bank#2"]
    usage = frame_of(SenseModel.load(dated), "bank")["id"][before[0]["row"]]
    edit = {"word": "bank", "edit": "move", "usage": usage, "sense": 2}
    assert json.loads(corrections_file(page).read_text()).items() >= edit.items()
    page.click("#undo")
    expect(page.locator("#download-corrections")).to_be_disabled()
    page.click("#tab-map")
    assert [(dot["row"], dot["sense"]) for dot in dots(page)] == [
        (dot["row"], dot["sense"]) for dot in before
    ]


def test_corrections_are_not_lost_in_silence(visit):
    page, asked = visit("#bank"), []
    page.on("dialog", lambda dialog: asked.append(dialog.type) or dialog.accept())
    rename(page, "bank#0", "money")
    expect(page.locator(":focus")).to_have_accessible_name("Rename: bank#0")
    page.reload()
    assert asked == ["beforeunload"]
    expect(page.locator("#notice")).to_contain_text("1 correction that you have not downloaded")
    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    rename(other_tab, "bank#1", "river")
    expect(page.locator(".sense h3")).to_contain_text(["#0 money", "#1 river"])
    assert len(corrections_file(page).read_text().splitlines()) == 2
    page.reload()
    assert asked == ["beforeunload"]


def test_a_browser_that_keeps_nothing_says_so(visit):
    page = visit("#bank")
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new DOMException('full'); }; }")
    rename(page, "bank#0", "money")
    assert "money" in corrections_file(page).read_text()
    rename(page, "bank#1", "river")
    expect(page.locator("#kept")).to_contain_text("cannot keep them")
