"""TEI, other XML, HTML, Word and PDF."""

import sys

import pytest

from wordregions import InputError
from wordregions.corpus.documents import Token
from wordregions.corpus.formats.readers import read_documents
from wordregions.corpus.tally import Tally
from wordregions.corpus.text.splitting import split_sentences

HEADER = """<teiHeader><fileDesc><titleStmt><title>Notes</title>
<author><forename>Ann</forename><surname>Roe</surname></author></titleStmt>
<publicationStmt><date>2020</date></publicationStmt>
<sourceDesc><bibl><date when="1851-05">May</date></bibl></sourceDesc></fileDesc></teiHeader>"""


def tei(body, root="TEI"):
    return f'<{root} xmlns="http://www.tei-c.org/ns/1.0">{HEADER}<text><body>{body}</body></text></{root}>'


@pytest.fixture
def read(tmp_path):
    def read(name, content, **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read_documents(tmp_path / name, **options))

    return read


def sentences(documents):
    return [sentence for document in documents for sentence, _ in split_sentences(document)]


@pytest.mark.parametrize("root", ["TEI", "TEI.2"])
@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("<head>One</head><p><hi>B</hi>ob<hi>bin</hi>\n   Caf&eacute;.</p>", ["One", "Bobbin Café."]),
        ('<p>A bob-\n <lb break="no"/> bin and<lb/>a green-<lb/>house.</p>', ["A bobbin and a greenhouse."]),
        ("<p>A <choice>\n<sic>bobin</sic>\n<corr>bobbin</corr>\n</choice>.</p>", ["A bobbin."]),
        ("<p>A <app><lem>bobbin</lem><rdg>reel</rdg></app><note><p>Sic.</p></note>.</p>", ["A bobbin."]),
        ("<lg><l>She wound</l><l>The bobbin.</l></lg>", ["She wound The bobbin."]),
    ],
)
def test_tei_text(read, root, body, expected):
    assert sentences(read("a.xml", tei(body, root))) == expected


def test_tei_metadata_and_what_is_left_out(read):
    tally = Tally()
    body = '<div type="act"><sp who="#ann"><p>Go<fw>12</fw><note>Far.</note>.</p></sp><p>No.</p></div>'
    first, second, third = read(
        "a.xml", f"<teiCorpus>\n{tei(body)}\n{tei('<p>Yes.</p>')}</teiCorpus>", tally=tally
    )
    header = {"title": "Notes", "author": "Ann Roe", "date": "1851-05"}
    assert first.metadata == header | {"type": "act", "who": "ann"}
    assert (second.metadata, third.metadata) == (header | {"type": "act"}, header)
    assert [(each.number, each.indent) for each in (first, second, third)] == [(2, 0), (2, 4), (6, 0)]
    assert tally.skipped == {"notes": 1, "running heads and page numbers": 1}


@pytest.mark.parametrize("sentence", ["<s>{}</s>", "{}"])
@pytest.mark.parametrize("gap", ["", "\n  "])
def test_tei_words(read, sentence, gap):
    words = (
        '<w lemma="she" pos="PRON">She</w>',
        '<w lemma="run" pos="VERB" join="right">ran</w>',
        "<pc>.</pc>",
    )
    documents = read("a.xml", tei(f"<p>{sentence.format(gap.join(['', *words, ''])) * 2}</p>"))
    assert [(each.text, each.indent) for each in documents] == [("She ran.", 0), ("She ran.", 9)]
    assert documents[1].tokens == [
        Token(0, 3, "she", "PRON"),
        Token(4, 7, "run", "VERB"),
        Token(7, 8, "", ""),
    ]


def test_an_external_entity_is_counted_and_not_read(read, tmp_path):
    (tmp_path / "other.txt").write_text("elsewhere")
    tally = Tally()
    entities = f'<!ENTITY own "here"><!ENTITY other SYSTEM "{tmp_path}/other.txt">'
    documents = read("a.xml", f"<!DOCTYPE a [{entities}]><a>It is &own;&other;.</a>", tally=tally)
    assert sentences(documents) == ["It is here."] and tally.skipped.total() == 1


