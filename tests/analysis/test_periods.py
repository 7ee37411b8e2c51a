from datetime import date

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from made_up import model_of

from wordregions import InputError, find
from wordregions.analysis.periods import fields, periods
from wordregions.analysis.sampling import weights_of

DATES = ["1599-12-31", "1600-01-01T10:00:00Z", "1600-02", "1600"]


def periods_of(values, bins=None, by="year"):
    found = periods(model_of({"sense": 0, "year": values}).usages_, by, bins)
    return [None if pd.isna(each) else each for each in found], list(found.categories)


@pytest.mark.parametrize(
    ("values", "bins", "expected"),
    [
        ([2000, 999, None], None, [2000, 999, None]),
        (["2000", " 999", ""], None, [2000, 999, None]),
        (["007", "7"], None, ["007", "7"]),
        ([1899, 1900, 1949.0], 50, ["1850–1899", "1900–1949", "1900–1949"]),
        (["1899", "1900", "n.d."], "50", ["1850–1899", "1900–1949", None]),
        ([-50, -51], 50, ["-50 to -1", "-100 to -51"]),
        ([0.3, 0.29], 0.1, ["0.3 to <0.4", "0.2 to <0.3"]),
        ([1790, 1900, 2021], "1900, 1950", ["1790–1899", "1900–1949", "1950–2021"]),
        ([1790, 1900, 2021], np.array([1900]), ["1790–1899", "1900–2021", "1900–2021"]),
        ([1790, 1900, 2021], "1900,", ["1790–1899", "1900–2021", "1900–2021"]),
        ([1790, 1900, 2021], 1900, ["1790–1899", "1900–2021", "1900–2021"]),
        (DATES, 100, ["1500–1599", *["1600–1699"] * 3]),
        (DATES, "month", ["1599-12", "1600-01", "1600-02", "1600-01"]),
        (DATES[:3], "1600-02-01", [*["1599-12-31 to 1600-01-31"] * 2, "1600-02-01"]),
        ([date(1990, 5, 1), date(1991, 1, 1)], 1, ["1990", "1991"]),
        (pd.to_datetime(["1990-05-01", None, "1991-01-01"]), [1991], ["1990", None, "1991"]),
        (["news", "law", "blog"], ["news", "law"], ["news", "law", None]),
    ],
)
def test_each_usage_gets_its_period(values, bins, expected):
    assert periods_of(values, bins, by="Year")[0] == expected


def test_periods_are_in_order():
    assert periods_of(["1000", "n.d.", "999"])[1] == ["999", "1000", "n.d."]
    assert periods_of(["vol 10", "Vol 2", "a"])[1] == ["a", "Vol 2", "vol 10"]
    assert periods_of(["late", "early"], "late,early")[1] == ["late", "early"]


@given(st.lists(st.integers(-50, 50), min_size=1), st.sets(st.integers(-60, 60), min_size=1).map(sorted))
def test_cut_points_group_as_pandas_does(values, cuts):
    expected = pd.cut(values, [-np.inf, *cuts, np.inf], right=False).remove_unused_categories()
    found, labels = periods_of(values, cuts)
    assert list(map(labels.index, found)) == expected.codes.tolist()


@pytest.mark.parametrize(
    ("values", "bins", "message"),
    [
        ([1, 2], 0, "a width above 0"),
        ([1, 2], "month", "a width above 0"),
        ([1, 2], [3, 2], "rising numbers"),
        ([1, 2], [], "empty"),
        (DATES, 0.5, "whole number of years"),
        (["a", "b"], 50, "neither numbers nor dates.*a, b"),
        ([None, None], None, "no usage has a value for year"),
    ],
)
def test_bad_bins_are_named(values, bins, message):
    with pytest.raises(InputError, match=message):
        periods_of(values, bins)


def test_an_unknown_field_is_answered_with_those_that_there_are():
    with pytest.raises(InputError, match="no field 'date'; they have year"):
        periods_of([1], by="date")


def test_the_fields_worth_grouping_by():
    years = np.arange(1790, 2020)
    columns = {"title": [f"t{year}" for year in years], "genre": ["a", "b"] * 115, "year": years, "same": 1}
    columns |= {"day": pd.date_range("2020-01-01", periods=230), "none": None, "meta_id": years}
    assert fields(model_of(columns | {"sense": 0}).usages_) == {"year": 20, "day": "month", "genre": None}


@pytest.mark.parametrize("balance", ["date", "form", "ok"])
def test_a_field_of_any_kind_or_name_finds_its_counts(balance):
    kinds = {"Date": pd.to_datetime(["1990-01-01", None]), "form": ["verse", "prose"], "ok": [True, False]}
    corpus = pd.DataFrame(kinds).iloc[[0] * 16 + [1] * 4].assign(text=[f"A bank {n}." for n in range(20)])
    usages = find(corpus.reset_index(drop=True), ["bank"], max_occurrences=4, balance=balance)
    assert weights_of(usages, "bank").tolist() == [8, 8, 2, 2]
