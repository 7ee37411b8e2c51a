import gzip
import json
from xml.sax.saxutils import escape

import pandas as pd
import pytest
import smart_open

from wordregions import InputError
from wordregions.corpus.documents import Document
from wordregions.corpus.formats.readers import read_documents
from wordregions.corpus.tally import Tally
from wordregions.corpus.text.splitting import split_sentences
from wordregions.corpus.text.wiki_markup import clean, strip_wikitext
from wordregions.experiment.data.sources import SAMPLE_CORPUS

ARTICLES = {
    "Café & bar": ["The café opened in 1950. Dr. Roe ran it.", "It sells 3.5 tons of tea"],
    "Plant": ["A plant needs light."],
}
SENTENCES = [
    "The café opened in 1950.",
    "Dr. Roe ran it.",
    "It sells 3.5 tons of tea",
    "A plant needs light.",
]


def page(number, title, text, namespace=0, extra=""):
    revision = f"<revision><id>{number}</id><text>{escape(text)}</text></revision>"
    return (
        f"<page><title>{escape(title)}</title><ns>{namespace}</ns><id>{number}</id>{extra}{revision}</page>\n"
    )


RECORDS = [{"title": title, "text": "\n".join(lines)} for title, lines in ARTICLES.items()]
CONTENT = {
    "dump.xml": '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/">\n<siteinfo></siteinfo>\n'
    + "".join(page(number, **record) for number, record in enumerate(RECORDS, 1))
    + page(8, "Talk:Plant", "Talk is no article.", namespace=1)
    + page(9, "Plants", "#REDIRECT [[Plant]]", extra='<redirect title="Plant" />')
    + "</mediawiki>\n",
    "wiki_00": "".join(
        f'<doc id="1" url="u" title="{escape(r["title"])}">\n{r["title"]}\n\n{r["text"]}\n\n</doc>\n'
        for r in RECORDS
    ),
    "articles.jsonl": "".join(json.dumps(record) + "\n" for record in RECORDS),
    "articles.json": json.dumps(RECORDS, indent=1),
    "articles.html": "".join(f"<p>{line}</p>\n" for lines in ARTICLES.values() for line in lines),
    "articles.xml": "<all>\n"
    + "".join(f"<line>{line}</line>\n" for lines in ARTICLES.values() for line in lines)
    + "</all>",
    "articles.txt": "".join(record["text"] + "\n" for record in RECORDS),
}


def write(path, text):
    with smart_open.open(path, "wb") as stream:
        stream.write(text.encode())
    return path


def sentences(path, **options):
    return [
        sentence for article in read_documents(path, **options) for sentence, _ in split_sentences(article)
    ]


@pytest.mark.parametrize("compression", ["", ".gz", ".bz2", ".xz", ".zst"])
@pytest.mark.parametrize("name", CONTENT)
def test_every_format_gives_the_same_sentences(tmp_path, name, compression):
    assert sentences(write(tmp_path / (name + compression), CONTENT[name])) == SENTENCES


@pytest.mark.parametrize("name", CONTENT)
def test_bom_crlf_and_blank_lines_change_nothing(tmp_path, name):
    text = "\ufeff" + CONTENT[name].replace("\n", "\r\n\r\n")
    assert sentences(write(tmp_path / name, text)) == SENTENCES


@pytest.mark.parametrize("name", ["dump.xml", "wiki_00", "articles.txt"])
def test_accents_are_composed_only_in_wikipedia(tmp_path, name):
    found = sentences(write(tmp_path / name, CONTENT[name].replace("é", "e\u0301")))
    assert found[0] == f"The {'cafe' + chr(0x301) if name == 'articles.txt' else 'café'} opened in 1950."


def test_parquet_with_its_own_column(tmp_path):
    path = tmp_path / "part.parquet"
    pd.DataFrame([*RECORDS, {"title": "Empty", "text": None}]).rename(columns={"text": "Body"}).to_parquet(
        path
    )
    assert sentences(path, text_field="body") == SENTENCES
    with pytest.raises(InputError, match=r"corpus\.text_field"):
        sentences(path)


