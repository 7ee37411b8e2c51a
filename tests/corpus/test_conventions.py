"""Formats read as their own manuals describe them."""

import logging

import pandas as pd
import pytest

from wordregions import InputError, find
from wordregions.corpus.lemmas.tag_sets import parts_of_speech, tag_set_of


@pytest.fixture
def lines(tmp_path):
    def found(name, text, word, language="en", **options):
        (tmp_path / name).write_text(text, "utf-8")
        return find(tmp_path / name, [word], language, **options).to_frame()

    return found


def tei(body):
    return f"<TEI><teiHeader/><text><body>{body}</body></text></TEI>"


@pytest.mark.parametrize(
    "body",
    [
        "<p>A <app><rdgGrp><rdg>mille</rdg></rdgGrp><rdgGrp><lem>millstone</lem></rdgGrp></app> fell.</p>",
        "<p>A <index><term>millstone</term></index>millstone fell.</p>",
        "<listWit><witness>The millstone codex</witness></listWit><p>A millstone fell.</p>",
        '<p>A mill<pc force="weak">-</pc>\n<lb break="no"/>stone fell.</p>',
        '<s>A <w lemma="millstone">mill<pc>-</pc><lb break="no"/>stone</w> fell.</s>',
        '<p>A millstone<gap extent="2 words"><desc>lost</desc></gap> fell.</p>',
    ],
)
def test_tei(lines, body):
    assert lines("a.xml", tei(body), "millstone", lemmas=True)["text"].tolist() == ["A millstone fell."]


def test_a_speakers_label_is_metadata(lines):
    found = lines("a.xml", tei('<sp who="#k"><speaker>King.</speaker><l>A king am I.</l></sp>'), "king")
    assert found[["text", "speaker", "who"]].to_numpy().tolist() == [["A king am I.", "King", "k"]]


def test_alto_joins_a_word_that_only_a_hyphen_marks_as_broken(lines):
    page = """<alto><Layout><Page><TopMargin>
<TextBlock><TextLine><String CONTENT="harbour"/></TextLine></TextBlock>
</TopMargin><PrintSpace>
<TextBlock><TextLine><String CONTENT="A"/><String CONTENT="har"/><HYP CONTENT="¬"/></TextLine>
<TextLine><String CONTENT="bour."/></TextLine></TextBlock></PrintSpace></Page></Layout></alto>"""
    assert lines("a.xml", page, "harbour")["text"].tolist() == ["A harbour."]


def test_structures_in_a_vertical_file_may_nest_and_overlap(lines):
    sentence = "<s>\nA\n{}mill\n</s>\n"
    text = f'<text id="t">\n<page n="1">\n<div part="a">\n<div scene="b">\n{sentence.format("")}</div>\n'
    text += sentence.format('</page>\n<page n="2">\n') + f"</div>\n{sentence.format('')}</page>\n</text>\n"
    found = lines("a.vrt", text, "mill")[["text", "part", "scene", "n"]].fillna("").to_numpy().tolist()
    assert found == [["A mill", "a", "b", 1], ["A mill", "a", "", 1], ["A mill", "", "", 2]]


def test_parlamints_speeches_are_documents(lines):
    speech = '<speech id="{}" date="2020-03-04">\n<seg>\nVnto\tUnto\tunto\tADP\nmills\tmills\tmill\tNOUN\n'
    speech += "ran\tran\trun\tVERB\n</seg>\n<seg>\nNo\tNo\tno\tINTJ\n</seg>\n</speech>\n"
    found = lines("a.vert", speech.format("a") + speech.format("b"), "mill/NOUN")
    assert found[["text", "document", "year"]].to_numpy().tolist() == [
        ["Vnto mills ran", f"a.vert:{line}", 2020] for line in (1, 11)
    ]


def test_prague_lemmas_lose_their_notes(lines):
    rows = [
        "Státy\tstát-1_^(státní_útvar)\tNNIP1-----A----",
        "v\tv-1\tRR--6----------",
        "COVID-19\tCOVID-19\tXX-------------",
    ]
    text = "<s>\n{}\n</s>\n".format("\n".join(rows))
    for word in ("stát/NOUN", "v/ADP", "COVID-19"):
        assert len(lines("a.vrt", text, word, "cs", lemmas=True)) == 1


