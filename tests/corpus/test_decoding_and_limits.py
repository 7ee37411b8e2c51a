"""Each file in its own encoding, workbooks, and input past the limits."""

import gzip
import json
from datetime import datetime

import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from wordregions import InputError, find
from wordregions.corpus import limits
from wordregions.corpus.search.word_lists import read_entries


def texts(corpus, word="café", **options):
    return find(corpus, word, **options).table["text"].to_pylist()


def test_an_encoding_serves_only_the_files_that_do_not_tell_their_own(tmp_path):
    page = '<html><meta charset="{}"><p>A café’s.</p>'
    for encoding in ("cp1252", "utf-8", "utf-8-sig", "utf-16", "utf-32"):
        (tmp_path / f"{encoding}.txt").write_text("Plain.\n" * 20_000 + "A café’s.\n", encoding)
    (tmp_path / "be.csv.gz").write_bytes(gzip.compress("\ufeffid;text\n1;A café’s.\n".encode("utf-16-be")))
    (tmp_path / "mac.html").write_text(page.format("macintosh"), "mac_roman")
    (tmp_path / "latin.html").write_text(page.format("ISO-8859-1"), "cp1252")
    assert texts(tmp_path, encoding="cp1252") == ["A café’s."] * 8
    with pytest.raises(InputError, match=r"cp1252\.txt is not UTF-8"):
        texts(tmp_path)


@pytest.mark.parametrize(
    ("encoding", "options"), [("utf-8", {}), ("utf-16", {}), ("cp1251", {"metadata_encoding": "cp1251"})]
)
def test_a_metadata_table_has_its_own_encoding(tmp_path, encoding, options):
    (tmp_path / "a.txt").write_text("A café.", "cp1252")
    (tmp_path / "meta.csv").write_text("file,author\na,Анна\n", encoding)
    found = find(tmp_path, "café", encoding="cp1252", metadata=tmp_path / "meta.csv", **options)
    assert found.table["author"].to_pylist() == ["Анна"]


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_a_workbook_gives_what_its_csv_gives(tmp_path):
    rows = [
        ["My corpus"],
        [],
        ["Date", "Text", "n"],
        [datetime(1990, 3, 4), "A café,\nshut.", 7.0],
        [],
        [None, "No café."],
    ]
    (tmp_path / "a.csv").write_text('Date,Text,n\n1990-03-04,"A café,\nshut.",7\n,No café.,\n')
    found, clean = (
        find(path, "café").to_frame() for path in (workbook(tmp_path / "a.xlsx", a=rows), tmp_path / "a.csv")
    )
    assert found.pop("document").tolist() == ["a.xlsx:4", "a.xlsx:6"] and found["year"][0] == 1990
    pd.testing.assert_frame_equal(found, clean.drop(columns="document"))


def test_every_sheet_with_text_is_read(tmp_path, caplog):
    path = workbook(
        tmp_path / "a.xlsx", notes=[["Read me"]], a=[["text"], ["A café."]], b=[["text"], ["B café."]]
    )
    found = find(path, "café").to_frame()
    assert (
        found["sheet"].tolist() == ["a", "b"]
        and found["document"].is_unique
        and "a.xlsx: notes" in caplog.text
    )


def test_metadata_and_words_from_workbooks(tmp_path, caplog):
    (tmp_path / "a.txt").write_text("A café.")
    table = workbook(tmp_path / "meta.xlsx", a=[["Files"], ["File", "year"], ["a.txt", 1901]], b=[["other"]])
    words = workbook(tmp_path / "words.xlsx", a=[["Word", "count"], ["café", 3], ["soft drink", 1]])
    assert read_entries(words) == ["café", "soft drink"]
    assert find(tmp_path / "a.txt", words, metadata=table).table["year"].to_pylist() == [1901]
    assert "only the first sheet is read, and not b" in caplog.text


LONG = "café " * 60_000


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", LONG),
        ("a.csv", 'id,text\n1,"' + LONG.replace(" ", "\n") + '"\n'),
        ("a.json", json.dumps([{"text": LONG * 10}])),
        ("a.xml", f"<a><p>{LONG}</p></a>"),
        ("a.html", f"<p>{LONG}</p>"),
        ("a.xml", f"<mediawiki><siteinfo/><page><title>{LONG}</title></page></mediawiki>"),
        ("wiki_00", '<doc id="1" url="u" title="A">\n' + "A café is here.\n" * 20_000),
        ("a.srt", "1\n00:00:01,000 --> 00:00:02,000\n" + "café\n" * 60_000),
    ],
    ids=lambda value: value[:8],
)
def test_long_text_is_refused(tmp_path, monkeypatch, name, content):
    monkeypatch.setattr(limits, "LONGEST_TEXT", 100_000)
    (tmp_path / f"{name}.gz").write_bytes(gzip.compress(content.encode()))
    with pytest.raises(InputError, match=f"{name}.*longer than the limit of 100,000"):
        texts(tmp_path)


