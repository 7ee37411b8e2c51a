"""Dates as people write them, and the year that each dated document gets."""

import json
import logging
import shutil
from datetime import date

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordregions import find
from wordregions.corpus.dates import day_orders, read_date


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        *(
            (each, "1990-03-04")
            for each in ("4.3.1990", "04. 03. 1990", "1990/3/4", "19900304", "1990年3月4日")
        ),
        *((each, "1990-03-04") for each in ("4 March 1990", "Mar. 4th, 1990", "04-MAR-1990", "4. März 1990")),
        *(
            (each, "1990-03-04")
            for each in ("4 марта 1990 г.", "4 de marzo de 1990", "1990-03-04T23:59:00+02:00")
        ),
        *(
            (each, "1990-03-04")
            for each in ("Sun Mar 04 20:19:24 +0000 1990", "4/3/1990 9:05 PM", "636508800")
        ),
        *(
            (each, "1990-03")
            for each in ("03.1990", "3/1990", "1990-03", "March 1990", "199003", "1990-03-00")
        ),
        *((each, "1850") for each in ("1850s", "c. 1850", "[1850?]", "1850-51", "1850–1860", "Spring 1850")),
        ("1339000000000", "2012-06-06"),
        ("0400", "0400"),
        *((each, "None") for each in ("before 1900", ">1900", "25.11.99", "n.d.", "0000", "36000", "")),
    ],
)
def test_dates_are_read(written, expected):
    assert str(read_date(written, is_expected=True)) == expected


@pytest.mark.parametrize("text", ["1339000000", "199003", "Report 1990", "3.5", "ISO 9001"])
def test_some_are_dates_only_where_one_is_expected(text):
    assert read_date(text) is None


SPELLINGS = [
    "%d.%m.%Y",
    "%d/%m/%Y",
    "%m/%d/%Y",
    "%m-%d-%Y",
    "%Y%m%d",
    "%d %B %Y",
    "%b %d, %Y",
    "%A, %d %b %Y",
]


@given(st.lists(st.dates(date(1500, 1, 1), date(2099, 1, 1))), st.sampled_from(SPELLINGS))
def test_a_column_reads_back_as_strftime_wrote_it(days, spelling):
    days = [*days, date(1900, 11, 25)]  # which settles the order of day and month
    column = [day.strftime(spelling) for day in days]
    assert [str(read_date(each, day_orders(column)[0])) for each in column] == list(map(str, days))


def test_a_column_may_leave_the_order_open():
    assert (
        day_orders(["01/02/2000", "03/04/2000"]) == day_orders(["25/02/2000", "02/25/2000"]) == [True, False]
    )
    assert day_orders(["01.02.2000"]) == [True]


def years(tmp_path, *records, **options):
    path = tmp_path / "a.jsonl"
    path.write_text("".join(json.dumps(each | {"text": "A mill."}) + "\n" for each in records))
    found, of_frame = (
        find(path, "mill", **options),
        find(pd.DataFrame(records).assign(text="A mill."), "mill"),
    )
    listed = [
        each.table["year"].to_pylist() if "year" in each.table.column_names else None
        for each in (found, of_frame)
    ]
    assert options or listed[0] == listed[1]
    return listed[0]


@pytest.mark.parametrize(
    ("fields", "year"),
    [
        ({"Erscheinungsdatum": "3. Februar 1850"}, 1850),
        ({"created_utc": 1339000000, "retrieved_utc": 1591000000, "author_created_utc": 1200000000}, 2012),
        ({"birth_date": "1801-01-01", "sent": "25.11.1850"}, 1850),
        ({"decade": "1850s", "date": "1857-02"}, 1857),
        ({"year": "c. 1850"}, 1850),
        ({"year": 800, "date": "2001-01-01"}, 800),
        ({"title": "4 July 1776", "id": 19900304, "time": 1200, "words": 1850, "update": 3}, None),
    ],
)
def test_a_document_gets_its_year(tmp_path, fields, year):
    assert years(tmp_path, fields) == (year and [year])


def test_the_summary_has_the_years_and_what_lacks_one(tmp_path, caplog):
    caplog.set_level(logging.INFO)
    assert years(tmp_path, {"date": "1.2.1850"}, {"date": "25.11.99"}, {"date": "1920"}) == [1850, None, 1920]
    assert "Years from the field date: 1850 to 1920, in 2 documents." in caplog.text
    assert "without a year" in caplog.text and "a.jsonl:2 has '25.11.99'" in caplog.text


def test_the_users_table_dates_a_document_before_its_own_date_does(tmp_path):
    (tmp_path / "meta.csv").write_text("file,date\na,3 May 1850\n")
    assert years(tmp_path, {"date": "2001-01-01"}, metadata=tmp_path / "meta.csv") == [1850]


def tei(source, author="Roe, Ann", more=""):
    return f"""<TEI><teiHeader><fileDesc><titleStmt><author>{author}</author></titleStmt>
<publicationStmt><date when="2021-04-09"/></publicationStmt><sourceDesc>{source}</sourceDesc></fileDesc>
{more}</teiHeader><text><p>A mill.</p></text></TEI>"""


def bibl(kind, date):
    return f'<bibl type="{kind}"><date>{date}</date></bibl>'


