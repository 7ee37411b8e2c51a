from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from made_up import model_of
from scipy.spatial.distance import jensenshannon

from wordregions import InputError


def word(name, shares, size=40):
    """Sense 1 has each of the `shares` in turn, ten years apart."""
    senses = [int(line < share * size) for share in shares for line in range(size)]
    return pd.DataFrame(
        {"word": name, "sense": senses, "year": 1900 + 10 * np.arange(len(shares)).repeat(size)}
    )


def test_words_are_ranked_and_their_senses_named():
    shares = {"flat": [0.5] * 4, "new": [0, 0, 0.8, 0.8], "old": [0.6, 0.6, 0, 0], "brief": [0, 0.4, 0, 0]}
    model = model_of(pd.concat([*(word(*each) for each in shares.items()), word("lone", [0.5])]))
    table = model.change()
    assert table[["word", "gained", "lost"]].to_numpy().tolist() == [
        ["new", [1], []],
        ["old", [], [1]],
        ["brief", [1], [1]],
        ["flat", [], []],
        ["lone", [], []],
    ]
    assert table["p"][:3].tolist() == [0.001] * 3 and table["score"][3:].tolist() == [0, 0]
    assert table.equals(model.change()) and not table.equals(model.change(seed=1))


def test_score_and_p_are_those_of_trying_every_deal_of_the_documents():
    senses = np.array([0] * 13 + [1, 0] * 4 + [1] * 9)
    documents = np.arange(30) // 5
    model = model_of({"sense": senses, "document": documents, "year": documents // 3})
    points = model._lexicon["bank"].points

    def difference(chosen):
        sides = np.isin(documents, chosen), ~np.isin(documents, chosen)
        divergence = jensenshannon(*(np.bincount(senses[side], minlength=2) for side in sides), base=2) ** 2
        return (divergence + ((points[sides[0]].mean(0) - points[sides[1]].mean(0)) ** 2).sum() / 2) / 2

    every = np.array(list(map(difference, combinations(range(6), 3))))
    [row] = model.change(permutations=20_000).itertuples()
    assert row.score == pytest.approx(3 / 10 * (every[0] - every.mean()) ** 0.5, abs=0.002)
    assert row.p == pytest.approx((every >= every[0] - 1e-9).mean(), abs=0.01)


def unchanging(documents, lines, periods, words=150):
    """Each document has a favourite sense, whatever its period."""
    rng = np.random.default_rng(0)
    favourites = rng.beta(0.3, 0.3, (words, documents, 1))
    names, document, _ = np.indices((words, documents, lines)).reshape(3, -1)
    senses = (rng.random((words, documents, lines)) < favourites).ravel().astype(int)
    return pd.DataFrame({"word": [f"w{n}" for n in names], "sense": senses, "document": document}).assign(
        genre=[f"g{n % periods}" for n in document]
    )


@pytest.mark.parametrize(("documents", "lines", "periods"), [(12, 8, 2), (60, 1, 20)])
def test_neither_alike_lines_nor_small_periods_look_like_change(documents, lines, periods):
    table = model_of(unchanging(documents, lines, periods)).change("genre", permutations=199)
    assert 0.01 <= (table["p"] < 0.05).mean() <= 0.09
    true_change = model_of(word("bank", [0.25, 0.75])).change()["score"][0]
    assert table["score"].max() < true_change and table["score"].mean() < true_change / 5


def test_the_lines_of_a_file_move_together_if_the_field_is_the_files(caplog):
    rows = word("bank", [0, 0, 1, 1])
    in_files = [f"{year}.txt:{line}" for line, year in enumerate(rows["year"])]
    assert model_of(rows.assign(document=in_files)).change(bins=20)["p"][0] == pytest.approx(1 / 3, abs=0.05)
    assert "With only 4 files to shuffle, no word can reach" in caplog.text
    in_one_table = [f"all.csv:{line}" for line in rows.index]
    assert model_of(rows.assign(document=in_one_table)).change(bins=20)["p"][0] == 0.001


def test_periods_of_one_file_or_document_are_still_ranked(caplog):
    rows = word("bank", [0, 1])
    [lines] = (
        model_of(rows.assign(document=[f"{y}.txt:{n}" for n, y in enumerate(rows["year"])])).change().values
    )
    [whole] = model_of(rows.assign(document=rows["year"])).change().values
    assert lines[1] == whole[1] > 0.7 and (lines[2], whole[2]) == (0.001, 1)
    assert "Each period is one file" in caplog.text and "Each period is one document" in caplog.text


def test_a_balanced_sample_is_weighted():
    """Each century has the same shares, but sense 1 lives in one small year of the first."""
    years = np.repeat([1900, 1910, 2000, 2010], [950, 50, 500, 500])
    senses = np.where(years < 2000, years == 1910, np.arange(2000) % 20 == 0).astype(int)
    corpus = pd.DataFrame({"word": "bank", "year": years, "sense": senses})
    sample = corpus.groupby("year").head(40)
    assert model_of(sample, corpus, "year").change(bins=100)["p"][0] > 0.2
    assert model_of(sample, corpus).change(bins=100)["p"][0] == 0.001


def test_many_years_get_bins_and_categories_have_no_gains(caplog):
    rows = word("bank", [0] * 20 + [1] * 20, size=1).assign(genre=np.repeat(list("abcd"), 10))
    model = model_of(rows)
    assert model.change().equals(model.change(bins=50)) and "bins of 50 are used" in caplog.text
    assert model.change("genre")[["p", "gained", "lost"]].values.tolist() == [[0.001, [], []]]
    assert model.change("genre", ["d", "a"])[["gained", "lost"]].values.tolist() == [[[0], [1]]]
    with pytest.raises(InputError, match="two periods, and year gives only the period 0–9999"):
        model.change(bins=10_000)


@pytest.mark.parametrize(
    "values",
    [
        ("25.11.1900", "03.02.2000"),
        ("11/25/1900", "02/03/2000"),
        ("05/04/1900", "02/03/2000"),
        ("November 1900", "April 2000"),
        ("11.1900", "03.2000"),
        (19001125, 20000203),
        (999_000_000, 1_339_000_000),
        ("c. 1850", "1900s"),
        ("9,5", "10,25"),
    ],
)
def test_the_later_value_gains_however_it_is_written(values):
    rows = word("bank", [0, 1])
    [row] = model_of(rows.assign(date=np.repeat(values, 40))).change("date").itertuples()
    assert (row.gained, row.lost, len(row.periods)) == ([1], [0], 2)


def test_two_categories_have_no_order_until_they_are_listed(caplog):
    model = model_of(word("bank", [0, 1]).assign(era=np.repeat(["before", "after"], 40)))
    columns = ["gained", "lost", "periods"]
    assert model.change("era")[columns].values.tolist() == [[[], [], []]] and "have no order" in caplog.text
    assert model.change("era", "before,after")[columns].values.tolist() == [[[1], [0], ["before", "after"]]]


@pytest.mark.parametrize(
    ("values", "message"),
    [(("01/02/2000", "02/01/2000"), "the day or the month"), (("950", "1,200"), "a comma")],
)
def test_an_order_that_cannot_be_known_is_not_guessed(values, message):
    model = model_of(word("bank", [0, 1]).assign(when=np.repeat(values, 40)))
    with pytest.raises(InputError, match=message):
        model.change("when")


def test_a_range_of_dates_in_any_spelling():
    model = model_of({"sense": 0, "date": ["25/11/1900", "03/02/1949", "1 May 1950", None]})
    assert len(model.concordance("bank", where={"date": "1900-12..1949-02"})) == 1


def test_q_is_benjamini_and_hochbergs_and_events_rest_on_it():
    flat = [word(f"flat{n}", [0.5, 0.5]) for n in range(9)]
    alone, among = (model_of(pd.concat([word("new", [0, 0.15]), *others])).change() for others in ([], flat))
    assert alone["q"][0] == alone["p"][0] == among["p"][0] < 0.05 and alone["gained"][0] == [1]
    assert among["q"][0] == pytest.approx(10 * among["p"][0]) and among["gained"][0] == []


def test_one_changed_word_among_many_gets_enough_permutations():
    flat = [word(f"flat{n}", [0.5, 0.5], size=10) for n in range(60)]
    table = model_of(pd.concat([word("new", [0, 0.8]), *flat])).change()
    assert table["p"][0] < 0.001 and table["q"][0] < 0.05 and table["gained"][0] == [1]


def test_doubtful_lines_gain_no_sense():
    model = model_of(word("new", [0, 0.8]))
    own = model._lexicon["new"]
    own.confidence[:] = np.where(own.labels == 1, 0.4, 0.9)
    [row] = model.change().itertuples()
    assert row.q < 0.05 and row.gained == []