@pytest.mark.parametrize("name", ["a.json", "a.xml"])
def test_a_long_line_of_short_records_is_read(tmp_path, monkeypatch, name):
    monkeypatch.setattr(limits, "LONGEST_TEXT", 100_000)
    content = (
        json.dumps(["A café." + " " * 1000] * 2000)
        if name == "a.json"
        else f"<a>{'<p>A café.</p>    ' * 20_000}</a>"
    )
    (tmp_path / name).write_text(content)
    assert len(texts(tmp_path)) in (2000, 20_000)


def nested(depth):
    return '{"text": "A café.", "deep": ' + "[" * depth + "1" + "]" * depth + "}"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        *(("a.jsonl", nested(depth)) for depth in (201, 2000)),
        ("a.json", f"[{nested(100_000)}]"),
        ("a.xml", "<a>" * 2000 + "café" + "</a>" * 2000),
        ("a.vrt", "<div>\n" * 2000 + "café\n" + "</div>\n" * 2000),
    ],
    ids=lambda value: value[:8],
)
def test_deep_nesting_is_refused(tmp_path, name, content):
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=f"{name}.*limit of 200 levels"):
        texts(tmp_path)


def test_nesting_within_the_limit_becomes_text_that_parquet_holds(tmp_path):
    (tmp_path / "a.jsonl").write_text(nested(150))
    find(tmp_path / "a.jsonl", "café").to_frame().to_parquet(tmp_path / "b")
    assert pd.read_parquet(tmp_path / "b")["deep"][0] == "[" * 150 + "1" + "]" * 150


def wide(columns):
    return pd.DataFrame([["A café.", *range(columns)]], columns=["text", *(f"c{n}" for n in range(columns))])


def test_many_columns_are_read_and_too_many_are_refused(tmp_path):
    wide(5000).to_csv(tmp_path / "a.csv", index=False)
    assert find(tmp_path / "a.csv", "café").table["c4999"].to_pylist() == [4999]
    too_wide = wide(50_000)
    too_wide.to_csv(tmp_path / "b.csv", index=False)
    too_wide.to_json(tmp_path / "b.jsonl", orient="records", lines=True)
    (tmp_path / "c.jsonl").write_text("".join(f'{{"text": "A", "c{n}": 1}}\n' for n in range(20_000)))
    for corpus in (too_wide, *map(tmp_path.joinpath, ["b.csv", "b.jsonl", "c.jsonl"])):
        with pytest.raises(InputError, match="limit of 16,384 columns"):
            texts(corpus)


def test_text_that_only_mentions_a_charset_is_utf8(tmp_path):
    (tmp_path / "a.txt").write_text('<b>A</b> café.\nWrite <meta charset="iso-8859-1"> there.\n', "utf-8")
    assert len(texts(tmp_path)) == 1


def test_shift_jis_is_read_as_cp932(tmp_path):
    (tmp_path / "a.txt").write_text("①髙い銀行。", "cp932")
    assert texts(tmp_path, "銀行", language="ja", encoding="shift_jis") == ["①髙い銀行。"]
    with pytest.raises(InputError, match="cp932"):
        texts(tmp_path)


def test_merged_cells_and_hidden_sheets(tmp_path, caplog):
    rows = [["text", "n", "year"], ["A café.", 1, 1995], ["B café.", 2], [None, 3], ["C café.", 4]]
    book = openpyxl.load_workbook(path := workbook(tmp_path / "a.xlsx", a=rows, old=[["text"], ["D café."]]))
    book["a"].merge_cells("C2:C4")
    book["a"].merge_cells("A3:A4")
    book["old"].sheet_state = "hidden"
    book.save(path)
    assert find(path, "café").table["year"].to_pylist() == [1995, 1995, None]
    assert "hidden sheets: 1 (a.xlsx: old)" in caplog.text


def test_an_endless_sentence_in_a_vertical_file_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "LONGEST_SENTENCE", 10_000)
    (tmp_path / "a.vrt").write_text("<s>\n" + "café\n" * 10_001 + "</s>\n")
    with pytest.raises(InputError, match=r"a\.vrt.*limit of 10,000 words"):
        texts(tmp_path)


@pytest.mark.parametrize("store_schema", [True, False])
def test_parquet_that_repeats_a_long_text_is_refused(tmp_path, store_schema):
    column = pa.DictionaryArray.from_arrays([0] * 256, ["mill " * 1_000_000])
    pq.write_table(pa.table({"text": column}), tmp_path / "a.parquet", store_schema=store_schema)
    with pytest.raises(InputError, match=r"a\.parquet.*limit of 20 times"):
        texts(tmp_path)
