"""`Usages` and `find`."""

import gzip
import json

import numpy as np
import pandas as pd
import pytest
from conftest import ROOT
from hypothesis import given
from hypothesis import strategies as st

from wordregions import InputError, Usages, find

COLUMNS = ["id", "word", "form", "text", "start", "end", "document", "offset"]
TEXTS = ["  The Bank closed.  A bank opened.", "Nothing here.", "", "By the\nriver bank <b>$1$</b>."]
RECORDS = [{"id": f"d{n}", "year": 1990 + n, "Text": text} for n, text in enumerate(TEXTS)]


def test_a_list_of_texts_gives_every_usage_in_order_with_its_place():
    frame = find(TEXTS, ["BANK", "river_bank"]).to_frame()
    assert list(frame) == COLUMNS and frame["id"].is_unique
    assert frame[["word", "form", "document", "offset"]].to_numpy().tolist() == [
        ["bank", "Bank", 0, 6],
        ["bank", "bank", 0, 22],
        ["river bank", "river bank", 3, 7],
        ["bank", "bank", 3, 13],
    ]
    assert frame["text"][1] == "A bank opened."


PIECES = [
    "bank",
    "Café",
    "cafe\u0301",
    "banks",
    " ",
    "  ",
    "\n",
    "\r\n",
    ". ",
    "\t",
    " <br> ",
    " () ",
    " &amp; ",
    "😀",
]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map(lambda parts: " ".join(["A", *parts])))
def test_offsets_index_the_document_as_it_was_written(document):
    frame = find([document], ["bank", "café"]).to_frame()
    assert len(frame) == sum(map(document.split().count, PIECES[:3])) and frame["offset"].is_unique
    for row in frame.itertuples():
        assert row.text[row.start : row.end] == row.form
        assert document[row.offset :].split()[0] == row.form


@pytest.mark.parametrize(
    ("name", "lines"), [("a.jsonl.gz", [1, 1, 4]), ("a.csv", [2, 2, 5]), ("a.parquet", [1, 1, 4])]
)
def test_a_files_other_columns_are_kept(tmp_path, name, lines):
    (tmp_path / "a.jsonl.gz").write_bytes(gzip.compress("\n".join(map(json.dumps, RECORDS)).encode()))
    pd.DataFrame(RECORDS).to_csv(tmp_path / "a.csv", index=False)
    pd.DataFrame(RECORDS).to_parquet(tmp_path / "a.parquet")
    frame = find(tmp_path / name, "bank").to_frame()
    assert list(frame) == [*COLUMNS, "meta_id", "year"]
    assert frame["document"].tolist() == [f"{name}:{line}" for line in lines]
    assert frame[["meta_id", "year"]].to_numpy().tolist() == [["d0", 1990], ["d0", 1990], ["d3", 1993]]


def test_metadata_of_mixed_kinds_is_kept_as_text(tmp_path):
    records = [{"text": "A bank.", "page": 1, "tags": ["a"], "more": {}}, {"text": "A bank.", "page": "c. 2"}]
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, records)))
    table = find([tmp_path], ["bank"]).table
    assert table.select(["page", "tags", "more"]).to_pylist() == [
        {"page": "1", "tags": ["a"], "more": "{}"},
        {"page": "c. 2", "tags": None, "more": None},
    ]


def test_a_frame_gives_its_index_and_its_columns_with_their_types():
    frame = pd.DataFrame(RECORDS, index=list("wxyz")).assign(day=pd.date_range("2020-01-01", periods=4))
    frame.loc["x", "Text"] = None
    found = find(frame, ["bank"]).to_frame()
    assert found["document"].tolist() == ["w", "w", "z"]
    assert found["day"].tolist() == frame["day"][["w", "w", "z"]].tolist()