def test_other_xml_in_its_own_encoding(read):
    text = """<?xml version="1.0" encoding="ISO-8859-1"?><all lang="fr">
<post year="1990"><subject>Un café</subject><message><who>Ann</who> a <x>bu</x>.</message></post>
<post year="1991">Non.</post></all>"""
    assert [(each.number, each.text, each.metadata) for each in read("a.xml", text.encode("latin-1"))] == [
        (2, "Un café", {"lang": "fr", "year": 1990}),
        (2, "Ann a bu.", {"lang": "fr", "year": 1990}),
        (3, "Non.", {"lang": "fr", "year": 1991}),
    ]


def test_the_words_of_a_sentence_in_other_xml(read):
    [document] = read("a.xml", '<all><s><wf lemma="we">We</wf><wf pos="VB">ran</wf><punc>.</punc></s></all>')
    assert (document.text, document.tokens[:2]) == ("We ran.", [Token(0, 2, "we", ""), Token(3, 6, "", "VB")])


@pytest.mark.parametrize("name", ["a.html", "a.txt"])
def test_html_gives_what_a_browser_shows(read, name):
    page = """<!DOCTYPE html><html><head><title>A page</title><meta name="author" content="Ann">
<style>p {}</style><script>let a = "<p>bank</p>";</script></head><h1>Banks</h1><!-- a bank -->
<p>The <b>b</b>ank &amp;
Co<p>One<br>Two<ul><li>Tea<li>Milk</ul><pre>It ran on and\non to the sea.\n\nEnd</pre>"""
    documents = read(name, page)
    expected = ["Banks", "The bank & Co", "One", "Two", "Tea", "Milk", "It ran on and on to the sea.", "End"]
    assert sentences(documents) == expected
    assert documents[0].metadata == {"title": "A page", "author": "Ann"}


def test_docx(tmp_path):
    document = pytest.importorskip("docx").Document()
    document.core_properties.author = "Ann"
    document.add_paragraph("The b").add_run("ank shut.").bold = True
    document.add_table(1, 1).cell(0, 0).text = "In a cell."
    document.save(tmp_path / "a.docx")
    found = [(each.number, each.text, each.metadata) for each in read_documents(tmp_path / "a.docx")]
    assert found == [(1, "The bank shut.", {"author": "Ann"}), (2, "In a cell.", {"author": "Ann"})]


def pdf(path, *pages):
    from matplotlib.backends.backend_pdf import PdfPages
    from matplotlib.figure import Figure

    pytest.importorskip("pypdf")
    with PdfPages(path) as file:
        for text in pages:
            figure = Figure()
            figure.text(0.1, 0.5, text)
            file.savefig(figure)
    return path


@pytest.mark.parametrize("name", ["a.pdf", "a.txt"])
def test_pdf(tmp_path, name):
    tally = Tally()
    path = pdf(tmp_path / name, "", "The beans ripened in the green-\nhouse. She picked\nthem in June.\n2")
    [page] = read_documents(path, tally=tally)
    assert sentences([page]) == ["The beans ripened in the greenhouse.", "She picked them in June."]
    assert page.number == 2 and tally.examples == {"PDF pages without text": [f"{name}:1"]}


def test_a_scan_is_said_to_be_one(tmp_path):
    with pytest.raises(InputError, match=r"a\.pdf is a PDF without text, probably a scan"):
        list(read_documents(pdf(tmp_path / "a.pdf", "")))


@pytest.mark.parametrize(("name", "module"), [("a.pdf", "pypdf"), ("a.docx", "docx")])
def test_a_missing_library_names_the_extra(read, monkeypatch, name, module):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(InputError, match=f"{name} .* extra `documents`"):
        read(name, "")
