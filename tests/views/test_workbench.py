"""The workbench in Chromium: after every correction, the page shows what the folder has."""

import json
import re
import shutil
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import pytest
from explorer_steps import (
    TOPICS,
    card,
    collocates,
    dated_corpus,
    device,
    dots,
    downloaded,
    frame_of,
    lines,
    open_view,
    timeline,
)
from playwright.sync_api import expect
from small_corpus import TINY
from workbench_steps import act, assert_shows_folder, merge, move_ticked, rename, serving, settled, tick

import wordregions
from wordregions import SenseModel
from wordregions.cli import main

pytest_plugins = ["explorer_fixtures"]

NAME = '<b>"cash" & 😀</b>'


@pytest.fixture
def folder(dated, tmp_path):
    return shutil.copytree(dated, tmp_path / "senses")


@pytest.fixture
def work(browser):
    """Serves a folder and opens its page, which must throw nothing and ask no other server."""
    problems = []

    def work(folder, address="#bank", phone=False):
        url = stack.enter_context(serving(folder))
        page = stack.enter_context(browser.new_context(**device(phone))).new_page()
        page.on("pageerror", lambda error: problems.append(error))
        page.on(
            "request", lambda each: each.url.startswith(url.partition("?")[0]) or problems.append(each.url)
        )
        page.goto(url + address)
        settled(page)
        return page

    with ExitStack() as stack:
        yield work
    assert not problems


def shell(folder, *arguments):
    assert main(["edit", str(folder), "bank", *map(str, arguments)]) == 0


def edits(folder):
    return [each["edit"] for each in SenseModel.load(folder).corrections_]


def test_rounds_of_corrections_in_the_page_and_in_the_shell(work, folder, dated, visit, tmp_path):
    page = work(folder)
    tick(page, 3, sense=1)
    move_ticked(page, 0)
    assert_shows_folder(page, folder)
    act(page, "bank#0", "Split")
    assert len(assert_shows_folder(page, folder).senses("bank")) == 4
    shell(folder, "rename", 3, "from the shell")
    assert_shows_folder(page, folder)
    rename(page, "bank#2", NAME)
    merge(page, "bank#2", into=1)
    assert assert_shows_folder(page, folder).regions_["bank#1"][0].name == NAME
    shell(folder, "undo")
    assert_shows_folder(page, folder)
    tick(page, 2, sense=3)
    page.get_by_label("Name of the new sense").press_sequentially("blood bank\n")
    settled(page)
    tick(page, 1, sense=0)
    move_ticked(page, -1)
    model = assert_shows_folder(page, folder)
    assert edits(folder) == ["move", "split", "rename", "rename", "new", "move"]
    assert model.regions_["bank#4"][0].name == "blood bank" and (model.labels_ == -1).sum() == 1

    offline = visit("#bank", wordregions.explore(folder, tmp_path / "a.html"))
    assert collocates(page) == collocates(offline)
    for each in (page, offline):
        open_view(each, "timeline")
    assert timeline(page) == timeline(offline)

    open_view(page, "history")
    for left in range(5, -1, -1):
        page.locator("#history").get_by_role("button", name="Undo").first.press("Enter")
        expect(page.locator("#history > li")).to_have_count(left)
    assert np.array_equal(assert_shows_folder(page, folder).labels_, SenseModel.load(dated).labels_)


def test_a_second_tab_follows_and_keeps_what_is_half_typed(work, folder):
    page = work(folder)
    other = page.context.new_page()
    other.goto(page.url)
    act(other, "bank#1", "Rename")
    other.keyboard.type("riv")
    rename(page, "bank#0", "money")
    expect(card(other, "bank#0").locator("h3")).to_have_text("#0 money")
    other.keyboard.type("er\n")
    expect(page.locator(".sense h3")).to_contain_text(["#0 money", "#1 river"])
    expect(other.locator(":focus")).to_have_accessible_name("Rename: bank#1")