def test_a_smaller_cap_keeps_some_of_a_larger_ones_usages_and_their_ids():
    texts = [f"Bank number {n % 40} closed." for n in range(60)]
    few, more, whole = (find(texts, ["bank"], max_occurrences=cap) for cap in (5, 20, None))
    assert set(few.to_frame()["document"]) < set(more.to_frame()["document"])
    assert set(few.to_frame()["id"]) < set(whole.to_frame()["id"])
    assert (len(few), len(whole), few.origin.frequencies) == (5, 60, {"bank": 60})
    assert whole.to_frame()["id"].is_unique


def test_an_absent_word_is_named(caplog):
    usages = find(TEXTS, ["zzyzx"])
    assert "zzyzx" in caplog.text and list(usages.to_frame()) == COLUMNS and repr(usages) == "0 usages: none"
    assert "<table" in usages._repr_html_()


@pytest.mark.parametrize(
    ("corpus", "options", "message"),
    [
        (TEXTS, {"words": []}, "give some words"),
        (TEXTS, {"language": "English"}, "expected a code"),
        (TEXTS, {"max_occurrences": 0}, "max_occurrences must be"),
        (["A bank.", 3], {}, "item 1 of the corpus is int"),
        ([], {}, "holds no text"),
        ([__file__], {}, "give files as pathlib.Path"),
        ([str(ROOT / "tests/*.py"), str(ROOT)], {}, "give files as pathlib.Path"),
        (TEXTS, {"words": ["run/VB"]}, "use one of the tags NOUN"),
        ("The bank closed.", {}, "no file at The bank closed"),
        (pd.DataFrame({"body": TEXTS}), {}, "needs one column 'text'"),
    ],
)
def test_bad_input_is_named(corpus, options, message):
    with pytest.raises(InputError, match=message):
        find(corpus, **{"words": ["bank"], **options})


def test_a_frame_goes_there_and_back():
    frame = pd.DataFrame({"gold": [3], "word": ["Bank"], "text": ["Two banks."], "start": [4.0], "end": [9]})
    there = Usages.from_frame(frame).to_frame()
    assert there.iloc[0, 1:].tolist() == ["bank", "banks", "Two banks.", 4, 9, 0, 4, 3]
    for each in (there, find(pd.DataFrame(RECORDS), ["bank"]).to_frame()):
        pd.testing.assert_frame_equal(Usages.from_frame(each).to_frame(), each)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"end": 99}, "row 0: no word"),
        ({"start": np.nan}, "row 0: no word"),
        ({"text": None}, "must be text"),
    ],
)
def test_a_bad_row_is_named(change, message):
    frame = pd.DataFrame([{"word": "bank", "text": "A bank.", "start": 2, "end": 6} | change])
    with pytest.raises(InputError, match=message):
        Usages.from_frame(frame)
    with pytest.raises(InputError, match="the column 'word'"):
        Usages.from_frame(frame.drop(columns="word"))


def test_rows_are_chosen_as_in_an_array_and_a_notebook_shows_text_as_text():
    usages = find(TEXTS, ["bank"])
    for rows in (slice(1, None), [1, -1], np.array([False, True, True])):
        assert usages[rows].occurrences() == usages.occurrences()[1:]
    page = usages._repr_html_()
    assert "3 usages: bank (3)" in page and "&lt;b&gt;$1$" in page and "<b>" not in page


def test_a_series_or_a_dict_names_its_documents():
    for corpus in ({"a": "A bank.", "bank": "No."}, pd.Series(["A bank.", "No."], ["a", "b"])):
        assert find(corpus, ["bank"]).to_frame()["document"].tolist() == ["a"]


def test_the_usages_of_a_document_share_its_long_metadata(tmp_path):
    (tmp_path / "a.jsonl").write_text(json.dumps({"text": "A bank. " * 200, "html": "x" * 50_000}))
    usages = find(tmp_path, ["bank"])
    assert (
        len(usages) == 200
        and usages.table.nbytes < 100_000
        and usages.to_frame()["html"][199] == "x" * 50_000
    )