@pytest.mark.parametrize(
    "sentence",
    [
        "PRP:PRON MD:AUX VB:VERB IN:SCONJ PRP$:PRON NNS:NOUN WDT:DET EX:PRON PDT:DET",
        "PNP:PRON VBZ:AUX PRP:ADP PRF:ADP AT0:DET NN1-VVB:NOUN CJS:SCONJ DT0:DET XX0:PART",
        "pphs2:PRON vm:AUX iw:ADP io:ADP ii21:ADP appge:PRON dd1:DET csa:SCONJ md:ADJ nnt1@:NOUN ccb:CCONJ",
        "at:DET np-tl:PROPN bedz:AUX pps:PRON cs:SCONJ nn-hl:NOUN in:ADP",
        "Sl:ADP Cc:CCONJ Cs:SCONJ Q:PART I:INTJ Va-r3s-n:AUX Rgp:ADV Dd:DET Pp3msn:PRON Npmsn:PROPN Mlc:NUM",
        "ART:DET SUBST:NOUN PREP:ADP CONJ:CCONJ INTERJ:INTJ",
        "PPER:PRON PRF:PRON APPR:ADP VAFIN:AUX PPOSAT:DET PPOSS:PRON",
    ],
)
def test_closed_classes_are_read_by_the_sentences_tag_set(sentence):
    pairs = dict(each.split(":") for each in sentence.split())
    assert [tag for tag, pos in pairs.items() if pos not in parts_of_speech(tag, tag_set_of(pairs))] == []


def test_conllu_plus_without_ids(lines):
    text = "# global.columns = FORM LEMMA\nMills\tmill\nran\trun\n\n#\t#\n1\t1\nmill\tmill\n"
    assert lines("a.conllup", text, "mill", lemmas=True)["text"].tolist() == ["Mills ran", "# 1 mill"]


@pytest.mark.parametrize("text", ["The_DT mill_NN ran_VBD ._.\n", "[ The/DT mill/NN ]\nran/VBD\n./. \n"])
def test_words_with_their_tags(lines, text):
    assert lines("a.txt", text * 2, "mill/NOUN")["text"].tolist() == ["The mill ran ."] * 2


def test_slashes_and_underscores_in_other_text_stay(lines):
    assert len(lines("a.txt", "mill_wheel water_mill and/or_so\nhis/her mill/bank either/or\n", "wheel")) == 1


COCA_WORDS = [("The", "the", "at"), ("mills", "mill", "nn2"), *[("@", "@", "ii")] * 10, ("ran", "run", "vvd")]


@pytest.mark.parametrize(
    "text",
    [
        "\n@@17 The mills @ @ @ @ @ @ @ @ @ @ ran <p> No .\n",
        "##17\t\t\n" + "".join("\t".join(row) + "\n" for row in COCA_WORDS),
        "".join(
            f"17\t{n}\t" + "\t".join(row) + "\n" for n, row in enumerate([("@@17", "", "fo"), *COCA_WORDS])
        ),
    ],
)
def test_coca_with_its_table_of_sources(lines, tmp_path, text):
    (tmp_path / "sources.txt").write_text("textID\t#words\tyear\tgenre\n17\t3\t1995\tNEWS\n")
    found = lines("a.txt", text, "mill", lemmas=True, metadata=tmp_path / "sources.txt")
    assert found[["text", "year", "genre"]].to_numpy().tolist() == [["The mills", 1995, "NEWS"]]


def test_aozora(lines):
    text = (
        "夜の駅\n某\n\n"
        + "-" * 30
        + "\n《》：ルビ 駅\n"
        + "-" * 30
        + "\n｜夜汽車《よぎしゃ》が駅に着く※［＃「口＋世」］。\n"
    )
    found = lines("a.txt", text + "\n底本：「駅」\n初出：「某誌」\n　　　1915（大正4）年11月号\n", "駅", "ja")
    assert found[["text", "author", "year"]].to_numpy().tolist() == [["夜汽車が駅に着く〓。", "某", 1915]]


BOOK = "A work.\n\n*** START OF THIS PROJECT GUTENBERG EBOOK A LONG\nWORK ***\n\nHis work.\n\n"
BOOK += "End of Project Gutenberg's A Long Work\n\n"
BOOK += "*** END OF THIS PROJECT GUTENBERG EBOOK ***\n\nThis work is free.\n"