def test_a_correction_of_senses_that_have_just_changed_is_refused(work, folder):
    page = work(folder)
    page.route("**/api/correct*", lambda route: shell(folder, "merge", 0, 1) or route.continue_())
    act(page, "bank#0", "Split")
    expect(page.locator("#notice")).to_contain_text("has just been changed elsewhere")
    assert edits(folder) == ["merge"]
    assert_shows_folder(page, folder)


def test_a_rebuild_appears_with_its_new_words_and_the_corrections(work, folder):
    page = work(folder, "#bank,seal?view=history")
    rename(page, "bank#0", "money")
    page.locator(".chip", has_text="seal").get_by_role("button").first.click()
    usages = wordregions.find(dated_corpus(), ["bank", "otters"], max_occurrences=130)
    topic_of = {word: number for number, topic in enumerate(TOPICS) for word in topic}
    labels = [topic_of[each.text.split()[3]] for each in usages.occurrences()]
    SenseModel.load(folder).fit(usages, labels=labels).save(folder)
    expect(page.locator("#words .open")).to_contain_text(["bank", "otters"])
    expect(page.locator("#history > li")).to_have_count(1)
    assert assert_shows_folder(page, folder).regions_["bank#0"][0].name == "money"


def test_ticks_the_chosen_sense_and_half_typed_names_stay(work, folder):
    page, before = work(folder), frame_of(SenseModel.load(folder), "bank")
    tick(page, 1)
    page.locator("#line-tools select").select_option("2")
    page.locator(".line input").nth(1).check()
    act(page, "bank#0", "Rename")
    page.keyboard.type("mon")
    page.fill("#line-search", "otters")
    page.select_option("#line-sort", "left")
    rename(page, "bank#1", "river")
    expect(page.get_by_label("New name")).to_have_value("mon")
    expect(page.locator("#ticked")).to_contain_text("2 lines ticked")
    page.get_by_role("button", name="Move", exact=True).click()
    settled(page)
    assert frame_of(SenseModel.load(folder), "bank")["sense"].tolist() == [2, 2, *before["sense"][2:]]


def test_a_double_click_or_a_second_enter_acts_once(work, folder):
    page = work(folder)
    card(page, "bank#0").get_by_role("button", name="Split").dblclick(delay=150)
    settled(page)
    page.evaluate("const split = document.querySelector('[data-key^=split]'); split.click(); split.click()")
    settled(page)
    assert edits(folder) == ["split", "split"]


def test_the_keyboard_goes_on_to_the_next_line(work, folder):
    page = work(folder)
    tick(page, 1, sense=0)
    texts, focused = lines(page), page.locator(".line:has(:focus) .kwic")
    move_ticked(page, 2)
    expect(focused).to_have_text(texts[1])
    page.keyboard.type("1-")
    settled(page)
    expect(focused).to_have_text(texts[3])
    senses = frame_of(SenseModel.load(folder), "bank").set_index("text")["sense"]
    assert senses[texts[:4]].tolist() == [2, 1, -1, 0]
    page.keyboard.press("2")
    page.keyboard.press("Control+z")  # before the answer has come
    expect(page.locator("#notice")).to_contain_text("Undone: Put 1 line in #2")
    page.keyboard.press("Control+z")
    expect(page.locator("#notice")).to_contain_text("Undone: Put 1 line in no sense")
    assert edits(folder) == ["move", "move"]


def test_quick_keys_are_all_saved_and_go_on_to_the_next_page(work, save_dated):
    folder = save_dated(["bank"], max_occurrences=120)
    page = work(folder, "#bank?view=lines")
    page.locator(".line input").nth(98).focus()
    for key in ["1", "ArrowUp", "0", "ArrowUp", "1", "2", "-"]:
        page.keyboard.press(key)
    settled(page)
    assert frame_of(SenseModel.load(folder), "bank")["sense"][98:101].tolist() == [1, 2, -1]


