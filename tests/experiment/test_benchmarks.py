import pytest

from wordregions import InputError
from wordregions.config.catalog import BENCHMARKS
from wordregions.corpus.search.word_lists import read_word_list
from wordregions.experiment.data import benchmarks
from wordregions.spelling import fold


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "file.txt").write_bytes(text.encode())
        return tmp_path / "file.txt"

    return save


@pytest.mark.parametrize(
    "text",
    [
        "soft_drink\tcafé\t7.5\nnull\tnan\t1\n",
        "\ufeffSoft Drink\tCAFE\u0301\t7.5\r\n\r\nNULL\tNaN\t1",
        "Ratings, 2024\n\nWord 1,Word 2,Score\nsoft drink, café, 7.5\n,,\nnull,nan,1\n",
        'Ratings;;\nw1;w2;mean (0-10)\n"soft drink";café;7,5\nnull;nan;1\n',
        "# a comment\nsoft_drink café   7.5\nnull nan 1\n",
    ],
)
def test_similarity_as_people_save_it(saved, text):
    rows = benchmarks.read_similarity(saved(text)).to_numpy().tolist()
    assert rows == [["soft drink", "café", 7.5], ["null", "nan", 1.0]]


def test_relations_keep_repeats_and_skip_a_header(saved):
    rows = benchmarks.read_relations(saved("Pairs\nx;y;Relation\nword;term;HYPER\nword;term;coord\n"))
    assert rows.to_numpy().tolist() == [["word", "term", "hyper"], ["word", "term", "coord"]]


def test_a_context_is_located_by_its_mark_and_keeps_its_quotes(saved):
    line = '1\tBank\tn\tshore\tn\t" A bank by the <b> bank </b> , he said\t" <b>shore</b> "\t7.5\t7\t8\n'
    [row] = benchmarks.read_contexts(saved(line)).itertuples(index=False)
    assert row == ("bank", '" A bank by the bank , he said', 16, 20, "shore", '" shore "', 2, 7, 7.5)


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (benchmarks.read_similarity, "a\tb\t1\nc\td\thigh\n", "line 2: the score 'high' is not a number"),
        (benchmarks.read_similarity, "a\tb\t1\nc\td\n", "line 2: expected 3"),
        (benchmarks.read_similarity, "a\tb\t1\nc\td\tnan\n", "line 2"),
        (benchmarks.read_similarity, "a\t\t1\nc\td\t2\n", "line 1: expected 3"),
        (benchmarks.read_similarity, "a\tb\tn/a\nc\td\t2\n", "line 1: the score 'n/a'"),
        (benchmarks.read_relations, "label,word1,word2\nIsA,cat,pet\n", "must be word, word, label"),
        (benchmarks.read_similarity, "", "no data row"),
        (benchmarks.read_contexts, "1\ta\tn\tb\tn\t<b> a </b>\tb\t1\n", "column 7 must mark one word"),
        (read_word_list, "\n\n", "empty"),
    ],
)
def test_bad_files_name_the_cause(saved, read, text, message):
    with pytest.raises(InputError, match=message):
        read(saved(text))


def test_a_word_list_as_people_type_it(saved):
    words = read_word_list(saved('\ufeff# mine\r\nPlant, "soft drink";no\r\n\r\nx-ray\t\r\n'))
    assert words == ["plant", "soft drink", "no", "x-ray"]
    assert read_word_list(saved("word\tcount\nplant\t120\nbank\t1,200\n")) == ["plant", "bank"]


def test_real_benchmarks_have_their_published_sizes(shared_data):
    def path(name):
        return shared_data / BENCHMARKS[name].files[-1]

    pairs = dict(ws353=353, simlex=999, men=3000, mc=30, rg=65, yp=130, mturk287=287, mturk771=771, rw=2034)
    assert {name: len(benchmarks.read_similarity(path(name))) for name in pairs} == pairs
    tests = dict(bless=6637, root09=3191, evalution=1846, hyperlex=2616, wbless=1668, bibless=1668)
    assert {name: len(benchmarks.read_relations(path(name))) for name in tests} == tests
    assert len(benchmarks.read_similarity(path("simverb_dev"), score_column=3)) == 500
    assert len(benchmarks.collect_words({"semeval": [path("semeval2010")]})) == 100
    assert "circulate" in benchmarks.collect_words({"wic": [path("wic")]})
    occurrences = benchmarks.occurrences_of(benchmarks.read_contexts(path("scws")))
    assert len(occurrences) == 2 * 2003
    assert all(fold(row.text[row.start : row.end]) == row.word for row in occurrences.itertuples())


@pytest.mark.parametrize("name", ["ws353", "simlex"])
def test_gensims_copies_equal_the_pinned_files(shared_data, packaged, name):
    [file] = BENCHMARKS[name].files
    assert benchmarks.read_similarity(packaged(file)).equals(benchmarks.read_similarity(shared_data / file))
