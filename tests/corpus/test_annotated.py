"""CoNLL-U and vertical files."""

import gzip
import re

import conllu
import pytest

from wordregions.corpus.formats.readers import read_documents

CONLLU = """# newdoc id = d1
# meta::year = 1990
# sent_id = 1
# speaker = Ann
# text = Im  Haus.
1-2 Im _ _ _ _ _ _ _ _
1 In in ADP _ _ 3 case _ _
2 dem der DET _ _ 3 det _ _
3 Haus Haus NOUN _ _ 0 root _ SpaceAfter=No
3.1 ist sein AUX _ _ _ _ _ _
4 . _ _ $. _ 3 punct _ _

# sent_id = 2
1 Ja ja INTJ _ _ 0 root _ SpaceAfter=No
2 ! ! PUNCT _ _ 1 punct _ _

# newdoc
1 Nein _ _ _ _ 0 root _ _
"""
CONLLU = re.sub(r"(?m)^\d.*", lambda line: line[0].replace(" ", "\t"), CONLLU)
WORDS = [("Plovers", "plover", "NNS"), ("ran", "run", "VVD"), ("past", "past", "RB"), (".", ".", "SENT")]


@pytest.fixture
def read(tmp_path):
    def read(name, text):
        (tmp_path / name).write_bytes(text.encode())
        return list(read_documents(tmp_path / name))

    return read


def words(document):
    return [(document.text[start:end], lemma, pos) for start, end, lemma, pos, *_ in document.tokens]


@pytest.mark.parametrize("name", ["a.conllu", "a.txt"])
@pytest.mark.parametrize("line_break", ["\n", "\r\n"])
def test_conllu(read, name, line_break):
    first, second, third = read(name, "\ufeff" + CONLLU.replace("\n", line_break))
    assert [(each.number, each.indent, each.text) for each in (first, second, third)] == [
        (1, 0, "Im  Haus."),
        (1, 10, "Ja!"),
        (17, 0, "Nein"),
    ]
    assert words(first) == [
        ("Im", "in", "ADP"),
        ("Im", "der", "DET"),
        ("Haus", "Haus", "NOUN"),
        (".", "", "$."),
    ]
    assert first.metadata == {"newdoc_id": "d1", "year": 1990, "sent_id": 1, "speaker": "Ann"}
    assert second.metadata == {"newdoc_id": "d1", "year": 1990, "sent_id": 2}
    assert not third.metadata and not third.tokens


def test_conllu_plus(read):
    [document] = read("a.conllup", "# global.columns = ID FORM UPOS LEMMA\n1\tran\tVERB\trun\n")
    assert words(document) == [("ran", "run", "VERB")]


@pytest.mark.parametrize("name", ["en_pud-ud-test", "de_pud-ud-test", "ru_pud-ud-test", "ja_gsd-ud-dev"])
def test_a_treebank_reads_as_the_conllu_package_reads_it(shared_data, name):
    path = shared_data / "corpora" / f"{name}.conllu.gz"
    documents = list(read_documents(path))
    reference = conllu.parse(gzip.decompress(path.read_bytes()).decode())
    for document, sentence in zip(documents, reference, strict=True):
        gold = [word for word in sentence if isinstance(word["id"], int)]
        ranges = [word for word in sentence if isinstance(word["id"], tuple) and word["id"][1] == "-"]
        surface = {n: word["form"] for word in ranges for n in range(word["id"][0], word["id"][2] + 1)}
        assert document.text == sentence.metadata["text"]
        assert document.metadata["sent_id"] == sentence.metadata["sent_id"]
        assert words(document) == [
            (surface.get(word["id"], word["form"]), word["lemma"] * (word["lemma"] != "_"), word["upos"])
            for word in gold
        ]
    places = [(each.number, each.indent) for each in documents]
    assert places == sorted(set(places))


@pytest.mark.parametrize("name", ["a.vrt", "a.txt", "a.xml"])
@pytest.mark.parametrize("sentence", ["<s>\n{}</s>\n", "{}"])
@pytest.mark.parametrize(
    ("comment", "row"),
    [
        ("", "{0}\t{1}\t{2}\n"),
        ("", "{0}\t{2}\t{1}\n"),
        ("", "{0}\t{2}\t{1}-x\n"),
        ("<!-- #vrt positional-attributes: word ref msd pos lemma -->\n", "{0}\t1\tSg\t{2}\t{1}\n"),
    ],
)
def test_vertical_columns_in_any_order(read, name, sentence, comment, row):
    body = sentence.format("".join(row.format(*word) for word in WORDS))
    documents = read(name, f'{comment}<doc id="a" year="1990" title="A &amp; B">\n{body * 2}</doc>\n')
    assert list(map(words, documents)) == [WORDS, WORDS]
    assert [(each.number, each.indent) for each in documents] == [(1 + bool(comment), n) for n in (0, 19)]
    assert documents[1].metadata == {"id": "a", "year": 1990, "title": "A & B"}


def test_vertical_glue_entities_and_structures(read):
    text = '<text id="t">\n<s id="1">\n<ne type="ORG">\nR&amp;D\t<unknown>\n</ne>\nran\trun-v\n'
    [document] = read("a.vert", text + "<g/>\n<\t<-x\n</s>\n</text>\n")
    assert (document.text, document.metadata) == ("R&D ran<", {"id": "t", "s_id": 1})
    assert words(document) == [("R&D", "", ""), ("ran", "run", "v"), ("<", "<", "x")]


def test_one_column_is_no_wikiextractor_file(read):
    [document] = read(
        "corpus", '<doc id="1" url="u" title="A">\n<s>\nA\nplover\nran\n<g/>\n.\n</s>\n</doc>\n'
    )
    assert (document.text, document.tokens) == ("A plover ran.", ())


def test_chinese_lines_between_tags_are_no_vertical_file(read):
    [document] = read("a.txt", '<doc id="1">\n' + "她每天早上吃一个苹果。\n" * 30 + "</doc>\n")
    assert document.text.count("\n") == 29


def test_a_taggers_output_without_structures(read):
    assert (
        list(map(words, read("a.txt", "".join(f"{a}\t{c}\t{b}\n" for a, b, c in WORDS * 2)))) == [WORDS] * 2
    )
