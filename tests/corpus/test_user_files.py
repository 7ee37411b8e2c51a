"""Corpora and benchmarks as editors and spreadsheets save them."""

import csv
import io

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordregions import InputError
from wordregions.config.catalog import SPLITS, dataset_name
from wordregions.corpus.documents import Document
from wordregions.corpus.formats.readers import read_documents
from wordregions.corpus.text.splitting import split_sentences
from wordregions.experiment.data.benchmarks import read_contexts, read_relations
from wordregions.experiment.data.own import import_benchmark

TEXTS = ['Tea, "milk"; and a café.', "=SUM(1) stays text."]


@pytest.fixture
def saved(tmp_path):
    def save(name, content):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return save


def texts(path, **options):
    return [article.text for article in read_documents(path, **options)]


def table(rows, **dialect):
    stream = io.StringIO()
    csv.writer(stream, **dialect).writerows(rows)
    return stream.getvalue()


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("top", [[], [["The text"], []], [["Text", ""], ["", ""]]])
def test_a_text_column_under_any_title_and_separator(saved, separator, top):
    rows = [*top, ["Id", " TEXT "], [1, TEXTS[0]], [], ["", ""], [2, TEXTS[1]]]
    assert texts(saved("a.csv", "\ufeff" + table(rows, delimiter=separator))) == TEXTS


def test_the_other_cells_are_metadata(saved):
    [document] = read_documents(saved("a.csv", "Year;code;text;;Year;note\r\n1990.0;007;A bank.;x;2;\r\n"))
    assert document.metadata == {"Year": 1990, "code": "007", "column 4": "x", "column 5": 2}


def test_one_column_and_unquoted_tabs(saved):
    assert texts(saved("a.csv", "text\nTea, milk; sugar\n")) == ["Tea, milk; sugar"]
    for ids in (("ann", "bob2"), ("1", "1.5")):
        assert texts(saved("a.tsv", 'id\ttext\n{}\t"Yes\n{}\tno"\t\n'.format(*ids))) == ['"Yes', 'no"']
    assert texts(saved("a.tsv", 'id\ttext\n1\t"Yes," he said\n2\t"No\n')) == ['"Yes," he said', '"No']


@pytest.mark.parametrize("name", ["a.txt", "a.tsv"])
@pytest.mark.parametrize(
    ("header", "field"),
    [("", "column 1"), ("My corpus\n\n", "column 1"), ("id\tsentence\n", "id"), ("ID\tText\n", "ID")],
)
def test_ids_before_a_tab_are_metadata_and_quotes_merge_no_rows(saved, name, header, field):
    lines = ['"We left the bank early', 'and never came back."', "The text ends here."]
    path = saved(name, header + "".join(f"{number}\t{line}\n" for number, line in enumerate(lines, 1)))
    found = [(each.metadata, each.text) for each in read_documents(path)]
    assert found == [({field: number}, line) for number, line in enumerate(lines, 1)]


@pytest.mark.parametrize(
    "content",
    ["\tIt was a dark night.\n\tThe bank was shut.\n", "The bank is shut now.\tDie Bank ist jetzt zu.\n" * 2],
)
def test_other_tabs_are_white_space(saved, content):
    assert texts(saved("a.txt", content)) == [line.strip() for line in content.splitlines()]


@given(st.lists(st.text(' \t\n,;"aé=', min_size=1).map("x{}x".format), min_size=1), st.sampled_from(",;\t"))
def test_any_cell_that_csv_writes_reads_back(tmp_path_factory, cells, separator):
    path = tmp_path_factory.mktemp("cells") / "a.csv"
    path.write_bytes(table([["id", "text"], *enumerate(cells)], delimiter=separator).encode())
    assert texts(path) == cells


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,body\n1,a\n", "no column headed 'text'"),
        ("text,Text\na,b\n", "two columns headed"),
        ("id,text\n1,Tea, milk\n", "line 2: 3 cells under 2 headings"),
        ('id,text\n1,a\n2,"Tea and', "line 3: the file is cut short"),
        ("id,text\n1,café".encode()[:-1], "may be cut short"),
        ("id,text\n1,café au lait".encode("cp1252"), "is not UTF-8 text"),
    ],
)
def test_a_bad_table_names_the_cause(saved, content, message):
    with pytest.raises(InputError, match=rf"a\.csv.*{message}"):
        texts(saved("a.csv", content))


@pytest.mark.parametrize(
    ("encoding", "word"), [("cp1252", "café"), ("utf-16-le", "café"), ("shift_jis", "銀行")]
)
def test_another_encoding_is_an_option(saved, encoding, word):
    path = saved("a.txt", f"{word}\r\n".encode(encoding))
    assert texts(path, encoding=encoding) == [word]
    with pytest.raises(InputError, match=r"a\.txt is .*not UTF-8"):
        texts(path)


@pytest.mark.parametrize("unit", ["A plant needs some light. ", "a plant needs some light "])
def test_a_long_line_loses_no_word(unit):
    sentences = [text for text, _ in split_sentences(Document(0, unit * 20_000))]
    assert " ".join(sentences) == (unit * 20_000).strip()
    assert len(sentences) == (20_000 if "." in unit else 1)


def test_a_relation_file_is_split_without_leaks(saved, tmp_path):
    rows = [(f"a{n}", f"b{n}", "xy"[n % 2]) for n in range(50)]
    path = saved("r.csv", table([("Word 1", "Word 2", "Label"), *rows, *((b, a, x) for a, b, x in rows)]))
    for split in SPLITS:
        import_benchmark("relations", [path], split, "utf-8", 0, tmp_path / split)
    splits = [read_relations(tmp_path / split) for split in SPLITS]
    assert list(map(len, splits)) == [70, 10, 20] and len(pd.concat(splits).drop_duplicates()) == 100
    assert all(set(split["word1"]) == set(split["word2"]) for split in splits)


def test_a_context_file_of_three_columns(saved, tmp_path):
    rows = [("First", "Second", "Score"), ('"A" <b>Plant</b>; it grows', "the <b>café</b>", "3,5")]
    import_benchmark(
        "context", [saved("c.csv", table(rows, delimiter=";"))], "all", "utf-8", 0, tmp_path / "c"
    )
    assert read_contexts(tmp_path / "c").to_numpy().tolist() == [
        ["plant", '"A" Plant; it grows', 4, 9, "café", "the café", 4, 8, 3.5]
    ]


def test_an_own_set_cannot_pass_for_a_known_one():
    assert list(map(dataset_name, ["men", "data/MEN.csv", "My pairs.tsv"])) == ["men", "own_men", "my_pairs"]
