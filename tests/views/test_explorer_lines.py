"""The explorer's lines, collocates and timeline, against the library's."""

import re
from itertools import pairwise

import pandas as pd
import pytest
from explorer_steps import card, collocates, downloaded_lines, frame_of, lines, page_of, timeline
from playwright.sync_api import expect

import wordregions
from wordregions import SenseModel
from wordregions.cli import main
from wordregions.views.tables import csv_cell

pytest_plugins = ["explorer_fixtures"]


@pytest.fixture(scope="module")
def banks(dated):
    return frame_of(SenseModel.load(dated), "bank")


@pytest.fixture(scope="module")
def balanced(save_dated):
    return save_dated(["bank"], max_occurrences=230, balance="year")


def test_a_senses_lines_are_searched_and_filtered(visit, banks):
    page = visit("#bank")
    card(page, "bank#1").get_by_text("Lines").click()
    chosen = banks[banks["sense"] == 1]
    assert lines(page) == chosen["text"].tolist()
    page.select_option("#line-field", label="genre")
    page.fill("#line-value", "NEW")  # and not news
    page.fill("#line-search", "Öt")
    chosen = chosen[(chosen["genre"] == "new") & chosen["text"].str.contains("ot")]
    assert lines(page) == chosen["text"].tolist() != []
    page.locator(".line .source").first.click()
    first = chosen.iloc[0]
    expect(page.locator(".facts")).to_contain_text(f"year {first.year} genre new document {first.document} ")


def test_lines_are_sorted(visit, banks, dated):
    page = visit("#bank?view=lines")
    words = {row.text: re.findall(r"\w+", row.text) for row in banks.itertuples()}
    keys = {
        "left context": lambda row: (words[row.text][7::-1][:6], int(words[row.text][1])),
        "right context": lambda row: words[row.text][9:],
        "year": lambda row: row.year,
    }
    for order, key in keys.items():
        page.select_option("#line-sort", label=order)
        assert lines(page) == [row.text for row in sorted(banks.itertuples(), key=key)]
    page.select_option("#line-sort", label="most typical")
    assert (
        lines(page)[:10]
        == SenseModel.load(dated).concordance("bank", sort="typicality")["text"][:10].tolist()
    )
    page.select_option("#line-sort", label="least confident")
    confidence = [float(row["confidence"]) for row in downloaded_lines(page)]
    assert confidence == sorted(confidence) and len(set(confidence)) > 1


def test_pages_and_the_download_hold_every_line(visit, balanced, tmp_path):
    page = visit("#bank?view=lines", wordregions.explore(balanced, tmp_path / "a.html"))
    expected, seen = frame_of(SenseModel.load(balanced), "bank"), lines(page)
    while page.is_enabled("#next"):
        page.press("#next", "Enter")
        seen += lines(page)
    assert seen == expected["text"].tolist() and len(seen) == 230
    expect(page.locator("#previous")).to_be_focused()
    table, columns = pd.DataFrame(downloaded_lines(page)), ["id", "sense", "year", "genre", "document"]
    assert (table["left"] + table["form"] + table["right"]).tolist() == seen
    assert table[columns].to_dict("list") == expected[columns].astype(str).to_dict("list")


def test_odd_characters_stay_text_in_the_page_and_in_the_download(visit, tmp_path):
    texts = [
        '=1+1 "a",\nb bank -x',
        "@a \u202eknab\0 bank\x1b[31m \u2067open",
        "<b>😀</b> bank &amp; <!--<script>",
    ]
    sources = ["=A1", "\u202e<i>x</i>", None]
    page = visit("#bank?view=lines", page_of(texts, "bank", tmp_path, left=sources, height=[-1.5, 2, 3]))
    assert lines(page) == ['=1+1 "a", b bank -x', "@a knab  bank [31m open", texts[2]]
    assert not re.search("[\0\x1b\u202e\u2067]", page.inner_text("body")) and not page.locator("b, i").count()
    assert len({round(mark.bounding_box()["x"]) for mark in page.locator(".kwic mark").all()}) == 1
    for row, text, source in zip(downloaded_lines(page), texts, sources, strict=True):
        left, right = text.split("bank")
        assert [row["left"], row["right"], row["meta_left"]] == list(
            map(csv_cell, [left, right, source or ""])
        )
    assert downloaded_lines(page)[0]["height"] == "-1.5"


