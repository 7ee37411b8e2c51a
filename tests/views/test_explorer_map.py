"""The explorer's map."""

from itertools import combinations
from math import dist

import numpy as np
import pytest
from explorer_steps import dots, frame_of, page_of
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect
from scipy.spatial import procrustes
from sklearn.decomposition import PCA

from wordregions import SenseModel
from wordregions.views.explorer.records import DOTS, FEWEST_DOTS, drawn_rows

pytest_plugins = ["explorer_fixtures"]

EIGHT = "#bank,plant,seal,spring,crane,bat,match,pitch"
LABELS = """all => all.map((label) => {
  const [line, text] = label.children, { left, top } = label.ownerSVGElement.getBoundingClientRect();
  const end = (n) => [left + line[`x${n}`].baseVal.value, top + line[`y${n}`].baseVal.value];
  const box = text.getBoundingClientRect();
  return { sense: label.dataset.sense, text: text.textContent, box, from: end(1), to: end(2) };
})"""
LOOKS = """all => Object.fromEntries(all.map((dot) =>
  [dot.parentNode.dataset.sense, [getComputedStyle(dot).fill, dot.getAttribute("d")]]))"""


@pytest.fixture(scope="module")
def model(dated):
    return SenseModel.load(dated)


def being_read(page):
    return page.locator("#reader .sentence").text_content()


@pytest.mark.parametrize("words", [["bank"], ["bank", "seal", "crane"]])
def test_the_dots_lie_as_in_scikit_learns_pca(visit, model, words):
    drawn = dots(visit("#" + ",".join(words)))
    rows = np.array([model.usages_.rows[dot["sense"].split("#")[0]][dot["row"]] for dot in drawn])
    assert len(set(rows)) == sum(len(model.usages_.rows[word]) for word in words)
    expected = PCA(2, svd_solver="full").fit_transform(model.transform(model.usages_[rows]))
    assert procrustes(expected, [(dot["x"], dot["y"]) for dot in drawn])[2] < 0.01


def test_pointing_at_a_dots_centre_reads_that_dot(visit, model):
    page, texts = visit("#bank"), frame_of(model, "bank")["text"]
    for dot in dots(page):
        page.mouse.move(dot["x"], dot["y"])
        assert being_read(page) == texts[dot["row"]]


def test_zooming_parts_the_dots_around_the_pointer(visit, model):
    page = visit("#bank")
    before = [(dot["x"], dot["y"]) for dot in dots(page)]
    page.mouse.move(*before[0])
    page.mouse.wheel(0, -100)
    expect(page.locator("#plot")).to_have_class("zoomed")
    after = dots(page)
    assert dist((after[0]["x"], after[0]["y"]), before[0]) < 1
    assert dist(*[(dot["x"], dot["y"]) for dot in after[:2]]) == pytest.approx(1.25 * dist(*before[:2]), 1e-3)
    page.mouse.down()
    page.mouse.move(before[0][0] + 40, before[0][1])
    page.mouse.up()
    assert dots(page)[0]["x"] == pytest.approx(after[0]["x"] + 40, abs=0.1)
    page.click("#zoom-fit")
    assert [(dot["x"], dot["y"]) for dot in dots(page)] == before


def test_tab_reaches_the_map_and_the_arrow_keys_every_dot(visit, model):
    page, seen = visit("#seal"), []
    for _ in range(5):  # from the search box: the words, the chip, the overlay box, the tabs
        page.keyboard.press("Tab")
    expect(page.locator("#plot")).to_be_focused()
    for key in "+++":
        page.keyboard.press(key)
    for _ in range(24):
        page.keyboard.press("ArrowRight")
        seen.append(being_read(page))
        cursor, frame = page.locator("#cursor").bounding_box(), page.locator("#plot").bounding_box()
        assert (
            -10 < cursor["x"] - frame["x"] < frame["width"]
            and -10 < cursor["y"] - frame["y"] < frame["height"]
        )
    assert sorted(seen) == sorted(frame_of(model, "seal")["text"])
    page.keyboard.press("Escape")
    expect(page.locator("#reader")).to_be_empty()


