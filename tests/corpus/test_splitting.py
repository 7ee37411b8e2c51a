"""Sentences are whole, are as they were written, and know their place."""

import subprocess
import sys
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordregions.corpus.documents import Document, Token
from wordregions.corpus.formats.readers import read_documents
from wordregions.corpus.text.splitting import offset_in_document, split_sentences

PROSE = {
    "en": [
        "The keeper of the lighthouse walked down to the harbour each morning before the boats came in.",
        "Nobody in the village had ever heard Mr. Hale speak of the winter that he spent on the island.",
        "When the storm broke, his sister carried the lamps up to the tower by herself.",
    ],
    "de": [
        "Der Wärter des Leuchtturms ging jeden Morgen vor Sonnenaufgang zum Hafen der Stadt hinunter.",
        "Im Dorf hatte kein Mensch je ein Wort über den Winter auf der Insel aus seinem Mund gehört.",
        "Beim ersten Sturm trug seine Schwester die Lampen ohne Hilfe auf den Turm.",
    ],
    "ru": [
        "Смотритель маяка каждое утро спускался в гавань задолго до возвращения рыбацких лодок.",
        "Никто в деревне не слышал от него ни слова о той зиме, которую он провёл на острове.",
        "Когда началась буря, его сестра сама отнесла лампы на башню.",
    ],
    "zh": [
        "灯塔的看守人每天早上都在渔船回来之前走到港口去看一看海上的天气。",
        "村子里从来没有人听他说起过他在那座小岛上度过的那个漫长的冬天。",
        "暴风雨来临的时候，他的妹妹一个人把灯搬上了高塔。",
    ],
}


def split(text, language="en", **options):
    return [sentence for sentence, _ in split_sentences(Document(1, text), language, **options)]


def read(path, text, language):
    path.write_text(text)
    return [each for document in read_documents(path) for each, _ in split_sentences(document, language)]


def wrapped(sentences, language, width):
    if language == "zh":
        return "\n".join(textwrap.wrap("".join(sentences), width // 2))
    return textwrap.fill(" ".join(sentences), width)


@pytest.mark.parametrize("gap", ["\n\n", "\n"])
@pytest.mark.parametrize("width", [50, 72])
@pytest.mark.parametrize("language", PROSE)
def test_a_wrapped_book_after_its_contents(tmp_path, language, width, gap):
    contents = [f"Chapter {number} The Harbour" for number in range(60)]
    paragraphs = [(PROSE[language] * 3)[start % 3 :][: 2 + start % 4] for start in range(40)]
    book = gap.join(["\n".join(contents), *(wrapped(each, language, width) for each in paragraphs)])
    expected = contents + [sentence for each in paragraphs for sentence in each]
    assert read(tmp_path / "book.txt", book, language) == split(book, language) == expected


def test_news_with_a_sentence_a_paragraph_and_no_blank_lines():
    sentences = [PROSE["en"][0], PROSE["en"][2]] * 10
    assert split("\n".join(textwrap.fill(each, 60, initial_indent="    ") for each in sentences)) == sentences


def test_a_book_longer_than_what_is_held_at_a_time(tmp_path):
    sentences = PROSE["en"] * 1500
    assert read(tmp_path / "book.txt", wrapped(sentences, "en", 60), "en") == sentences


@pytest.mark.parametrize("language", PROSE)
def test_one_wrapped_sentence(language):
    assert split(wrapped(PROSE[language][:1], language, 50), language) == PROSE[language][:1]


@pytest.mark.parametrize("style", [str, lambda line: line[:-1], lambda line: line[:-1].lower()])
@pytest.mark.parametrize("language", PROSE)
def test_lines_of_their_own_stay_apart(tmp_path, language, style):
    lines = [style(line.replace("Mr. ", "")) for line in PROSE[language]] * 20
    assert read(tmp_path / "lines.txt", "\n".join(lines), language) == lines


def test_tweets_stay_apart():
    tweets = ["omg the bank. Shut again", "lol", "why is it always raining when i walk down to the river"] * 9
    assert split("\n".join(tweets)) == ["omg the bank.", "Shut again", *tweets[1:3]] * 9


@pytest.mark.parametrize(
    ("language", "broken", "whole"),
    [
        ("en", "green-\nhouse", "greenhouse"),
        ("en", "exam-  \r\n  ple", "example"),
        ("en", "well-\nknown", "well-known"),
        ("en", "Anglo-\nSaxon", "Anglo-Saxon"),
        ("en", "pre-\nand post-war", "pre- and post-war"),
        ("en", "wind\u00ad\nmill", "wind\u00admill"),
        ("de", "Hafen-\nwärter", "Hafenwärter"),
        ("ru", "смотри-\nтель", "смотритель"),
        ("xx", "green-\nhouse", "greenhouse"),
    ],
)
def test_line_end_hyphens(language, broken, whole):
    assert split(f"The {broken} stood there.", language) == [f"The {whole} stood there."]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Sardine, approx. ten per tin, keeps for years.", "It costs approx. 3 euros."],
        ["Ask the dept. head about it."],
        ["it rained.", "we left at approx. ten."],
        ["| The ﬁeld's wind\u00admill () &amp; cafe\u0301\u200b <br> formula_3 \x1b[0m\u00a0''stay''."],
        ["!!! Best marzipan in years."],
    ],
)
def test_sentences_are_whole_and_as_written(sentences):
    assert split(" ".join(sentences), min_words=None) == sentences


def test_half_a_character_is_replaced():
    assert split("An emoji \ud83d here") == ["An emoji \ufffd here"]


def test_an_annotated_sentence_is_left_as_it_is():
    document = Document(1, "Go.  Now. ", indent=7, tokens=[Token(0, 2, "go", "VERB")])
    assert list(split_sentences(document)) == [("Go.  Now. ", [0, 7])]


PIECES = [
    "The",
    "green",
    "house",
    "-\n",
    "\n",
    "\r\n",
    " ",
    "  ",
    ". ",
    ".",
    "。",
    "塔",
    "\x1c",
    "\u2028",
    '"',
]


@given(
    st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=40).map("".join),
    st.booleans(),
    st.sampled_from(["en", "de", "ru"]),
)
def test_every_character_is_kept_once_and_knows_its_place(text, is_paragraph, language):
    places = []
    document = Document(1, text, indent=3, is_paragraph=is_paragraph)
    for sentence, anchors in split_sentences(document, language):
        for index, character in enumerate(sentence):
            places.append(offset_in_document(anchors, index) - 3)
            assert text[places[-1]] == character or (character == " " and text[places[-1]].isspace())
    assert places == sorted(set(places))
    for place in set(range(len(text))) - set(places):
        assert text[place].isspace() or (text[place] in "-\u2010¬⸗" and text[place + 1].isspace())


def test_splitting_is_light_to_import():
    code = "import sys, wordregions.corpus.text.splitting; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pyarrow", "pandas", "mwparserfromhell", "simplemma"} & set(modules)


def test_a_long_item_of_a_list_is_cut_into_its_sentences():
    sentences = [f"The budget for the year {1900 + n} was met by the Nation." for n in range(40)]
    items = [f"(a) {sentences[0]}", *sentences[1:20], f"(b) {sentences[20]}", *sentences[21:]]
    assert [text for text, _ in split_sentences(Document(0, " ".join(items)))] == items