@pytest.mark.parametrize("phone", [False, True])
def test_hebrew_reads_from_right_to_left(visit, tmp_path, phone):
    texts = ["IBM פתחה חשבון בנק חדש.", "ליד בנק ישראל"]
    page = visit("#בנק?view=lines", page_of(texts, "בנק", tmp_path), phone)
    for line in page.locator(".kwic").all():
        before, word, after = (
            line.locator(part).bounding_box()["x"] for part in (".before > *", "mark", ".after")
        )
        assert before > word > after


def test_collocates_are_the_librarys_and_open_their_lines(visit, dated, banks):
    page, expected = visit("#bank"), SenseModel.load(dated).collocates("bank")
    shown = collocates(page)
    assert [row[:3] for row in shown] == [tuple(row) for row in expected.iloc[:, :3].to_numpy()]
    assert [row[3] for row in shown] == pytest.approx(expected["score"].tolist(), abs=0.051)
    page.locator("#collocates button").last.click()
    assert lines(page) == banks[banks["id"].isin(expected["usages"].iloc[-1])]["text"].tolist()
    expect(page.locator(".kwic b").first).to_have_text(shown[-1][1])
    page.go_back()
    expect(page.locator("#collocates")).to_be_visible()


@pytest.mark.parametrize("sample", ["dated", "balanced"])
def test_the_timeline_is_the_librarys(visit, request, sample, tmp_path):
    folder = request.getfixturevalue(sample)
    page = visit("#bank?view=timeline", wordregions.explore(folder, tmp_path / "a.html"))
    groupings = {
        "year, in steps of 10": ("year", 10),
        "year, in steps of 20": ("year", 20),
        "genre": ("genre",),
    }
    for title, grouping in groupings.items():
        expected = SenseModel.load(folder).timeline("bank", *grouping)
        page.select_option("#timeline-field", label=title)
        page.select_option("#timeline-measure", "rate")
        rates = [float(cell.replace(",", "")) for cells in timeline(page).values() for cell in cells[1:]]
        assert rates == pytest.approx(expected["per_million"].tolist(), abs=0.51)
        page.select_option("#timeline-measure", "share")
        shown, by_period = timeline(page), expected.groupby("period", sort=False)
        assert list(shown) == expected["period"].unique().tolist()
        for period, rows in by_period:
            count, *cells = shown[period]
            assert count == "thin " * bool(rows["thin"].all()) + str(rows["count"].sum())
            figures = [int(number) for cell in cells for number in re.findall(r"\d+", cell)]
            assert figures == pytest.approx(100 * rows[["share", "low", "high"]].to_numpy().ravel(), abs=0.51)
        assert page.locator(".column.thin:has(.piece)").count() == by_period["thin"].all().sum()


