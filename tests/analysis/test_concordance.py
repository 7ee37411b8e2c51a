"""Concordances and collocates."""

from math import log2

import pytest
from made_up import model_of

from wordregions import InputError
from wordregions.usages import COLUMNS

LINES = [
    (0, 1950, "The central [bank] raised its rates."),
    (1, 1900, "A river [bank], muddy and steep."),
    (0, 2000, "Rates at the Central [Bank] beat other banks."),
    (1, 1949, "On the steep river [bank] are 10 other banks, and a central path."),
    (0, None, "[Bank] 10 one two three four rates."),
    (1, 1900, "Copied [bank] notice."),
    (1, 1900, "Copied [bank] notice."),
]


@pytest.fixture(scope="module")
def model():
    senses, years, lines = zip(*LINES, strict=True)
    dates = [year and f"{year}-06-01" for year in years]
    return model_of({"sense": senses, "year": years, "line": lines, "date": dates, "left": list("abcdefG")})


def test_every_usage_is_a_line_with_its_sense_and_its_metadata(model):
    table = model.concordance("BANK")
    added = ["sense", "confidence", "sense_name", "typicality", "left", "right", "key"]
    assert list(table) == [*COLUMNS, *added, "year", "date", "meta_left"]
    assert (table["left"] + "[" + table["form"] + "]" + table["right"]).tolist() == [row[2] for row in LINES]
    assert table["sense_name"].tolist() == [f"name {row[0]}" for row in LINES]


@pytest.mark.parametrize(
    ("options", "rows"),
    [
        ({"sense": 0}, [0, 2, 4]),
        ({"sense": 1, "where": {"Year": "1949"}}, [3]),
        ({"where": {"year": [1950, 2000]}}, [0, 2]),
        ({"where": {"year": "1901..1950"}}, [0, 3]),
        ({"where": {"year": None}}, [4]),
        ({"where": {"date": "1949-06..1950"}}, [0, 3]),
        ({"where": {"date": "1950-06-02.."}}, [2]),
        ({"where": {"meta_left": "g", "year": "..1900"}}, [6]),
        ({"where": {"form": "Bank"}}, [2, 4]),
        ({"collocate": "Rates", "window": 6}, [0, 2, 4]),
        ({"sort": "left"}, [4, 0, 2, 5, 6, 1, 3]),
        ({"sort": "right"}, [4, 3, 2, 1, 5, 6, 0]),
    ],
)
def test_filters_and_sorts(model, options, rows):
    assert model.concordance("bank", **options)["document"].tolist() == rows


def test_the_line_far_from_its_sense_comes_last():
    model = model_of({"sense": [0] * 9})
    model._lexicon["bank"].points[3] += 5
    table = model.concordance("bank#0", sort="typicality")
    assert table["document"].iloc[-1] == 3 and table["typicality"].tolist() == [
        n / 9 for n in range(9, 0, -1)
    ]


def test_what_does_not_fit_is_said(model, caplog):
    assert model.concordance("bank", where={"year": 1800}).empty and "No line has year=1800" in caplog.text
    for options, message in [
        ({"sense": 7}, "bank has no sense 7; it has 0, 1"),
        ({"where": {"genre": "a"}}, "no field 'genre'"),
        ({"where": "year=1"}, "must map fields"),
        ({"sort": "up"}, "sort must be"),
        ({"collocate": "a", "window": 0}, "window must be"),
    ]:
        with pytest.raises(InputError, match=message):
            model.concordance("bank", **options)


def test_collocates_are_repeated_content_words_by_logdice(model):
    """Not `the`, `10`, `banks`, nor the words of a sentence that was only copied."""
    table = model.collocates("bank")
    assert table[["sense", "collocate", "count"]].to_numpy().tolist() == [
        [1, "river", 2],
        [1, "steep", 2],
        [0, "central", 2],
        [0, "rate", 2],
    ]
    # The senses have 4 and 3 lines. In all the sentences, their collocates stand 2 and 3 times.
    assert table["score"].tolist() == pytest.approx(
        [14 + log2(4 / (4 + 2))] * 2 + [14 + log2(4 / (3 + 3))] * 2
    )
    wide = model.collocates("bank#0", window=9)
    assert wide["score"].tolist() == pytest.approx([14, 14 + log2(4 / (3 + 3))])
    for row in table.to_dict("records"):
        assert (
            model.concordance("bank", row["sense"], collocate=row["collocate"])["id"].tolist()
            == row["usages"]
        )
    assert model.collocates("bank", top=1)["collocate"].tolist() == ["river", "central"]