@pytest.mark.parametrize(
    ("text", "year", "element"),
    [
        (
            tei(bibl("printSource", 1840) + bibl("firstEdition", "Juli 1851")),
            1851,
            '<bibl type="firstEdition">',
        ),
        (tei(bibl("firstEdition", 1851), more="<creation><date>1849</date></creation>"), 1849, "<creation>"),
        (tei(bibl("printSource", 1863), "Roe, Ann (1812-1882)"), 1863, '<bibl type="printSource">'),
        (tei(f'<bibl type="digitalSource">{bibl("originalSource", 1672)}</bibl>'), 1672, "originalSource"),
        (
            tei("<bibl><author><date>1564</date></author><date>1623</date></bibl>", "W. S., 1564-1616"),
            1623,
            "sourceDesc",
        ),
        (tei("<p>Born digital.</p>"), 2021, "<publicationStmt>"),
        (tei(bibl("printSource", 1956), "Roe, Ann (1812-1882)"), None, "without a year"),
        (tei(bibl("digitalSource", 2004)), None, "without a year"),
    ],
)
def test_tei_is_dated_by_its_making_or_first_edition(tmp_path, caplog, text, year, element):
    caplog.set_level(logging.INFO)
    (tmp_path / "a.xml").write_text(text)
    assert find(tmp_path, "mill").table.to_pylist()[0].get("year") == year and element in caplog.text


def test_no_german_novel_is_dated_after_the_collections_time(shared_data, tmp_path):
    shutil.unpack_archive(shared_data / "corpora/eltec_deu.tar.xz", tmp_path)
    lines = find(tmp_path, "Tag", "de").to_frame()
    by_novel = lines.groupby("document")["year"].first()
    assert len(by_novel) == 40 and by_novel.count() == 37 and by_novel.dropna().between(1840, 1920).all()


@pytest.mark.parametrize(
    ("fields", "year"),
    [
        ({"access_date": "2021-01-01", "publication_date": "1990-01-01"}, 1990),
        ({"date_added": "2021-01-01", "first_published": "1990"}, 1990),
        *(
            ({other: 2010, "date": "1990-01-02"}, 1990)
            for other in ("digitized_year", "year_of_arrival", "année de naissance", "año_nacimiento")
        ),
        *(
            ({other: "1950-03-04"}, None)
            for other in ("date_naissance", "geboortedatum", "год рождения", "rok_urodzenia", "Sterbejahr")
        ),
        *(({name: 1500}, None) for name in ("timestamp", "written_words", "start_time")),
        ({"timestamp": 2050.5}, None),
        *(({name: 1850}, 1850) for name in ("publishdate", "publicationyear", "yr", "file.year", "time")),
        ({"start_date": "1850-01-01", "end_date": "1851-01-01"}, 1850),
        *(({"year": each, "date": "1850-03-04"}, 1850) for each in ("NA", "n.d.", float("nan"), 2, 9999)),
    ],
)
def test_only_a_field_of_the_text_dates_it(tmp_path, fields, year):
    assert years(tmp_path, fields) == (year and [year])


@pytest.mark.parametrize(
    ("written", "year"),
    [
        *((each, 2008) for each in (200806031430, 2008060314, "2008-06-03 1430", "3 June 2008 1430")),
        *((each, 2020) for each in (1601010112, 1601010112 * 10**6, 1601010112 * 10**9)),
        *((each, 1990) for each in (33000, 25111990, "No. 1432, 4 March 1990", "No. 1432, March 1990")),
        ("c. 890", 890),
        ("1200 BC", -1200),
        ("0001-01-01T00:00:00", None),
    ],
)
def test_the_year_of_a_date(tmp_path, written, year):
    assert years(tmp_path, {"date": written}) == (year and [year])


def test_a_code_for_unknown_is_no_year(tmp_path):
    assert years(tmp_path, *({"year": each} for each in (0, 9999, -1, 1850))) == [None, None, None, 1850]


def test_a_date_inside_an_object(tmp_path):
    record = {"text": "A mill.", "user": {"date": "2009-01-01"}, "meta": {"date": "1990-01-01"}}
    (tmp_path / "a.jsonl").write_text(json.dumps(record))
    assert find(tmp_path, "mill").table["year"].to_pylist() == [1990]


def test_a_date_that_is_passed_over_is_named(tmp_path, caplog):
    assert years(tmp_path, {"hearing_date": "1990-01-01"}) is None and "in hearing_date" in caplog.text


def test_an_empty_year_is_filled_in_its_own_column(tmp_path):
    (path := tmp_path / "a.csv").write_text("text,Year,date\nA mill.,,1990-01-01\nNo mill.,1991,1992-01-01\n")
    for corpus in (path, pd.read_csv(path)):
        found = find(corpus, "mill").to_frame()
        assert found["Year"].tolist() == [1990, 1991] and "year" not in found


SETTING = '<settingDesc><setting><date when="1904-06-16"/></setting></settingDesc>'


@pytest.mark.parametrize(
    ("text", "year"),
    [
        (tei('<bibl><title>The war of <date when="1618"/></title><date>1890</date></bibl>'), 1890),
        (tei('<msDesc><history><acquisition><date when="1953"/></acquisition></history></msDesc>'), None),
        (tei(bibl("printSource", 1922), more=SETTING), 1922),
        (tei(bibl("printSource", 1922) + "<recordingStmt/>", more=SETTING), 1904),
        (tei('<bibl><date from="1900-01-01" to="1910-01-01"/></bibl>', more=SETTING), 1904),
        (tei(bibl("firstEdition", 1924), "Roe, Ann (1819-1891)"), 1924),
        (tei(bibl("firstEdition", 1957), "Roe, Ann (1822-1856)"), None),
    ],
)
def test_tei_is_not_dated_by_its_subject_or_its_owner(tmp_path, text, year):
    (tmp_path / "a.xml").write_text(text)
    assert find(tmp_path, "mill").table.to_pylist()[0].get("year") == year