def test_a_period_opens_its_lines(visit, banks):
    page, sixties = visit("#bank?view=timeline"), banks[banks["year"] // 10 == 196]
    page.get_by_role("button", name="1960–1969").press("Enter")
    assert lines(page) == sixties["text"].tolist()
    page.go_back()
    page.locator(".column", has_text="1960–1969").locator(".piece").first.click()
    assert lines(page) == sixties[sixties["sense"] == 0]["text"].tolist()
    page.get_by_label("Remove this filter").click()
    assert len(lines(page)) == (banks["sense"] == 0).sum()


def test_the_address_keeps_filters_sort_and_grouping(visit):
    page = visit("#bank?view=timeline")
    page.select_option("#timeline-field", label="year, in steps of 20")
    page.get_by_role("button", name="1960–1979").click()
    page.select_option("#line-sort", label="year")
    page.locator("#line-search").press_sequentially("loans")
    period = lines(page)
    page.reload()
    assert lines(page) == period != []
    collocates(page)
    page.locator("#collocates button").last.click()
    near = lines(page)
    page.reload()
    assert lines(page) == near != period
    page.go_back()
    page.go_back()
    assert lines(page) == period
    page.go_back()
    page.go_back()
    expect(page.locator("#timeline-field")).to_have_value("year, in steps of 20")


@pytest.mark.parametrize("wanted", ["1900..1949", "..1920", " 1990 .. "])
def test_a_range_of_years_is_as_in_the_shell(visit, dated, wanted):
    page = visit("#bank?view=lines&field=year")
    page.fill("#line-value", wanted)
    expected = SenseModel.load(dated).concordance("bank", where={"year": wanted})["text"].tolist()
    assert lines(page) == expected != []


def test_a_range_of_dates_is_as_in_the_shell_or_is_called_ambiguous(visit, tmp_path):
    texts = [f"bank {number}" for number in range(3)]
    dates = {
        "date": ["25.11.1900", "3.2.1949", "1.1.1950"],
        "sent": ["03/02/1900", "01/05/1900", "01/01/1950"],
    }
    page = visit("#bank?view=lines&field=date", page_of(texts, "bank", tmp_path, **dates))
    for wanted in ("1900..1949", "1900-12..", "..1949-02-02"):
        page.fill("#line-value", wanted)
        assert (
            lines(page)
            == SenseModel.load(tmp_path).concordance("bank", where={"date": wanted})["text"].tolist()
        )
    page.select_option("#line-field", "sent")
    page.fill("#line-value", "1900-03..")
    expect(page.locator("#line-count")).to_contain_text("can be read in two ways")


def test_the_timeline_names_its_word_and_has_only_its_cards(visit):
    page = visit("#bank,seal,crane")
    page.locator(".chip", has_text="seal").get_by_role("button").first.click()
    page.click("#tab-timeline")
    expect(page.locator("#timeline h3")).to_have_text("The senses of “seal” by year")
    expect(page.locator("#senses h2")).to_contain_text(["seal"])
    expect(page.locator("#senses h2")).to_have_count(1)


def test_the_chart_is_drawn_again_for_a_narrow_window(visit):
    page = visit("#bank?view=timeline")
    page.set_viewport_size({"width": 380, "height": 700})
    expect(page.locator(".chart.tight")).to_be_visible()
    boxes = [label.bounding_box() for label in page.locator(".tick bdi").all()]
    assert len(boxes) > 5 and all(one["x"] + one["width"] <= two["x"] for one, two in pairwise(boxes))


def test_on_a_phone_a_line_names_its_sense(visit, dated, banks):
    page, names = (
        visit("#bank?view=lines", phone=True),
        SenseModel.load(dated).senses().set_index(["word", "id"]),
    )
    sense = banks["sense"][0]
    assert page.locator(".line .sense-label").first.inner_text() == f"#{sense} {names['name']['bank', sense]}"


def test_a_double_click_removes_one_word(visit):
    page = visit("#bank,seal,crane,bat")
    page.get_by_label("Remove bank").dblclick()
    expect(page.locator(".chip bdi")).to_have_text(["seal", "crane", "bat"])


def test_the_downloaded_lines_are_corrected_in_a_spreadsheet(visit, dated, banks, tmp_path):
    table, folder = pd.DataFrame(downloaded_lines(visit("#bank?view=lines"))), tmp_path / "senses"
    SenseModel.load(dated).save(folder)
    table.loc[:1, "sense"] = ["-1", "new blood bank"]
    table.to_csv(tmp_path / "lines.csv", sep=";", index=False)
    assert main(["edit", str(folder), "--apply", str(tmp_path / "lines.csv")]) == 0
    assert frame_of(SenseModel.load(folder), "bank")["sense"].tolist() == [-1, 3, *banks["sense"][2:]]
