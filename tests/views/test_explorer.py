"""The explorer in Chromium, without a network."""

import shutil

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect, sync_playwright
from scipy.spatial import procrustes
from sklearn.decomposition import PCA
from small_corpus import HOSTILE, TINY

import wordregions
from wordregions.encoders import Occurrence
from wordregions.inventory.sketch import make_sketch
from wordregions.views.explorer import REACH

PLACES = "all => all.map(each => [each.cx.baseVal.value, each.cy.baseVal.value])"


@pytest.fixture(scope="module")
def browser():
    if not (path := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="module")
def regions(built):
    return wordregions.load(built[0] / "senses")


@pytest.fixture
def page(browser, built, tmp_path):
    address = wordregions.explore(built[0] / "senses", tmp_path / "senses.html").as_uri()
    page, problems = browser.new_page(offline=True), []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("console", lambda message: problems.append(message.text))
    page.on("request", lambda request: request.url.startswith(address) or problems.append(request.url))
    page.goto(address)
    yield page
    page.close()
    assert not problems


def enter(page, box, text):
    page.locator(box).press_sequentially(text)
    page.press(box, "Enter")


def test_a_searched_word_shows_its_points_regions_and_senses(page, regions):
    enter(page, "#search", "STATE")
    senses = regions["state"]
    expect(page.locator("#plot .point")).to_have_count(sum(each.size for each in senses))
    expect(page.locator("#plot .region")).to_have_count(len(senses))
    for card, sense, near in zip(
        page.locator(".sense").all(), senses, regions.neighbours("state"), strict=True
    ):
        for part in (
            sense.name,
            f"{sense.share:.0%}",
            sense.examples[0].text,
            f"{near[0].word}#{near[0].id}",
        ):
            expect(card).to_contain_text(part)
    page.fill("#search", "movemnet")
    expect(page.locator("#words .open")).to_contain_text(["movement"])


def test_corpus_text_stays_text_on_hover(page):
    enter(page, "#search", "cafe")
    seen = set()
    for point in page.locator("#plot .point").all():
        point.hover()
        seen.add(page.locator("#tip p").last.text_content())
        assert page.locator("#tip mark").text_content().lower() == "café"
    assert seen == set(HOSTILE) and page.evaluate("window.hacked") is None and not page.locator("img").count()


@pytest.mark.parametrize("words", [["state"], ["state", "children", "refrigerator"]])
def test_the_points_lie_as_in_scikit_learns_pca(page, built, words):
    enter(page, "#search", words[0])
    for word in words[1:]:
        enter(page, "#overlay", word)
    drawn = page.eval_on_selector_all("#plot .point", PLACES)
    model = wordregions.SenseModel.load(built[0] / "senses")
    by_word = (model.usages_.rows[word] for word in words)
    points = [
        model.transform(model.usages_[rows[np.argsort(model.labels_[rows], kind="stable")]])
        for rows in by_word
    ]
    assert procrustes(PCA(2, svd_solver="full").fit_transform(np.vstack(points)), drawn)[2] < 0.01


def test_overlays_come_from_neighbours_and_stay_in_the_address(page, regions):
    enter(page, "#search", "free love")
    page.locator(".near button").first.click()
    words = ["free love", regions.neighbours("free love")[0][0].word]
    page.reload()
    expect(page.locator(".chip")).to_contain_text(words)
    page.get_by_label("Remove free love").click()
    expect(page.locator(".chip")).to_have_text(words[1:])
    page.go_back()
    expect(page.locator(".chip")).to_have_count(2)


def test_a_page_shows_the_ids_that_a_rebuild_has_left_and_takes_them_back(browser, built, tmp_path):
    usages = wordregions.SenseModel.load(built[0] / "senses").usages_
    usages, model = usages[usages.rows["state"][:12]], wordregions.SenseModel(TINY)
    model.fit(usages, labels=[0] * 5 + [1] * 4 + [2] * 3).fit(usages, labels=[0] * 9 + [1] * 3).save(tmp_path)
    page = browser.new_page()
    page.goto(wordregions.explore(tmp_path, tmp_path / "a.html").as_uri())
    enter(page, "#search", "state#2")
    expect(page.locator("#count")).to_have_text("1 word")
    expect(page.locator(".sense h3")).to_contain_text(["#0 ", "#2 "])
    expect(page.locator('g[data-sense="state#2"] .point')).to_have_count(3)


def test_a_page_of_some_words(browser, built, tmp_path):
    page = browser.new_page()
    page.goto(wordregions.explore(built[0] / "senses", tmp_path / "a.html", ["Refrigerator"]).as_uri())
    expect(page.locator("#count")).to_have_text("1 word")
    assert np.isfinite(page.eval_on_selector_all("#plot .point", PLACES)).all()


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
