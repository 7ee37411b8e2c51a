import json
import random
import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

from wordregions import InputError
from wordregions.corpus.order import sample_documents
from wordregions.corpus.reading import file_names, read_files
from wordregions.corpus.search.occurrences import Finder
from wordregions.corpus.search.words import Matcher
from wordregions.corpus.sentences import write_sentences
from wordregions.experiment.sampling import sample_occurrences
from wordregions.spelling import fold

WORDS = ["absent", "art", "plant", "soft drink"]


@pytest.mark.parametrize(
    ("words", "text", "expected"),
    [
        (["art"], "A party, ART and art's art-house arts", ["ART", "art", "art"]),
        (
            ["soft drink", "drink"],
            "a Soft  Drink; soft drinks; soft-drink",
            ["Soft  Drink", "Drink", "drink"],
        ),
        (["x-ray"], "An X-ray, an x ray, x-rays, x-", ["X-ray"]),
        (["straße", "plant"], "İİ ß Straße STRASSE Strasse \x07plant", ["Straße", "STRASSE", "plant"]),
        (["café", "cafe"], "cafe\u0301 CAFÉ", ["cafe\u0301", "CAFÉ"]),
        (["won", "can"], "He won't say who won, and can’t", ["won"]),
    ],
)
def test_spans_hold_whole_words(words, text, expected):
    assert [text[start:end] for _, start, end in Matcher(words).find(text)] == expected


@given(st.text("abAB -,.é", max_size=40))
def test_matcher_agrees_with_a_regular_expression(text):
    expected = {
        (word, *match.span(1))
        for word in ("a", "ab", "a b", "a-a")
        for match in re.finditer(rf"(?<!\w)(?=({word.replace(' ', ' +')})(?!\w))", text, re.I)
    }
    assert set(Matcher(["a", "AB", "a b", "a-a"]).find(text)) == expected


def make_articles(count):
    rng = random.Random(0)
    words = ["plant", "Art", "party", "soft drink", "tree"]
    return [
        {
            "title": f"T{n}",
            "text": " ".join(f"In {n} {' '.join(rng.choices(words, k=3))} grew." for _ in range(3)),
        }
        for n in range(count)
    ]


def sample(folder, articles, cap, parts=1, shards=1, size=None, seed=0):
    """The workflow's steps from files to shards."""
    folder.mkdir()
    paths = {kind: [folder / f"{i}.{kind}" for i in range(parts)] for kind in ("jsonl", "parquet", "npz")}
    for i, path in enumerate(paths["jsonl"]):
        path.write_text("".join(json.dumps(article) + "\n" for article in articles[i::parts]))
    orders = np.array([each.order for each in read_files(file_names(paths["jsonl"]), seed)], np.uint64)
    highest = sample_documents(orders, size)["highest"]
    for i, path in enumerate(paths["jsonl"]):
        documents = (each for each in read_files(file_names([path]), seed) if each.order <= highest)
        write_sentences(documents, paths["parquet"][i])
        finder = Finder(WORDS)
        np.savez(paths["npz"][i], found=finder.first(paths["parquet"][i], cap, part=i), counts=finder.counts)
    outputs = [folder / f"shard{i}.parquet" for i in range(shards)]
    sample_occurrences(paths["npz"], paths["parquet"], WORDS, cap, outputs, folder / "counts.parquet")
    rows = pd.concat(
        pd.read_parquet(path, columns=["word", "order", "start", "end", "text"]) for path in outputs
    )
    rows = rows.sort_values(["word", "order", "start"], ignore_index=True)
    return rows, pd.read_parquet(folder / "counts.parquet").set_index("word")["count"]


def article_numbers(rows):
    return rows["text"].str.extract(r"(\d+)")[0].dropna().astype(int)


def test_uncapped_sample_holds_every_occurrence_and_an_absent_word_alone(tmp_path):
    articles = make_articles(30)
    rows, counts = sample(tmp_path / "all", articles, None, parts=2, shards=3)
    text = " ".join(article["text"] for article in articles)
    expected = {word: len(re.findall(rf"\b{word}\b", text, re.I)) for word in WORDS}
    assert counts.to_dict() == expected
    assert rows.groupby("word").size().to_dict() == expected | {"absent": 1}
    assert all(fold(row.text[row.start : row.end]) == row.word for row in rows.itertuples())
    assert rows.loc[0, "text"] == "absent"


def test_sample_depends_on_the_seed_and_not_on_shards_or_file_order(tmp_path):
    articles = make_articles(60)
    one, _ = sample(tmp_path / "one", articles, 10, size=25)
    many, _ = sample(tmp_path / "many", articles[::-1], 10, parts=4, shards=50, size=25)
    other, _ = sample(tmp_path / "other", articles, 10, size=25, seed=1)
    pd.testing.assert_frame_equal(one, many)
    assert set(one["text"]) != set(other["text"])


def test_exactly_n_articles_are_drawn(tmp_path):
    rows, _ = sample(tmp_path / "a", make_articles(60), None, parts=3, size=25)
    assert article_numbers(rows).nunique() == 25


def test_a_smaller_cap_is_a_prefix(tmp_path):
    full, full_counts = sample(tmp_path / "full", make_articles(40), None)
    capped, counts = sample(tmp_path / "capped", make_articles(40), 7, parts=3)
    pd.testing.assert_frame_equal(capped, full.groupby("word").head(7).reset_index(drop=True))
    assert counts.equals(full_counts)


def test_the_sample_is_spread_evenly_over_the_corpus(tmp_path):
    rows, _ = sample(tmp_path / "a", make_articles(1000), 300)
    numbers = article_numbers(rows[rows["word"] == "plant"].drop_duplicates("order"))
    assert chisquare((numbers // 100).value_counts().reindex(range(10), fill_value=0)).pvalue > 0.01


def test_an_article_in_two_files_still_has_valid_rows(tmp_path):
    rows, _ = sample(tmp_path / "a", make_articles(1) * 2, 3, parts=2)
    assert rows.groupby("word").size().max() == 3


def test_an_empty_corpus_is_refused(tmp_path):
    with pytest.raises(InputError, match="holds no text"):
        sample(tmp_path / "a", [], 5)
