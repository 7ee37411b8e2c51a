"""The explorer in Chromium: words, cards, and every kind of folder."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from explorer_steps import card, dots, enter, frame_of, lines
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect
from sklearn.cluster import DBSCAN
from small_corpus import BANKS, HOSTILE, TINY

import wordregions
from wordregions import SenseModel, Usages
from wordregions.encoders import Occurrence
from wordregions.induction.sketch import make_sketch
from wordregions.views.explorer import REACH

pytest_plugins = ["explorer_fixtures"]

DATA = Path(__file__).parents[1] / "data"
VIEWS = ["map", "lines", "collocates", "timeline"]


def test_a_build_gives_a_page_whose_corpus_text_stays_text(visit, built, tmp_path):
    page = visit(path=wordregions.explore(built[0] / "senses", tmp_path / "a.html"))
    enter(page, "#search", "cafe")
    seen = set()
    for dot in dots(page):
        page.mouse.move(dot["x"], dot["y"])
        seen.add(page.locator("#reader .sentence").text_content())
        assert page.locator("#reader mark").text_content().lower() == "café"
    page.click("#tab-lines")
    assert seen == set(lines(page)) == set(HOSTILE)
    assert page.evaluate("window.hacked") is None and not page.locator("img").count()
    enter(page, "#search", "free_love#0")
    expect(page.locator(".chip")).to_have_text("free love")


def test_a_page_of_a_word_that_the_corpus_lacks(visit, tmp_path):
    SenseModel(TINY).fit(wordregions.find(BANKS, ["bank"]), absent=["refrigerator"]).save(tmp_path)
    page = visit(path=wordregions.explore(tmp_path, tmp_path / "a.html", ["Refrigerator"]))
    expect(page.locator("#count")).to_have_text("1 word")
    expect(page.locator("h2")).to_contain_text("not in the corpus")
    expect(page.locator("#plot .region")).to_be_in_viewport()
    for view in VIEWS:
        page.click(f"#tab-{view}")
        expect(page.locator(f"#view-{view}")).to_be_visible()


def test_a_searched_word_shows_its_dots_regions_and_senses(visit, dated):
    page, regions = visit(), wordregions.load(dated)
    enter(page, "#search", "SEAL")
    senses = regions["seal"]
    expect(page.locator("#plot .point")).to_have_count(24)
    expect(page.locator("#plot .region")).to_have_count(len(senses))
    for sense, near in zip(senses, regions.neighbours("seal"), strict=True):
        for part in (
            sense.name,
            f"{sense.size} of 24 lines",
            sense.examples[0].text,
            f"{near[0].word}#{near[0].id}",
        ):
            expect(card(page, f"seal#{sense.id}")).to_contain_text(part)
    page.fill("#search", "sprnig")
    expect(page.locator("#words .open")).to_contain_text(["spring"])


def test_a_sample_is_called_a_sample(visit, dated):
    page = visit("#bank")
    expect(page.locator("h2")).to_contain_text("1,163 times in the corpus")
    sizes = [f"{sense.size} of 100 sampled ({sense.size}%)" for sense in wordregions.load(dated)["bank"]]
    expect(page.locator(".sense .size")).to_have_text(sizes)


def test_only_the_word_asked_for_is_shown(visit):
    page = visit("#Seal")
    expect(page.locator(".chip")).to_have_text(["seal"])
    for box in ("#overlay", "#search"):
        enter(page, box, "ant")
        expect(page.locator("#notice")).to_contain_text("no word “ant”. It holds 8 words: plant, ")
        expect(page.locator(".chip")).to_have_text(["seal"])
    for unknown in ("zebra", "100%"):
        page = visit(f"#{unknown}")
        expect(page.locator("#notice")).to_contain_text(f"no word “{unknown}”. It holds 8 words: bank, ")
        expect(page.locator(".chip, .sense, .point")).to_have_count(0)
        page.click("#tab-lines")
        page.reload()
        page.click("#tab-timeline")
        expect(page.locator("#notice")).to_contain_text(f"no word “{unknown}”")
    enter(page, "#overlay", "Crane")
    expect(page.locator(".chip")).to_have_text(["crane"])


@pytest.mark.parametrize("phone", [False, True])
def test_the_card_that_was_asked_for_is_in_view(visit, dated, phone):
    page, regions = visit("#bank", phone=phone), wordregions.load(dated)
    nearest = regions.neighbours("bank")[-1][0]
    page.locator(".sense").last.locator(".near button").first.click()
    expect(card(page, f"{nearest.word}#{nearest.id}").locator("h3")).to_be_in_viewport(ratio=1)
    page.locator(".sense").last.scroll_into_view_if_needed()
    page.click("#search")
    page.locator("#words .open", has_text="pitch").click()
    expect(card(page, "pitch#0").locator("h3")).to_be_in_viewport(ratio=1)


def test_the_address_keeps_the_words_and_the_view(visit):
    page = visit("#bank")
    enter(page, "#overlay", "seal")
    page.click("#tab-lines")
    page.reload()
    expect(page.locator(".chip")).to_contain_text(["bank", "seal"])
    expect(page.locator(".kwic mark")).to_have_text(["seal"] * 24)
    page.get_by_label("Remove seal").click()
    expect(page.locator(".kwic mark")).to_have_text(["bank"] * 100)
    page.go_back()
    expect(page.locator(".chip")).to_have_count(2)


@pytest.mark.parametrize("view", VIEWS)
def test_a_view_fits_a_phone(visit, view):
    page = visit(f"#bank,seal?view={view}", phone=True)
    expect(page.locator(f"#view-{view}")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_page_shows_the_ids_that_a_rebuild_has_left(visit, dated, tmp_path):
    usages = SenseModel.load(dated).usages_
    usages, model = usages[usages.rows["seal"][:12]], SenseModel(TINY)
    model.fit(usages, labels=[0] * 5 + [1] * 4 + [2] * 3).fit(usages, labels=[0] * 9 + [1] * 3).save(tmp_path)
    page = visit("#seal#2", wordregions.explore(tmp_path, tmp_path / "a.html"))
    expect(page.locator(".sense h3")).to_contain_text(["#0 ", "#2 "])
    expect(page.locator('g[data-sense="seal#2"] .point')).to_have_count(3)


@pytest.mark.parametrize("name", ["85522bd/format1", "85522bd/format2", "regions-v1", "regions-v2"])
def test_an_older_folder_gets_a_page(visit, name, tmp_path):
    model = SenseModel.load(DATA / name)
    word = max(model.regions_, key=lambda word: model.regions_[word][0].frequency)
    page = visit(f"#{word}", wordregions.explore(DATA / name, tmp_path / "a.html"))
    expect(page.locator(".sense .size")).to_contain_text(
        [f"{each.size} of " for each in model.regions_[word]]
    )
    expect(page.locator("#key")).to_contain_text("no map" if name.endswith("1") else "Each dot")
    for view in VIEWS:
        page.click(f"#tab-{view}")
    assert lines(page) == frame_of(model, word)["text"].tolist()
    expect(page.locator("#timeline")).to_contain_text("no metadata")


def test_the_papers_method_gets_a_page_with_its_noise(visit, tmp_path):
    model = SenseModel(TINY, clusterer=DBSCAN(), space="raw")
    model.fit(wordregions.find(BANKS, ["bank"]), labels=[0] * 7 + [-1] * 2 + [1] * 5).save(tmp_path)
    page = visit("#bank", wordregions.explore(tmp_path, tmp_path / "a.html"))
    assert [dot["sense"] for dot in dots(page)].count("bank#-1") == 2
    page.click("#tab-lines")
    page.select_option("#line-sense", label="no sense")
    assert lines(page) == BANKS[7:9]


def test_words_with_tags_and_alternatives_are_found_by_their_spellings(visit, tmp_path):
    words = ["run/VERB", "run/NOUN", "jahr|jahre", "a,b?"]
    frame = pd.DataFrame({"word": words, "text": "some run here", "start": 5, "end": 8})
    SenseModel(TINY).fit(Usages.from_frame(frame)).save(tmp_path)
    page = visit("#Jahre,run/verb", wordregions.explore(tmp_path, tmp_path / "a.html"))
    enter(page, "#overlay", "a,b?")
    page.reload()
    expect(page.locator(".chip bdi")).to_have_text(["jahr|jahre", "run/VERB", "a,b?"])
    enter(page, "#overlay", "run")
    expect(page.locator("#notice")).to_contain_text("run/NOUN, run/VERB")


def test_an_inflected_form_finds_its_headword(visit, tmp_path):
    texts = ["The banks closed.", "A bank holds securities.", "Security matters."]
    SenseModel(TINY).fit(wordregions.find(texts, ["bank", "security"], lemmas=True)).save(tmp_path)
    page = visit("#banks", wordregions.explore(tmp_path, tmp_path / "a.html"))
    expect(page.locator(".chip")).to_have_text("bank")
    page.fill("#search", "Securities")
    expect(page.locator("#count")).to_have_text("1 word")
    page.press("#search", "Enter")
    expect(page.locator(".chip")).to_have_text("security")


def test_the_offline_page_corrects_nothing(visit, dated_page):
    page = visit("#bank?view=lines")
    expect(page.locator(".sense button")).to_have_text(["Lines"] * 3)
    expect(page.locator("input[type=checkbox]")).to_have_count(0)
    assert "fetch(" not in dated_page.read_text() and "localStorage" not in dated_page.read_text()


def test_the_corrections_of_an_older_page_still_apply(dated):
    """The page showed these senses after a split, a name, a merge and a move."""
    shown = "00010001103110111010330310131033011133101101003330"
    shown += "01001111000100100130300101101133013003111031300010"
    model = SenseModel.load(dated).apply(DATA / "explorer-corrections.jsonl")
    assert "".join(map(str, frame_of(model, "bank")["sense"])) == shown
    assert model.regions_["bank#1"][0].name == "rarest"


@given(st.integers(0, 3 * REACH), st.integers(0, 3 * REACH))
def test_an_excerpt_keeps_its_word(before, after):
    parts = Occurrence("a" * before + "word" + "b" * after, before, before + 4).parts(REACH)
    assert parts[1] == "word" and len("".join(parts)) <= 2 * REACH + 6


def test_a_sketch_of_wide_vectors_keeps_their_distances():
    rng = np.random.default_rng(0)
    points = (rng.normal(size=(30, 4)) @ rng.normal(size=(4, 1536)) + rng.normal(size=1536)).astype(
        np.float32
    )
    basis, coordinates = make_sketch(points, points[0])
    placed = basis[0] + coordinates @ basis[1:]
    assert np.linalg.norm(placed - placed[0], axis=1) == pytest.approx(
        np.linalg.norm(points - points[0], axis=1), rel=0.15
    )
