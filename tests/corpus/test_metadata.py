"""Metadata from tables and file names, balanced samples, and the census."""

import json
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordregions import InputError, find
from wordregions.corpus.search import census
from wordregions.corpus.search.sampling import FOUND, first_of_each_word


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "texts/essays").mkdir(parents=True)
    (tmp_path / "texts/essays/1901_Ann Lee.txt").write_text("A bank opened.\n")
    (tmp_path / "texts/essays/1950_Bo_2.TXT").write_text("The bank closed.\n")
    return tmp_path / "texts"


def fields(usages):
    return usages.to_frame().iloc[:, 8:].to_dict("records")


def test_a_name_pattern_reads_the_files_name_and_its_folders(folder):
    expected = [{"year": 1901, "author": "Ann Lee"}, {"year": 1950, "author": "Bo_2"}]
    for pattern in ("{year}_{author}.txt", "{year}_{author}"):
        assert fields(find(folder, "bank", name_pattern=pattern)) == expected
    assert fields(find(folder, "bank", name_pattern="{genre}/*")) == [{"genre": "essays"}] * 2


@pytest.mark.parametrize(
    ("pattern", "message"),
    [
        ("{year}-{author}.txt", r"1901_Ann Lee\.txt: its name does not fit"),
        *[
            (pattern, "must name each field once")
            for pattern in ("year.txt", "{a}{b}", "{a}_{a}", "{a", "{}.txt")
        ],
    ],
)
def test_a_pattern_that_does_not_fit_is_named(folder, pattern, message):
    with pytest.raises(InputError, match=message):
        find(folder, "bank", name_pattern=pattern)


@pytest.mark.parametrize(
    "table",
    [
        "file,year,code\n1901_Ann Lee.txt,1901,007\n1950_Bo_2.TXT,1950,x\n",
        "\ufeffMy essays, by year;;\r\n\r\nyear;File name;code\r\n"
        "1901;1901_ann lee;007\r\n;;\r\n1950.0; 1950_Bo_2 ;x\r\n",
        "text\tyear\tcode\nessays\\1901_Ann Lee.txt\t1901\t007\n./essays/1950_Bo_2.txt\t1950\tx\n",
    ],
)
def test_a_table_gives_each_file_its_row_and_is_not_read_as_text(folder, table):
    (folder / "meta.csv").write_text(table, "utf-8", newline="")
    found = fields(find(folder, "bank", metadata=folder / "meta.csv"))
    assert found == [{"year": 1901, "code": "007"}, {"year": 1950, "code": "x"}]


def test_a_table_joins_on_a_field_and_says_which_documents_it_lacks(tmp_path, caplog):
    records = [{"id": n, "year": 1990, "text": "A bank."} for n in (1, 2)]
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, records)))
    (tmp_path / "meta.csv").write_text("ID,speaker,year\n1,Ann,1991\n")
    first, second = find(tmp_path / "a.jsonl", "bank", metadata=tmp_path / "meta.csv").table.to_pylist()
    assert (first["speaker"], first["year"], first["meta_year"], second["speaker"]) == (
        "Ann",
        1990,
        1991,
        None,
    )
    assert "has no row: 1 (a.jsonl:2)" in caplog.text


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("file,year\nother.txt,1\n", "no row belongs to any document"),
        ("file,year\na,1\na,2\n", "line 3: a second, different row"),
        ("file,year\na,1,2\n", "line 2: the row has more cells"),
        ("file,year\n,1\n", "line 2: the row has no file"),
        ('file,year\n"a,1\n', "quotation mark"),
        ("", "expected a header"),
    ],
)
def test_a_bad_table_is_named(folder, tmp_path, table, message):
    (tmp_path / "meta.csv").write_text(table)
    with pytest.raises(InputError, match=message):
        find(folder, "bank", metadata=tmp_path / "meta.csv")


YEARS = pd.DataFrame({"Year": [1900] * 200 + [1950] * 30 + [2000] * 3})
YEARS["text"] = [f"Bank number {n} closed - sadly." for n in range(len(YEARS))]


def test_a_balanced_sample_shares_the_cap_and_gives_what_is_left_to_the_others():
    small, large = (find(YEARS, "bank", max_occurrences=cap, balance="year") for cap in (9, 23))
    assert (
        Counter(large.to_frame()["Year"]) == {1900: 10, 1950: 10, 2000: 3} and large.origin.balance == "Year"
    )
    assert set(small.to_frame()["id"]) < set(large.to_frame()["id"])


def test_balancing_says_what_it_cannot_do(caplog):
    with pytest.raises(InputError, match=r"no document has the field 'decade'.*they have Year"):
        find(YEARS, "bank", balance="decade")
    find(YEARS, "bank", max_occurrences=2, balance="Year")
    assert "cannot hold every value of Year" in caplog.text


@given(
    st.lists(st.tuples(st.integers(0, 1), st.integers(0, 3)), max_size=40),
    st.integers(1, 12),
    st.integers(1, 5),
)
def test_a_balanced_sample_does_not_depend_on_the_parts(rows, cap, parts):
    found = np.zeros(len(rows), FOUND)
    found["word"], found["group"] = np.array(rows, int).reshape(-1, 2).T
    found["order"] = np.random.default_rng(0).permutation(len(rows))
    whole = first_of_each_word([found], cap)
    assert whole.tolist() == first_of_each_word(np.array_split(found, parts), cap).tolist()


def test_the_census_counts_the_whole_corpus_whatever_the_cap(monkeypatch):
    monkeypatch.setattr(census, "MOST_VALUES", 10)
    table = find(YEARS.assign(serial=range(len(YEARS))), "bank", max_occurrences=5).origin.census
    sizes = {"1900": 200, "1950": 30, "2000": 3}
    expected = {
        ("Year", year, word, n * each) for year, n in sizes.items() for word, each in (("", 5), ("bank", 1))
    }
    assert set(table.to_pandas().itertuples(index=False, name=None)) == expected


def test_what_is_skipped_is_counted(caplog):
    usages = find(["A bank closed today.", None, " ", "Bank."], "bank", min_words=2)
    assert (
        sorted(usages.origin.skipped.values()) == [1, 2]
        and "items without text: 2 (item 1, item 2)" in caplog.text
    )
