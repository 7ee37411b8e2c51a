"""A build's sample is spread over the years, and weighted back to the corpus."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from small_corpus import TINY

from wordregions import SenseModel, build, find
from wordregions.corpus.search.sampling import FOUND, final_sample, first_of_each_word, year_group
from wordregions.corpus.search.weights import weights_of


def dated(sizes):
    years = [year for year, size in sizes.items() for _ in range(size)]
    return pd.DataFrame({"text": [f"The bank has {n} coins." for n in range(len(years))], "year": years})


@given(
    st.lists(st.tuples(st.integers(0, 1), st.integers(0, 6)), min_size=1, max_size=60),
    st.integers(1, 12),
    st.integers(1, 5),
)
def test_it_has_the_earliest_year_and_depends_on_no_parts_and_no_cap(rows, cap, parts):
    found = np.zeros(len(rows), FOUND)
    found["word"], found["group"] = np.array(rows, int).T
    found["order"] = found["wording"] = np.random.default_rng(0).permutation(len(rows))
    counts = np.bincount(found["word"])

    def sample(pieces, cap):
        firsts = [first_of_each_word([piece], cap, True, over_time=True) for piece in pieces]
        return final_sample(first_of_each_word(firsts, cap, True, over_time=True), counts, cap)

    whole = sample([found], cap)
    assert whole.tolist() == sample(np.array_split(found, parts), cap).tolist()
    assert set(whole["order"]) <= set(sample([found], cap + 1)["order"])
    for word in np.unique(found["word"]):
        own, every = whole[whole["word"] == word], found[found["word"] == word]
        assert len(own) == min(cap, len(every)) and own["group"].min() == every["group"].min()


def test_years_rise_however_they_are_written():
    groups = list(map(year_group, [-44, "800", 1900.0, " 1901", None]))
    assert groups == sorted(set(groups)) and year_group("c. 1850") == year_group(None)


def test_a_build_keeps_the_thin_years_and_gives_the_corpuss_shares(tmp_path):
    corpus = dated({1790: 1, 1850: 4, 2000: 195})
    corpus.to_csv(tmp_path / "a.csv", index=False)
    build(tmp_path / "a.csv", tmp_path / "out", ["bank"], model=TINY, max_occurrences=20)
    model = SenseModel.load(tmp_path / "out")
    lines = model.concordance("bank").astype({"year": int})
    assert lines["year"].value_counts().to_dict() == {2000: 15, 1850: 4, 1790: 1}
    model.new_sense("bank", lines.loc[lines["year"] < 1900, "id"].tolist(), name="old")
    old = model.senses().set_index("name").loc["old"]
    assert (old["size"], old["share"], old["first"]) == (5, pytest.approx(5 / 200), 1790)


def test_named_words_have_a_higher_cap_than_the_commonest(tmp_path):
    dated({2000: 130}).to_csv(tmp_path / "a.csv", index=False)
    regions = build(tmp_path / "a.csv", tmp_path / "out", ["bank"], top=2, model=TINY)
    assert {word: senses[0].lines for word, senses in regions.items()} == {"bank": 130, "coins": 100}


def test_weights_hold_where_there_are_more_years_than_lines():
    corpus = dated({year: 2 if year < 1900 else 18 for year in range(1850, 1950)})
    shares = []
    for seed in range(20):
        usages = find(corpus, "bank", max_occurrences=30, balance="year", seed=seed)
        shares.append(np.average(usages.years < 1900, weights=weights_of(usages, "bank")))
    assert np.mean(shares) == pytest.approx(0.1, abs=0.025)