def test_a_failure_stays_in_sight_and_a_form_goes_with_its_sense(work, folder):
    page = work(folder)
    act(page, "bank#0", "Split")
    act(page, "bank#3", "Define")
    page.route("**/api/correct*", lambda route: shell(folder, "undo") or route.continue_(), times=1)
    act(page, "bank#1", "Split")
    act(page, "bank#1", "Split")
    expect(page.locator("#notice")).to_contain_text(re.compile(r"Not saved \(split\).*Split #1, making #3"))
    expect(page.locator("form")).to_have_count(0)
    page.get_by_role("button", name="Dismiss").click()
    expect(page.locator("#notice")).not_to_contain_text("Not saved")


def test_a_word_and_then_a_view_are_both_shown_before_either_has_loaded(work, folder):
    page = work(folder)
    controls = '[data-key="open seal"], #tab-lines'
    page.eval_on_selector_all(controls, "both => both.forEach((control) => control.click())")
    expect(page.locator(".kwic mark")).to_have_text(["seal"] * 24)


def test_a_refused_correction_says_why_and_keeps_the_ticks(work, folder):
    page = work(folder, "#seal?view=lines")
    page.check("#tick-all")
    move_ticked(page, -1)
    expect(page.locator("#notice")).to_contain_text("would be left without a sense")
    expect(page.locator("#ticked")).to_have_text("24 lines ticked")
    assert edits(folder) == []


def test_a_dot_is_moved_and_that_is_undone(work, folder):
    page = work(folder)
    before = dots(page)
    page.mouse.click(before[0]["x"], before[0]["y"])
    page.locator("#reader select").select_option("2")
    page.locator("#reader").get_by_role("button", name="Move").click()
    settled(page)
    assert [dot["sense"] for dot in dots(page) if dot["row"] == before[0]["row"]] == ["bank#2"]
    assert frame_of(SenseModel.load(folder), "bank")["sense"][before[0]["row"]] == 2
    page.click("#undo")
    settled(page)
    assert [(dot["row"], dot["sense"]) for dot in dots(page)] == [
        (dot["row"], dot["sense"]) for dot in before
    ]


def test_the_history_shows_moved_lines_and_undoes_any_step(work, folder):
    page, before = work(folder), frame_of(SenseModel.load(folder), "bank")
    tick(page, 5, sense=1)
    move_ticked(page, 0)
    act(page, "bank#0", "Split")
    rename(page, "bank#3", "split off")
    rename(page, "bank#2", "last")
    open_view(page, "history")
    steps = page.locator("#history > li")
    steps.last.get_by_text("Show more").click()
    expect(steps.last.locator(".sentence")).to_have_text(before[before["sense"] == 1]["text"][:5].tolist())
    expect(steps.last.locator(".move .quiet")).to_have_text(["#1 → #0"] * 5)
    steps.nth(2).get_by_role("button", name="Undo").click()
    expect(page.locator("#notice")).to_contain_text(
        "Later steps rest on this one: Named #3 “split off”. Undo"
    )
    assert len(edits(folder)) == 4
    page.keyboard.press("Enter")
    expect(steps).to_have_count(2)
    steps.last.get_by_role("button", name="Undo").click()
    expect(steps).to_have_count(1)
    model = assert_shows_folder(page, folder)
    assert (
        frame_of(model, "bank")["sense"].equals(before["sense"])
        and model.regions_["bank#2"][0].name == "last"
    )


def test_an_entry_is_written_pinned_read_and_downloaded(work, folder):
    page = work(folder)
    tick(page, 1, sense=1)
    pinned = lines(page)[0]
    page.get_by_role("button", name="Pin", exact=True).click()
    open_view(page, "entry")
    act(page, "bank#1", "Define")
    page.keyboard.type(NAME)
    page.get_by_label("Part of speech").fill("noun")
    page.get_by_label("Subsense of").select_option("0")
    page.get_by_role("button", name="Save").click()
    subsense = page.locator("#entry li li")
    expect(subsense.locator("h3")).to_have_text(NAME)
    expect(subsense.locator(".sentence").first).to_have_text(pinned)
    expect(card(page, "bank#1")).to_contain_text(f"noun · under #0{NAME}{pinned} pinned")
    model = SenseModel.load(folder)
    for title, format in {"Markdown": "markdown", "DMLex, as JSON": "dmlex", "TEI Lex-0": "tei"}.items():
        page.select_option("#entry-format", label=title)
        assert downloaded(page, "#download-entry").read_text() == model.entry("bank", format, suggest=False)


