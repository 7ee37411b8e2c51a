"""A large corpus is cut and searched in several processes, with the result of one."""

import pandas as pd
import pytest
import small_corpus

from wordregions import InputError, find
from wordregions.corpus import sentences, workers


@pytest.fixture
def small_tasks(monkeypatch):
    monkeypatch.setattr(workers, "ALONE", 1)
    monkeypatch.setattr(sentences, "PORTION", 2000)
    monkeypatch.setattr(sentences, "BATCH", 40)


@pytest.mark.parametrize("options", [{"lemmas": True}, {"max_occurrences": 5, "balance": "year"}])
def test_the_cores_change_nothing(packaged, request, options):
    corpus = pd.DataFrame({"text": small_corpus.lines(packaged)})
    corpus["year"] = 1900 + corpus.index % 3
    alone = find(corpus, ["state", "child"], min_words=9, cores=1, **options)
    request.getfixturevalue("small_tasks")
    shared = find(corpus, ["state", "child"], min_words=9, cores=2, **options)
    assert len(alone) > 4 and alone.origin.skipped
    assert shared.table.equals(alone.table) and shared.origin == alone.origin


def test_a_late_error_arrives_as_it_is(small_tasks):
    with pytest.raises(InputError, match="item 300 of the corpus is int"):
        find(["The bank closed."] * 300 + [1], "bank", cores=2)
