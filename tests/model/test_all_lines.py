"""A word with many lines has its senses found in a sample, and the rest labelled by a small encoder."""

from copy import copy

import corrected
import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

from wordregions import SenseModel, Usages
from wordregions.experiment.data.labelled_sets import read_coarsewsd
from wordregions.induction import samples
from wordregions.induction.vectors import unit
from wordregions.model.attestation import first_year
from wordregions.usages import line_key

SAMPLE = 80


@pytest.fixture(scope="module")
def apple(shared_data):
    rows = read_coarsewsd(shared_data / "senses/CoarseWSD-20.tar.xz", "train", cap=None)
    rows = rows[(rows["word"] == "apple") & (rows["text"].str.len() < 160)].drop_duplicates("text")
    rows["key"] = list(map(line_key, Usages.from_frame(rows).occurrences()))
    return rows


@pytest.fixture(scope="module")
def company(apple):
    return apple[apple["gold"] == "0"]


@pytest.fixture(scope="module")
def lines(apple, company):
    """500 of the company, and 10 of the fruit, none of which is in the sample."""
    fruit = apple[apple["gold"] == "1"]
    rows = pd.concat([company.head(500), fruit[fruit["key"] > "8"].head(10)])
    return rows.assign(year=[*range(1500, 2000), *[1900, 1901] * 5])


@pytest.fixture(scope="module", autouse=True)
def small_sample():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(samples, "SAMPLE", SAMPLE)
        yield


@pytest.fixture(scope="module")
def model(lines):
    return SenseModel(progress=False).fit(Usages.from_frame(lines))


def estimated_ids(model):
    word = model._lexicon["apple"]
    return word.usages.to_frame()["id"].drop(word.encoded.rows).tolist()


def test_a_sense_that_the_sample_lacks_is_found_and_dated(model, lines):
    assert lines.sort_values("key")["gold"].head(SAMPLE).nunique() == 1
    assert adjusted_rand_score(lines["gold"], model.labels_) > 0.85
    assert model.senses()["size"].sum() == len(model.concordance("apple")) == len(lines)
    assert model.senses()["first"].tolist() == [1500, 1900]
    assert len(estimated_ids(model)) > 350 and np.median(model.confidence_) > 0.8


def test_the_order_of_the_lines_does_not_matter_and_nothing_is_encoded_again(model, lines, monkeypatch):
    method = model._lexicon.method
    for source in (method.encoding.source, method.small_source()):
        monkeypatch.setattr(source, "encoder", None)
    again = copy(model).fit(Usages.from_frame(lines[::-1]))
    assert again.labels_[::-1].tolist() == model.labels_.tolist()


def test_it_is_saved_whole(model, tmp_path):
    copy(model).save(tmp_path)
    loaded = SenseModel.load(tmp_path)
    assert corrected.state(loaded) == corrected.state(model) and estimated_ids(loaded) == estimated_ids(model)
    assert np.array_equal(loaded._lexicon["apple"].encoded.small, model._lexicon["apple"].encoded.small)
    loaded.move(estimated_ids(model)[:2], 1)
    loaded.undo()
    assert corrected.state(loaded) == corrected.state(model)


def test_estimated_lines_can_be_made_a_sense_or_split_without_the_encoder(model, tmp_path, monkeypatch):
    before, model, chosen = corrected.state(model), copy(model), estimated_ids(model)[:5]
    monkeypatch.setattr(model._lexicon.method.encoding.source, "encoder", None)
    model.new_sense("apple", chosen, name="mine")
    model.split("apple", 0)
    model.save(tmp_path)
    table = SenseModel.load(tmp_path).concordance("apple")
    assert table.loc[table["sense_name"] == "mine", "id"].tolist() == chosen
    assert table["sense"].nunique() == 4 and table["confidence"].between(0, 1).all()
    assert corrected.state(model.undo().undo()) == before


def test_a_sense_made_of_estimated_lines_lies_toward_their_true_vectors(model, company):
    model, table = copy(model), model.concordance("apple")
    is_chosen = (table["text"].str.contains("itunes") & table["id"].isin(estimated_ids(model))).to_numpy()
    [left] = model.regions_["apple#0"]
    [made] = model.new_sense("apple", table["id"][is_chosen]).regions_["apple#2"]
    true = unit(model.transform(model.usages_[is_chosen]).mean(axis=0))
    assert unit(made.vector - left.vector) @ unit(true - left.vector) > 0.5
    new = company[500:650]
    is_taken, is_like = model.predict(Usages.from_frame(new)) == 2, new["text"].str.contains("itunes")
    assert is_taken[is_like].mean() > is_taken[~is_like].mean()


def test_exact_encodes_all(lines):
    usages = Usages.from_frame(lines)
    counts = [SenseModel(preset=preset).to_encode(usages)[0] for preset in ("balanced", "exact")]
    assert counts == [SAMPLE + 6, len(lines) + 6]


@pytest.mark.parametrize(
    ("own", "first"),
    [
        ([1840, *range(1936, 1960)], 1936),  # a stray
        ([1840, 1840, *range(1936, 1960)], 1840),
        ([1934, *range(1936, 1960)], 1934),
        ([1810, 1850, 1890, 1950], 1810),  # a sense that is rare throughout
        ([1840], 1840),
        ([], None),
    ],
)
def test_one_stray_line_does_not_date_a_sense(own, first):
    years = np.array([*own, *range(1800, 2000), np.nan])
    assert first_year(years, np.arange(len(years)) < len(own)) == first