def test_the_focus_stays_after_each_choice(visit):
    page, focused = visit("#bank"), ":focus"
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(focused)).to_contain_text("bat")
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".chip bdi")).to_have_text(["bat", "crane"])
    expect(page.locator(focused)).to_have_accessible_name("Overlay crane")
    for control in ('[aria-label="Remove bat"]', ".near button", "#tab-collocates", "#collocates button"):
        page.locator(control).first.press("Enter")
        expect(page.locator(focused)).to_be_in_viewport()


def test_eight_words_have_names_that_are_tied_to_their_dots(visit, model):
    page = visit(EIGHT)
    labels, drawn = page.eval_on_selector_all("#plot .label", LABELS), dots(page)
    assert {label["sense"].split("#")[0] for label in labels} == set(model.regions_)
    for label in labels:
        [sense], box, (x, y) = model.regions_[label["sense"]], label["box"], label["to"]
        assert sense.name.split(",")[0].split(":")[0] in label["text"] and sense.word in label["text"]
        own = [(dot["x"], dot["y"]) for dot in drawn if dot["sense"] == label["sense"]]
        assert min(dist(dot, label["from"]) for dot in own) < 0.1 and dist(label["from"], label["to"]) < 130
        assert box["left"] - 5 < x < box["right"] + 5 and box["top"] - 5 < y < box["bottom"] + 5
    for one, two in combinations([label["box"] for label in labels], 2):
        is_beside = one["right"] <= two["left"] or two["right"] <= one["left"]
        assert is_beside or abs(one["top"] - two["top"]) > 16


def test_colours_and_shapes_stay_when_words_are_removed(visit):
    page = visit(EIGHT)
    before = page.eval_on_selector_all("#plot .point", LOOKS)
    assert len(set(map(tuple, before.values()))) == len(before)
    for word in EIGHT[1:].split(",")[:-1]:
        page.get_by_label(f"Remove {word}").click()
        after = page.eval_on_selector_all("#plot .point", LOOKS)
        assert f"{word}#0" not in after and after and after == {key: before[key] for key in after}


def swipe_up(page, x, y):
    touch = page.context.new_cdp_session(page)
    for kind, rise in [("touchStart", 0), *(("touchMove", each) for each in range(10, 130, 10))]:
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y - rise}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@pytest.mark.parametrize("screen", [{"width": 360, "height": 700}, {"width": 700, "height": 360}])
def test_on_a_phone_a_tapped_line_stays_while_the_page_is_swiped_from_it(visit, screen):
    page = visit("#bank", phone=True)
    page.set_viewport_size(screen)
    page.locator("#plot").scroll_into_view_if_needed()
    dot = dots(page)[0]
    page.touchscreen.tap(dot["x"], dot["y"])
    text = being_read(page)
    page.locator("#reader mark").scroll_into_view_if_needed()
    before, box = page.evaluate("scrollY"), page.locator("#reader mark").bounding_box()
    swipe_up(page, box["x"], box["y"])
    assert page.evaluate("scrollY") > before + 50 and being_read(page) == text


@pytest.mark.parametrize("phone", [False, True])
def test_all_of_a_long_held_line_and_its_source_can_be_read(visit, tmp_path, phone):
    texts = [f"{'long words ' * 35}bank {number} {'and more ' * 42}" for number in range(5)]
    page = visit("#bank", page_of(texts, "bank", tmp_path, title="A Very Long Title " * 12), phone)
    page.press("#plot", "ArrowRight")
    assert being_read(page) in texts
    assert page.eval_on_selector("#caption", "box => box.scrollHeight <= box.clientHeight")
    page.locator("#reader .source").scroll_into_view_if_needed()
    expect(page.locator("#reader .source")).to_be_in_viewport(ratio=0.99)


@given(st.lists(st.integers(1, 3000), min_size=1, max_size=6))
def test_a_sample_of_dots_loses_no_sense(sizes):
    labels = np.repeat(np.arange(len(sizes)), sizes)
    counts = np.bincount(labels[drawn_rows(labels)])
    assert (counts >= np.minimum(sizes, FEWEST_DOTS)).all()
    assert min(sum(sizes), DOTS - len(sizes)) <= counts.sum() <= DOTS + FEWEST_DOTS * len(sizes)
