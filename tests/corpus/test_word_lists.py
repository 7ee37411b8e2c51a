"""Word lists as people type them, and as spreadsheets and counting tools save them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordregions import InputError
from wordregions.corpus.search.word_lists import read_entries, read_word_list


@pytest.fixture
def saved(tmp_path):
    def save(name, content):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    ("encoding", "word"), [("cp1252", "café"), ("utf-16-le", "café"), ("shift_jis", "銀行")]
)
def test_another_encoding_is_an_option(saved, encoding, word):
    path = saved("a.txt", f"{word}\r\n".encode(encoding))
    assert read_word_list(path, encoding) == [word]
    with pytest.raises(InputError, match=r"a\.txt is not UTF-8"):
        read_word_list(path)


@pytest.mark.parametrize(
    "content",
    [
        "Word\nplant\nSoft drink\n",
        "My targets\n\nWords:\nplant, soft_drink\n",
        "Id;Lemma;Note\r\n1;Plant;a, b\r\n;;\r\n2;soft drink;\r\n",
        "token\tn\nplant\t12\nsoft drink\t3\n",
    ],
)
def test_headings_and_other_columns_are_no_words(saved, content):
    assert read_word_list(saved("w.txt", content)) == ["plant", "soft drink"]


@pytest.mark.parametrize("content", ["word", "plant\nword\nbank"])
def test_word_is_a_word_where_it_is_no_heading(saved, content):
    assert read_word_list(saved("w.txt", content)) == content.split()


@pytest.mark.parametrize(
    "content",
    [
        "form, water, 1984",
        "water, 1984",
        "form\nwater\ntype",
        "bank, plant, word\nriver, tree, cell",
        "word,term,form\nriver,tree,cell",
        "bank, term, note\nriver, tree, cell\nspring, bat, mole\nseal, match, bark",
        "bank, plant\nword, note\ntree, cell",
        "form, water, 1984\nbank, plant, 2001",
        "bank\nplant\nwater, 1984",
        "catch 22\nbank\n20 questions",
        "word|words\nbank|banks\nJahr|Jahre\nrun|ran",
        "run/VERB\njahr*\nUS, us\nsoft_drink",
        "1984\n2001",
    ],
)
def test_rows_of_words_lose_none(saved, content, caplog):
    typed = [cell.strip() for cell in content.replace("\n", ",").split(",")]
    assert read_entries(saved("w.txt", content)) == typed and not caplog.text


@pytest.mark.parametrize(
    ("content", "named"),
    [
        *(
            (f"rank,{name},count\n1,plant,73\n2,soft drink,5\n", name)
            for name in ["token", "Type", "form", "item"]
        ),
        ("My counts, May\nLexeme;per million\nplant;73,5\nsoft drink;1,2\n", "My counts"),
        ("#,word\n73,plant\n2,soft drink\n", "73"),
        (",word\n0,plant\n73,soft drink\n", "73"),
        ("form,gloss\nplant,herb\nsoft drink,soda\n", "herb"),
        ('word,note\nplant,"green,\nor a works"\nsoft drink,\n,stray\n', "stray"),
        ("word,pos\nplant,NN\nsoft drink,NN\n", "NN"),
        ("Vokabel;Anzahl\nplant;73\nsoft drink;5\n", "Vokabel"),
        ("73,plant\n5,soft drink\n", "73"),
        ("1\tplant\tn\t1,073\n2\tsoft drink\tn\t5\n", "1,073"),
        ("     73 plant\n      5 soft drink\n      2 \n", "73"),
        ("rank word count\n1 plant 73\n2 soft drink 5\n", "73"),
        ("plant 73\nsoft drink 5\n", "73"),
        ("1. plant\n2. soft drink\n", "2."),
        ("#metoo\nplant\nsoft drink\n", "#metoo"),
    ],
)
def test_a_table_gives_its_words_and_a_warning_names_the_rest(saved, content, named, caplog):
    assert read_entries(saved("w.txt", content)) == ["plant", "soft drink"]
    assert "w.txt" in caplog.text and named in caplog.text


def test_a_frequency_list_may_count_numbers_and_punctuation(saved):
    assert read_entries(saved("w.txt", '  9 the\n  7 ,\n  4 "\n  2 1984\n')) == ["the", ",", '"', "1984"]


@pytest.mark.parametrize(
    "content",
    [
        "word,pos\nrun,VERB\nEssen,NOUN\n",
        "Part of speech;Lemma;n\nverb;run;3\nnoun;Essen;1\n",
        "form\tUPOS\nrun\tVERB\nEssen\tNOUN\n",
        "run,VERB\nEssen,NOUN\n",
    ],
)
def test_universal_tags_join_their_words(saved, content):
    assert read_entries(saved("w.csv", content)) == ["run/VERB", "Essen/NOUN"]


WORDS = st.sampled_from(["word", "term", "form", "type", "note", "count", "bank", "1984", "soft drink", "US"])


@given(st.lists(st.lists(WORDS, min_size=1, max_size=3), min_size=1, max_size=4), st.sampled_from(",;\t"))
def test_each_cell_is_an_entry_or_is_named(tmp_path_factory, rows, separator):
    path = tmp_path_factory.mktemp("list") / "w.txt"
    path.write_text("\n".join(map(separator.join, rows)))
    with pytest.MonkeyPatch.context() as patch:
        warned = []
        patch.setattr("wordregions.corpus.search.word_lists.log.warning", lambda *parts: warned.append(parts))
        entries = read_entries(path)
    assert all(cell in entries or cell in str(warned) for row in rows for cell in row)


def test_a_spreadsheets_error_is_no_comment(saved):
    assert read_entries(saved("w.csv", "rank,token,count\n#N/A,plant,7\n2,bank,5\n")) == ["plant", "bank"]


def test_a_table_whose_words_are_missing_is_empty(saved):
    with pytest.raises(InputError, match=r"w\.csv: the word list is empty"):
        read_entries(saved("w.csv", "rank,token,count\n1,,7\n2,,5\n"))
