"""`scan`, with the small English encoder."""

import json
import shlex

import corrected
import numpy as np
import pandas as pd
import pytest
from small_corpus import TINY

from wordregions import InputError, find, scan
from wordregions.analysis import scan as analysis
from wordregions.analysis.periods import group
from wordregions.building import scanning
from wordregions.cli import main

WORDS = ["plant", "bank", "turkey", "swans"]


@pytest.fixture(scope="module")
def corpus():
    """plant and turkey change at 1900, bank does not, and swans are rare."""
    rows = corrected.lines({"garden": 24, "power": 24, "money": 24, "river": 24})
    is_late = (rows["topic"] == "power") | (rows["topic"].isin(["money", "river"]) & (rows.index % 2 == 0))
    birds = [f"We ate a turkey with {n} sauces." for n in range(12)]
    lands = [f"The envoy to Turkey signed {n} treaties." for n in range(12)]
    texts, is_late = [*rows["text"], *birds, *lands], [*is_late, *[False] * 12, *[True] * 12]
    years = 1850 + 100 * np.array(is_late) + np.arange(len(texts)) % 40
    return pd.DataFrame({"text": texts, "year": years, "party": np.where(is_late, "new", "old")})


@pytest.fixture(scope="module")
def work(tmp_path_factory):
    return tmp_path_factory.mktemp("work")


@pytest.fixture(scope="module")
def table(corpus, work):
    return scan(corpus, "year", [1900], top=None, words=WORDS, work=work)


def test_changed_words_come_first_and_names_are_marked(table):
    assert list(table) == ["word", "score", "p", "q", "counts", "proper"]
    rows = table.set_index("word")
    assert table["word"].iloc[-1] == "bank" and "swans" not in rows.index
    assert (rows["q"] < 0.05).to_dict() == {"plant": True, "turkey": True, "bank": False}
    assert rows.index[rows["proper"]].tolist() == ["turkey"]
    assert rows.loc["plant", "counts"] == {"1850–1899": 24, "1900–1989": 24}


def test_any_field_serves_in_any_order_of_the_rows(corpus, work, table, caplog):
    by_party = scan(corpus, "Party", top=None, words=WORDS, work=work)
    assert by_party["word"].tolist() == table["word"].tolist() and "Passed over 1 word" in caplog.text
    pd.testing.assert_frame_equal(scan(corpus[::-1], "year", [1900], None, words=WORDS, work=work), table)


def test_shards_give_the_same_ranking(corpus, table, tmp_path, monkeypatch):
    (tmp_path / "profile").mkdir()
    (tmp_path / "profile/config.yaml").write_text("jobs: 2\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(scanning, "SHARD_USAGES", 100)
    monkeypatch.setattr(scanning.VectorSource, "encoder", None)
    sharded = scan(corpus, "year", [1900], None, words=WORDS, profile="profile")
    assert sharded["word"].tolist() == table["word"].tolist()
    np.testing.assert_allclose(sharded["score"], table["score"], atol=0.01)
    assert [path.name for path in tmp_path.iterdir()] == ["profile"]


def test_sentences_that_serve_many_words_are_read_first(monkeypatch):
    monkeypatch.setattr(analysis, "QUOTA", 2)
    texts = [f"{words} {n}." for words in ("A cat", "A dog", "A cat, dog") for n in range(3)]
    usages = find(pd.DataFrame({"text": texts, "year": 1900}), ["cat", "dog"])
    rows = analysis.in_chosen_sentences(usages, group(usages, "year"), np.arange(len(usages)))
    assert usages[rows].to_frame()["text"].tolist() == ["A cat, dog 0."] * 2 + ["A cat, dog 1."] * 2


def test_the_command_prints_a_build_that_runs(corpus, work, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    corpus.rename(columns={"text": "said"}).to_csv("it's.csv", index=False)
    line = ["scan", "it's.csv", "--by=year", "--bins=1900", "--text-column=said", f"--work={work}"]
    assert main([*line, "--json", "--out=scan.csv"]) == 0
    printed = capsys.readouterr()
    assert json.loads(printed.out)[0]["word"] == pd.read_csv("scan.csv")["word"][0] == "plant"
    build, change = (shlex.split(each)[1:] for each in printed.err.splitlines()[-2:])
    assert main([*build, "--model", TINY]) == 0 and main(change) == 0 and main(line) == 0
    printed = capsys.readouterr()
    assert "The build takes about" in printed.err and "Periods: 1850–1899, 1900–1989" in printed.out
    assert main([*line, "--out=it's.csv"]) == 1 and "said" in pd.read_csv("it's.csv")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"by": "genre"}, "no document has the field 'genre'"),
        ({"bins": [1000, 1001]}, "needs two periods"),
        ({"bins": 2}, "every word is too rare"),
    ],
)
def test_what_cannot_be_scanned_is_refused(corpus, options, message):
    with pytest.raises(InputError, match=message):
        scan(corpus, **options)