@pytest.mark.parametrize("compression", [".gz", ".bz2", ".xz", ".zst"])
def test_a_cut_archive_is_named(tmp_path, compression):
    path = write(tmp_path / f"cut.txt{compression}", CONTENT["articles.txt"])
    path.write_bytes(path.read_bytes()[:-12])
    with pytest.raises(InputError, match=r"cut\.txt"):
        sentences(path)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("dump.xml", CONTENT["dump.xml"][:-60].encode(), "not a whole MediaWiki"),
        ("a.xml", b"<TEI><p>Text</p>", "line 1: not well-formed XML .the file is cut short"),
        ("a.xml", b"<a>\nTea & milk</a>", "line 2: not well-formed XML"),
        ("a.xml", b"<?xml version='1.0' encoding='runic'?><a/>", "declares the unknown encoding 'runic'"),
        ("a.json", b'[{"text": "Fine."}, {"text": ', "after item 1, or is cut short"),
        ("a.json", b'[{"body": "Fine."}]', "item 1: no text .* The fields are body"),
        ("a.conllu", b"# text = A\n1 A a DET _ _ 0 root _ _\n", "line 2: 1 tab-separated columns"),
        ("a.vrt", b"<s>\nA\tDT\ta\n", "cut short"),
        ("a.epub", b"PK\3\4", r"\.epub files are not read"),
        ("a.doc", b"\xd0\xcf\x11\xe0", r"\.doc files are not read"),
        ("a.txt", b"PK\3\4\x14\0\xff", "is a ZIP archive"),
        ("a.txt", gzip.compress(b"A plant.", mtime=0), r"is compressed; add \.gz"),
        ("a.dat", bytes(range(256)), "is a binary file"),
        ("a.txt", b"%PDF-1.4\n\xff", "cannot be read as a PDF"),
        ("a.docx", b"A plant.", "is no Word document"),
        ("a.txt", "Растение".encode("cp1251"), "not UTF-8"),
        ("wiki_00", CONTENT["wiki_00"][:-8].encode(), "'Plant' has no </doc>"),
        ("a.jsonl", b'{"text": "Fine."}\n{"text": ', "line 2: not JSON"),
        ("a.txt", "Un café".encode("latin-1"), "not UTF-8"),
        ("a.txt", "A plant".encode("utf-16-le"), "not UTF-8"),
        ("a.xlsx", b"", "is no XLSX file"),
        ("a.xls", b"", r"\.xls files are not read"),
        ("a.tar.gz", b"", r"\.tar files are not read"),
        ("a.parquet", b"no parquet", "cannot be read"),
    ],
)
def test_bad_files_name_the_cause(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        sentences(tmp_path / name)


@pytest.mark.parametrize("format", ["auto", "text"])
def test_files_without_text_are_skipped_by_name(tmp_path, format):
    files = {
        "a.PNG": b"\xff",
        "Thumbs.db": b"\xd0\xcf\x11\xe0",
        "~$a.docx": b"\0",
        "scan": b"\x89PNG",
        "b.txt": b"",
    }
    tally = Tally()
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
        assert sentences(tmp_path / name, format=format, tally=tally) == []
    assert tally.examples == {"files without text": list(files)}


def test_what_a_dump_leaves_out_is_counted(tmp_path):
    text = "[[Kategorie:Pflanze]]__KEIN_INDEX__[[datei:A.ogg|Ton]]\n"
    text += "Kurz.\n{|\n|a\n|}\n! Kopf\nSie braucht viel Licht."
    names = '<namespace key="6">Datei</namespace><namespace key="14">Kategorie</namespace>'
    dump = CONTENT["dump.xml"].replace("</siteinfo>", f"<namespaces>{names}</namespaces></siteinfo>")
    tally = Tally()
    path = write(tmp_path / "dump.xml", dump.replace("A plant needs light.", text))
    _, plant = read_documents(path, tally=tally)
    assert [text for text, _ in split_sentences(plant, "de", None, tally)] == ["Sie braucht viel Licht."]
    assert tally.skipped == {
        "wiki pages that are not articles": 1,
        "redirects": 1,
        "wiki tables": 1,
        "table rows and other lines of wiki markup": 1,
        "sentences of under 4 words": 1,
    }


@pytest.mark.parametrize(
    ("url", "expected"),
    [("https://en.wikipedia.org/wiki?curid=1", []), ("https://example.org/1", ["Oslo () is big"])],
)
def test_only_records_from_wikipedia_are_cleaned(tmp_path, url, expected):
    record = {"id": "1", "revid": "2", "url": url, "title": "Oslo", "text": "Oslo () is big"}
    [document] = read_documents(write(tmp_path / "wiki_00", json.dumps(record)))
    assert [text for text, _ in split_sentences(document, min_words=None)] == expected


def test_another_programs_doc_is_no_article(tmp_path):
    [document] = read_documents(write(tmp_path / "a.txt", '<doc year="1990">\n! Oslo () is big\n</doc>\n'))
    assert document.metadata == {"year": 1990} and sentences(tmp_path / "a.txt") == ["! Oslo () is big"]


@pytest.mark.parametrize(
    "content",
    [
        '["A bank.", null, "A café."]',
        '[{"Text": "A bank.", "n": 1.5}, {"Text": ""}, {"Text": "A café."}]',
        '{"version": 1,\n "data": [{"text": "A bank."}, {"text": null}, {"text": "A café."}]}',
        '{\n"text": "A bank."\n}\n{"text": " "}\n{\n"text": "A café."\n}',
    ],
)
def test_json_arrays(tmp_path, content):
    tally = Tally()
    documents = list(read_documents(write(tmp_path / "a.json", content), tally=tally))
    assert [(each.number, each.text) for each in documents] == [(1, "A bank."), (3, "A café.")]
    assert json.dumps(documents[0].metadata) in ("{}", '{"n": 1.5}')
    assert tally.examples == {"documents without text": ["a.json:2"]}


@pytest.mark.parametrize(
    ("raw", "expected"),
    [
        ("One&lt;br&gt;two<BR/>three &amp; four", "One two three & four"),
        ('Fact.<ref name="a">Smith 1999</ref> More<ref name=b/>.', "Fact. More."),
        ("Oslo () is formula_3 big (; born 1950)", "Oslo is big (born 1950)"),
        ("Half an emoji \ud83d here", "Half an emoji here"),
        ("!colspan=5|Railway", ""),
        ("If a<b and c>d, cut&copy </script> at 50%", "If a<b and c>d, cut&copy </script> at 50%"),
    ],
)
def test_residue_goes_and_text_stays(raw, expected):
    assert clean(raw) == expected


def test_wikitext_becomes_prose_without_holes():
    source = (
        "{{Infobox|a=b}}\n== History ==\n[[File:A.jpg|thumb|A [[caption]]]]\n'''Oslo''' lies "
        "{{convert|5|to|7|km|mi}} from the [[North Sea|sea]].<ref>{{cite|x}}</ref>\n"
        "{|\n|cell\n|}\n[[Category:X]]"
    )
    assert clean(strip_wikitext(source)) == "Oslo lies 5 to 7 km from the sea."


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("[[File: A.jpg|thumb|A pot]][[Category: Plants]][[Datei:A.jpg|mini|Topf]]Text.", ["Text."]),
        ("{{As of|2010}}, it is <small>{{convert|5|km}}</small> long.", ["As of 2010, it is 5 km long."]),
        ("{|\n|a\n{|\n|b\n|}\nleak\n|}\nIt has {{formatnum:1200}} staff.", ["It has 1200 staff."]),
        ("It was\nbuilt in\nthe city.\n* One\n* two", ["It was built in the city.", "One", "two"]),
    ],
)
def test_harder_wikitext(source, expected):
    assert [text for text, _ in split_sentences(Document(0, source, is_wikitext=True))] == expected


def test_half_an_emoji_in_a_json_array(tmp_path):
    assert sentences(write(tmp_path / "a.json", json.dumps(["A \ud83d bank"]))) == ["A \ufffd bank"]


def test_wrapped_lines_are_joined_unless_the_format_is_text(tmp_path):
    path = write(tmp_path / "book.txt", "It was in want of a\nplant. It had\nnone.\n\nA Title\n\nThe end.\n")
    expected = ["It was in want of a plant.", "It had none.", "A Title", "The end."]
    assert sentences(path) == sentences(path, format="paragraphs") == expected
    assert sentences(path, format="text")[:2] == ["It was in want of a", "plant."]


def test_a_real_dump_comes_out_as_prose(packaged):
    first = next(read_documents(packaged(SAMPLE_CORPUS)))
    text = [text for text, _ in split_sentences(first, min_words=4)]
    assert first.title == "Anarchism"
    assert text[0].startswith("Anarchism is a political philosophy")
    assert not [sentence for sentence in text if any(mark in sentence for mark in ("{{", "[[", "<ref", "=="))]