def test_gutenbergs_licence_in_any_container(lines):
    assert lines("a.txt", BOOK * 2, "work")["document"].tolist() == ["a.txt:6", "a.txt:18"]
    page = "<html><p>" + BOOK.replace("\n\n", "</p><p>")
    table = pd.DataFrame({"id": [1], "text": [BOOK.replace("LONG\n", "LONG ")]}).to_csv(index=False)
    for name, text in [("a.html", page), ("a.csv", table)]:
        assert lines(name, text, "work")["text"].tolist() == ["His work."]


def test_an_older_name_of_a_wikis_images(lines):
    site = '<siteinfo><namespaces><namespace key="6">Datei</namespace></namespaces></siteinfo>'
    text = "[[Bild:A.tif|mini|Eine Mühle am Bach]] Die Mühle steht am Bach."
    page = (
        f"<page><title>A</title><ns>0</ns><id>1</id><revision><id>1</id><text>{text}</text></revision></page>"
    )
    found = lines("a.xml", f"<mediawiki>{site}{page}</mediawiki>", "Mühle", "de")
    assert found["text"].tolist() == ["Die Mühle steht am Bach."]


KWIC = [
    ["They sold the old", "mill", "and the new mill . </s><s> So"],
    ["the old mill and the new", "mill", "."],
]


@pytest.mark.parametrize("options", [{}, {"text_column": "KWIC"}, {"text_column": "Left"}])
def test_a_concordance_counts_each_keyword_once_in_its_context(lines, options):
    frame = pd.DataFrame(KWIC, columns=["Left", "KWIC", "Right"]).assign(Reference="doc#1")
    text = '"corpus","bnc"\n"subcorpus","-"\n"size","2"\n"query","mill"\n' + frame.to_csv(index=False)
    for found in (lines("a.csv", text, "mill", **options), find(frame, "mill", **options).to_frame()):
        assert found[["text", "start"]].to_numpy().tolist() == [
            ["They sold the old mill and the new mill . So", 18],
            ["the old mill and the new mill .", 25],
        ]


def test_antconcs_concordance(lines):
    found = lines("a.txt", "File\tLeft Context\tHit\tRight Context\nb.txt\tan old\tmill\tran.\n", "mill")
    assert found[["text", "File"]].to_numpy().tolist() == [["an old mill ran.", "b.txt"]]


def test_records_that_all_lack_the_text_are_an_error(lines):
    with pytest.raises(InputError, match=r"line 1: no text in a field 'text'.*fields are body"):
        lines("a.jsonl", '{"body": "A mill."}\n' * 3, "mill")


@pytest.mark.parametrize(
    ("language", "word", "text", "forms"),
    [
        (
            "de",
            "Schloß",
            "Das Schloss und die Schlösser, die Schlößer. Er schloß es.",
            "Schloss Schlösser Schlößer",
        ),
        ("de", "Tür", "Die Thür und die Thüren sind zu.", "Thür Thüren"),
        ("de", "Thür", "Die Thür und die Tür sind zu.", "Thür Tür"),
        ("de", "Kuss", "Ein Kuß und zwei Küsse.", "Kuß Küsse"),
        ("de", "Masse", "Die Maße der Masse.", "Masse"),
        ("de", "Maß", "Die Maße der Masse.", "Maße"),
        ("fr", "avoir", "Il s'est levé et a dit qu’il s’en va.", "a"),
    ],
)
def test_a_lemma_has_its_old_spellings_and_no_other_words(language, word, text, forms):
    assert find([text], word, language, lemmas=True).table["form"].to_pylist() == forms.split()


def test_the_forms_are_listed_and_likely_variants_named(caplog):
    caplog.set_level(logging.INFO)
    texts = ["Use it, use it.", "They vse the colour of us.", "We use a thank-you and a tank."]
    find(texts, ["use", "color", "tank"], max_occurrences=1)
    assert "Forms of use: use (2), Use (1)" in caplog.text
    assert [line.partition("like ")[2] for line in caplog.messages if "Not matched" in line] == [
        "color: colour (1). To add one, ask for 'color|colour'.",
        "use: vse (1). To add one, ask for 'use|vse'.",
    ]


