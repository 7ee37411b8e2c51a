import numpy as np
import pandas as pd
import pytest
from made_up import model_of
from scipy.stats import binomtest

from wordregions import InputError, SenseModel, find


def test_shares_and_intervals_of_independent_lines_are_wilsons():
    model = model_of({"year": [1900] * 30 + [2000] * 5, "sense": [0] * 21 + [1] * 13 + [-1]})
    table = model.timeline("Bank")
    assert list(table) == ["period", "sense", "count", "share", "low", "high", "per_million", "thin"]
    assert table[["period", "sense", "count", "thin"]].to_numpy().tolist() == [
        [year, sense, count, year == 2000]
        for year, counts in {1900: [21, 9, 0], 2000: [0, 4, 1]}.items()
        for sense, count in zip([0, 1, -1], counts, strict=True)
    ]
    for row in table.to_dict("records"):
        test = binomtest(row["count"], 5 if row["thin"] else 30)
        expected = test.statistic, *test.proportion_ci(method="wilson")
        assert (row["share"], row["low"], row["high"]) == pytest.approx(expected, abs=1e-6)
    assert model.timeline("bank#1")["share"].tolist() == [0.3, 0.8] and table["per_million"].isna().all()


def test_lines_that_repeat_their_documents_sense_do_not_narrow_the_interval():
    documents = pd.DataFrame({"year": 1900, "sense": [0] * 6 + [1] * 4, "document": range(10)})
    once, often = (model_of(pd.concat([documents] * times)).timeline("bank") for times in (1, 20))
    assert often[["low", "high"]].to_numpy() == pytest.approx(once[["low", "high"]].to_numpy())


@pytest.fixture(scope="module")
def corpus():
    """Sense 1 is common in the small years, which a balanced sample favours."""
    years = np.repeat([1900, 1910, 2000, 2010, 2020], [4000, 60, 60, 3000, 40])
    senses = np.random.default_rng(0).random(len(years)) < np.where(np.isin(years, [1900, 2010]), 0.2, 0.9)
    genres = np.where(np.arange(len(years)) % 3, "news", "law")
    return pd.DataFrame({"word": "bank", "year": years, "genre": genres, "sense": senses.astype(int)})


@pytest.mark.parametrize("balance", [None, "year"])
@pytest.mark.parametrize(("by", "bins"), [("year", 100), ("genre", None)])
def test_samples_estimate_the_uncapped_truth(corpus, balance, by, bins):
    truth, tables = model_of(corpus, corpus).timeline("bank", by, bins), []
    true_shares = corpus.groupby(corpus[by] // 100 if bins else by)["sense"].mean()
    assert truth["per_million"][1::2].tolist() == pytest.approx(true_shares * 1e6 / 100)
    for seed in range(30):
        rows = corpus.sample(frac=1, random_state=seed)
        sample = rows.groupby("year").head(40) if balance else rows.head(200)
        tables.append(model_of(sample, corpus, balance).timeline("bank", by, bins))
    for column, tolerance in {"share": 0.03, "per_million": 300}.items():
        assert np.mean([each[column] for each in tables], 0) == pytest.approx(truth[column], abs=tolerance)
    assert np.mean([truth["share"].between(each["low"], each["high"]) for each in tables]) > 0.88


def test_a_period_that_the_cap_made_thin_comes_with_its_remedy(corpus, caplog):
    sample = corpus.groupby("year").head(50).iloc[:153]
    assert model_of(sample, corpus).timeline("bank")["thin"].tolist() == [False] * 6 + [True] * 2
    assert "was sampled: 2010, 2020. Build with --balance year or a higher --max-occurrences" in caplog.text
    assert "Not shown, as none of their usages of bank was sampled: 2020" in caplog.text
    caplog.clear()
    with caplog.at_level("INFO", "wordregions"):
        assert model_of(sample, sample).timeline("bank")["thin"].any()
    assert caplog.messages == ["The figures for bank rest on all its 153 lines."]


def test_usages_without_a_period_are_said(caplog):
    table = model_of({"year": ["1900", "1901", "n.d.", None], "sense": 0}).timeline("bank", bins=10)
    assert table["count"].tolist() == [2]
    assert "no value for year: 1 of 4" in caplog.text and "fits no bin (n.d.): 1 of 4" in caplog.text


def test_a_saved_balanced_model_has_the_corpuss_own_frequencies(tiny_bert, tmp_path):
    rows = [(1900, f"The bank lent sum{n}") for n in range(40)] + [
        (1910, f"A steep bank{' x' * n}") for n in (1, 2)
    ]
    pd.DataFrame([*rows, (1910, "Nothing here")], columns=["year", "text"]).to_csv(
        tmp_path / "a.csv", index=False
    )
    usages = find(tmp_path / "a.csv", ["bank"], max_occurrences=6, balance="year")
    labels = usages.to_frame()["year"].astype(int) == 1910
    SenseModel(tiny_bert, space=usages).fit(usages, labels=labels.astype(int)).save(tmp_path / "model")
    table = SenseModel.load(tmp_path / "model").timeline("bank", "year", 100)
    assert table["count"].tolist() == [4, 2] and table["share"].tolist() == pytest.approx([40 / 42, 2 / 42])
    assert table["per_million"].tolist() == pytest.approx(np.array([40, 2]) * 1e6 / (40 * 4 + 4 + 5 + 2))


def test_a_word_without_usages_or_without_dates_gets_empty_answers(tiny_bert):
    corpus = pd.DataFrame({"text": ["A bank.", "The bank.", "A shore."], "year": [1900, 2000, None]})
    usages = find(corpus, ["bank", "shore"])
    model = SenseModel(tiny_bert, space=usages).fit(usages, absent=["zebra"])
    assert model.concordance("zebra", sort="left", where={"year": "1..2"}, collocate="a").empty
    assert model.collocates("zebra").empty and model.timeline("zebra").empty and model.timeline("shore").empty
    assert model.change()["p"].tolist() == [1, 1, 1]
    for plot in (model.plot, model.plot_timeline):
        with pytest.raises(InputError, match="no usage"):
            plot("zebra")