def test_candidates_and_then_doubtful_lines_are_reviewed_by_key(work, tmp_path):
    usages = wordregions.find(dated_corpus(), ["bank"], max_occurrences=60)
    at_random = ["money", "money", "money", "river", "river", "store"] * 10  # so that lines are doubtful
    model = SenseModel(TINY).fit(usages, labels=at_random)
    listed = model._lexicon["bank"].found.listed
    del listed[1], listed[2]  # as if the inventory lacked these two
    model.rename("bank", 0, "a").undo().save(tmp_path)
    page = work(tmp_path, "#bank?view=review")
    expect(page.locator("#words .open")).to_contain_text("3 senses, 2 new")
    expect(page.locator("#question")).to_contain_text("The inventory lacks #1")
    page.keyboard.press("1")
    expect(page.locator("#question")).to_contain_text("The inventory lacks #2")
    settled(page)
    page.keyboard.press("1")
    settled(page)
    assert edits(tmp_path) == ["rename", "merge"]

    answered = {}
    for key in "0.1-":
        answered[page.locator("#question .sentence").text_content()] = key
        page.keyboard.press(key)
    settled(page)
    table = SenseModel.load(tmp_path).concordance("bank").set_index("text").loc[list(answered)]
    assert table["sense"].iloc[[0, 2, 3]].tolist() == [0, 1, -1]
    assert (table["confidence"] == 1).tolist() == [True, False, True, True]
    doubtful = (SenseModel.load(tmp_path).confidence_ < 0.6).sum()
    expect(page.locator("#review-count")).to_contain_text(f"has {doubtful} lines")
    page.keyboard.press("Control+z")
    expect(page.locator("#question .sentence")).to_have_text(list(answered)[-1])

    before = len(edits(tmp_path))
    page.locator("#answers button").first.focus()
    for _ in range(4):  # held down
        page.keyboard.down("Enter")
    settled(page)
    assert len(edits(tmp_path)) == before + 1


def test_a_day_on_a_phone(work, folder):
    page = work(folder, phone=True)
    card(page, "bank#0").get_by_role("button", name="Split").tap()
    settled(page)
    page.tap("#tab-lines")
    page.locator(".line input").nth(40).tap()
    expect(page.locator("#line-tools select")).to_be_in_viewport()
    page.get_by_role("button", name="New sense").tap()
    settled(page)
    page.tap("#tab-review")
    page.locator("#answers button").first.tap()
    settled(page)
    assert edits(folder) == ["split", "new", "move"]
    for view in ("lines", "collocates", "timeline", "review", "entry", "history", "map"):
        open_view(page, view)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert_shows_folder(page, folder)


def test_an_older_folder_is_read_unchanged_and_takes_corrections(work, tmp_path):
    folder = shutil.copytree(Path(__file__).parents[1] / "data/85522bd/format2", tmp_path / "senses")
    page = work(folder, "#plant")
    for view in ("timeline", "review", "entry", "history"):
        open_view(page, view)
    assert json.loads((folder / "regions.json").read_text())["format_version"] == 2
    tick(page, 1, sense=0)
    rename(page, "plant#0", "green")
    move_ticked(page, 1)
    assert edits(folder) == ["rename", "move"]
    assert_shows_folder(page, folder, "plant")


def test_the_page_says_when_the_server_has_stopped(browser, folder):
    with browser.new_context() as context:
        page = context.new_page()
        with serving(folder) as url:
            page.goto(url + "#bank")
            settled(page)
        expect(page.locator("#notice")).to_contain_text("The workbench has stopped")
        rename(page, "bank#0", "money")
        expect(page.get_by_label("New name")).to_have_value("money")
        assert edits(folder) == []
