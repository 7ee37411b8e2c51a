import numpy as np
import pandas as pd
import pytest

from wordregions import InputError
from wordregions.corpus.search.vocabulary import choose_background, content_words, count_words

NOUNS = [a + b + c for a in "bdfgk" for b in "aeiou" for c in "lmnr"]


def counted(folder, sentences, parts=1):
    paths = [folder / f"{parts}-{part}.parquet" for part in range(parts)]
    for part, path in enumerate(paths):
        pd.DataFrame({"order": 0, "text": sentences[part::parts]}).to_parquet(path)
    return list(map(count_words, paths))


@pytest.fixture
def sentences():
    nouns = np.random.default_rng(0).choice(NOUNS, size=(900, 2))
    return [f"The {one} of the {two} of Smith{index % 9}, 1999." for index, (one, two) in enumerate(nouns)]


def test_content_words_are_no_function_words_names_or_numbers(sentences, tmp_path):
    paths = counted(tmp_path, sentences)
    assert set(content_words(paths, "en").index) == set(NOUNS)
    assert "smith3" in content_words(paths, "de")


def test_the_sample_depends_on_the_seed_alone_and_grows_by_adding(sentences, tmp_path):
    small = choose_background(counted(tmp_path, sentences), 30, "en", 0)
    assert len(small) == 30 and small == choose_background(counted(tmp_path, sentences, 3), 30, "en", 0)
    assert set(small) < set(choose_background(counted(tmp_path, sentences), 60, "en", 0))
    assert small != choose_background(counted(tmp_path, sentences), 30, "en", 1)


def test_a_corpus_too_small_for_a_background_says_so(tmp_path):
    with pytest.raises(InputError, match="the corpus is too small"):
        choose_background(counted(tmp_path, ["A plant needs light."]), 30, "en", 0)
