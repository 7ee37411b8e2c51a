"""The same texts give the same result, in whatever order and files they come."""

import gzip

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from small_corpus import TINY

from wordregions import SenseModel, find

ROWS = st.lists(st.tuples(st.integers(0, 12), st.integers(1900, 1903)), min_size=1, max_size=30)


def sampled(corpus, **options):
    return sorted(find(corpus, "bank", **options).to_frame()[["text", "year"]].to_numpy().tolist())


@given(ROWS, st.integers(1, 10), st.sampled_from([None, "year"]), st.randoms())
def test_a_sample_does_not_depend_on_the_order_even_among_copies(rows, cap, balance, rng):
    frame = pd.DataFrame([(f"Bank {n} shut.", year) for n, year in rows], columns=["text", "year"])
    shuffled = frame.iloc[rng.sample(range(len(frame)), len(frame))]
    options = {"max_occurrences": cap, "balance": balance}
    assert sampled(frame, **options) == sampled(shuffled, **options)


def test_nor_on_how_the_sentences_are_divided(tmp_path):
    sentences = [f"The bank shut {n} doors." for n in range(60)]
    (tmp_path / "a.txt").write_text(" ".join(sentences[40:]))
    (tmp_path / "b.txt.gz").write_bytes(gzip.compress("\n".join(sentences[:40]).encode()))
    samples = [
        set(find(each, "bank", max_occurrences=9).table["id"].to_pylist()) for each in (tmp_path, sentences)
    ]
    assert samples[0] == samples[1] and len(samples[0]) == 9


@pytest.mark.parametrize("cap", [None, 150])
def test_reversed_speeches_give_the_same_senses_and_change(shared_data, cap):
    speeches = pd.read_json(shared_data / "corpora/sotu.jsonl.gz", lines=True)[::6]
    answers = []
    for corpus in (speeches, speeches[::-1]):
        model = SenseModel(TINY, granularity="fine").fit(find(corpus, "power", max_occurrences=cap))
        lines = model.concordance("power").sort_values(["text", "start", "year"])
        answers.append((model.senses(), model.change(bins=50), lines[["sense", "confidence"]].to_numpy()))
    (senses, change, labels), again = answers
    assert len(senses) > 1 and senses.equals(again[0]) and change.equals(again[1])
    np.testing.assert_array_equal(labels, again[2])