def test_titles_in_aozoras_brackets_stay(lines):
    text = "彼は映画《となりのトトロ》と小説《こころ》が好きだ。"
    assert lines("a.txt", text, "映画", "ja")["text"].tolist() == [text]
    rule = "-" * 30
    book = f"駅《えき》で《紅楼夢》を読む。\n{rule}\n次の駅。\n{rule}\n終わり。\n底本：某\n"
    found = lines("a.txt", book, "駅", "ja")
    assert found["text"].tolist() == ["駅で《紅楼夢》を読む。", "次の駅。"] and "author" not in found


def test_own_text_before_a_gutenberg_book_stays(lines):
    book = "*** START OF THE PROJECT GUTENBERG EBOOK A ***\n\nHis work.\n"
    for before in ("The Project Gutenberg eBook of A\n\nThis work is free.\n\n", "No more.\n\n"):
        text = f"My work.\n\n{before}{book}"
        for name, content in [("a.txt", text), ("a.csv", f'text\n"{text}"\n')]:
            assert lines(name, content, "work")["text"].tolist() == ["My work.", "His work."]


def test_alto_with_a_hyphen_in_the_word_and_after_it(lines):
    page = """<alto><Page><TextBlock><TextLine><String CONTENT="sys-"/><HYP CONTENT="-"/></TextLine>
<TextLine><String CONTENT="tem"/></TextLine></TextBlock></Page></alto>"""
    assert lines("a.xml", page, "system")["text"].tolist() == ["system"]


MARKED = "<s> a mill by a <coll> mill </coll> ran </s>"
SKETCH_XML = """<export><header><query>mill</query></header><concordance><line refs="doc#1">
<left>a mill by a</left><kwic>mill</kwic><right>ran</right></line></concordance></export>"""


@pytest.mark.parametrize(
    ("name", "text", "options"),
    [
        ("a.txt", f"# corpus: bnc\n# query: mill\n\ndoc#1 | {MARKED}\n", {}),
        ("a.xml", SKETCH_XML, {}),
        ("a.csv", f"query,mill\nReference,Sentence\ndoc#1,{MARKED}\n", {"text_column": "Sentence"}),
        ("a.txt", "1\ta mill by a\tmill\tran\ta.txt\t0\t1\n", {}),
    ],
)
def test_other_exports_of_concordances(lines, name, text, options):
    found = lines(name, text, "mill", **options)
    assert found[["text", "start"]].to_numpy().tolist() == [["a mill by a mill ran", 12]]


def test_headings_alone_make_no_concordance(lines):
    with pytest.raises(InputError, match="no column headed 'text'"):
        lines("a.csv", "before,after,form,sentence\nran,run,verb,A mill ran.\n", "mill")
    for first in ("Before, after, form", "Left, centre, right"):
        assert len(lines("a.txt", f"{first}\nA mill ran.\n", "mill")) == 1


@pytest.mark.parametrize(
    "text",
    [
        '<text id="a">\n<s>\nThe_AT mills_NN2\nran_VVD ._.\n</s>\n</text>\n',
        "<s>The_AT mills_NN2 ran_VVD ._.</s>\n",
        "A01   2 ^ The_ATI mills_NNS ran_VBD ._.\n",
        "The_DT_the mills_NNS_mill ran_VBD_run ._SENT_.\n",
        "The/DT/the mills/NNS/mill ran/VBD/run ./SENT/.\n",
        "The/the/DT mills/mill/NNS ran/run/VBD ././SENT\n",
        "8554\t@@8554\t\tfo\n8554\tThe\tthe\tat\n8554\tmills\tmill\tnn2\n8554\tran\trun\tvvd\n8554\t.\t.\ty\n",
    ],
)
def test_other_layouts_of_tagged_text(lines, text):
    assert lines("a.txt", text, "mill/NOUN", lemmas=True)["text"].tolist() == ["The mills ran ."]


def test_cocas_text_below_a_header(lines):
    found = lines("a.txt", "textID\ttext\n----\t----\n\n@@4000241 <p> A mill @ @ @ ran .\n", "mill")
    assert found[["text", "textID"]].to_numpy().tolist() == [["A mill", 4000241]]


def test_parlamints_text_with_its_table(lines, tmp_path):
    (table := tmp_path / "a-meta.tsv").write_text("Text_ID\tID\tSpeaker\na\ta.u1\tAnn\na\ta.u2\tBo\n")
    found = lines("a.txt", "a.u1\tThe mill is shut.\na.u2\tThe mill is open.\n", "mill", metadata=table)
    assert found["Speaker"].tolist() == ["Ann", "Bo"]
