"""Transcripts, subtitles and plays: only what is said is text."""

import pytest
from praatio import textgrid

from wordregions import InputError
from wordregions.corpus.formats.readers import read_documents
from wordregions.corpus.tally import Tally


@pytest.fixture
def said(tmp_path):
    def read(name, text=None, *fields, tally=None, encoding="utf-8"):
        if text is not None:
            (tmp_path / name).write_bytes(text.encode(encoding))
        documents = read_documents(tmp_path / name, tally=tally)
        return [
            (" ".join(each.text.split()), *map(each.metadata.get, ("speaker", *fields))) for each in documents
        ]

    return read


CHAT = """@UTF8
@Begin
@Participants:\tCHI Target_Child, MOT Mother
@ID:\teng|demo|CHI|2;03.04|female|||Target_Child|||
@Date:\t04-MAR-1990
*CHI:\t<I want> [//] &-um I need no: ice+cream [=! cries]
\ttoday . \x151200_3400\x15
%mor:\tco|no
*MOT:\t0 .
*MOT:\tin New_York +...
@End
"""


@pytest.mark.parametrize("name", ["a.cha", "a.txt"])
@pytest.mark.parametrize("line_break", ["\n", "\r\n"])
def test_chat(said, name, line_break):
    tally = Tally()
    assert said(name, CHAT.replace("\n", line_break), "start_time", "age", "date", tally=tally) == [
        ("I need no ice cream today.", "CHI", 1.2, "2;03.04", "1990-03-04"),
        ("in New York.", "MOT", None, None, "1990-03-04"),
    ]
    assert tally.skipped.total() == 3


def elan(*tiers):
    """Each tier has a name, a parent and an annotation. All are of the same time."""
    body = ""
    for name, parent, value in tiers:
        kind, place = (
            ("REF", f'ANNOTATION_REF="{parent}"')
            if parent
            else ("ALIGNABLE", 'TIME_SLOT_REF1="a" TIME_SLOT_REF2="b"')
        )
        above = f'PARENT_REF="{parent}"' * bool(parent)
        body += f'<TIER TIER_ID="{name}" {above} LINGUISTIC_TYPE_REF="default"><ANNOTATION>'
        body += (
            f'<{kind}_ANNOTATION ANNOTATION_ID="{name}" {place}><ANNOTATION_VALUE>{value}</ANNOTATION_VALUE>'
        )
        body += f"</{kind}_ANNOTATION></ANNOTATION></TIER>\n"
    slots = '<TIME_SLOT TIME_SLOT_ID="a" TIME_VALUE="500"/><TIME_SLOT TIME_SLOT_ID="b" TIME_VALUE="900"/>'
    return f"<ANNOTATION_DOCUMENT><TIME_ORDER>{slots}</TIME_ORDER>\n{body}</ANNOTATION_DOCUMENT>"


def test_elan_finds_the_speech_below_its_references(said):
    tiers = [
        ("ref@A", "", "story.001"),
        ("tx@A", "ref@A", "mi kam pinis"),
        ("English@A", "ref@A", "I have come"),
    ]
    tiers += [("mb@A", "tx@A", "kam"), ("PS", "", "yu orait"), ("Comments", "", "a dog barks")]
    tally = Tally()
    found = said("a.eaf", elan(*tiers), "end_time", tally=tally)
    assert sorted(found) == [("mi kam pinis", "A", 0.9), ("yu orait", "PS", 0.9)]
    assert tally.skipped == {"tiers of annotation": 4} and "a.eaf: English@A" in str(tally.examples)


WORDS = [(0, 0.2, "my"), (0.2, 0.5, "class"), (0.5, 1.5, "sil"), (1.5, 2, "left")]


@pytest.mark.parametrize("form", ["short_textgrid", "long_textgrid"])
@pytest.mark.parametrize(
    ("utterances", "expected"),
    [
        ([], [("my class", "Ann"), ("left", "Ann")]),
        ([(0, 2, 'My "class"\nleft.')], [('My "class" left.', "Ann")]),
    ],
)
def test_a_textgrid_as_praatio_writes_it(said, tmp_path, form, utterances, expected):
    grid = textgrid.Textgrid()
    for name, entries in {"Ann - words": WORDS, "Ann - phones": [(0, 0.1, "M")], "Ann": utterances}.items():
        grid.addTier(textgrid.IntervalTier(name, entries, 0, 2))
    grid.save(str(tmp_path / "a.TextGrid"), form, includeBlankSpaces=True)
    assert (
        said("a.TextGrid") == said("b", (tmp_path / "a.TextGrid").read_text(), encoding="utf-16") == expected
    )


def test_webvtt(said):
    text = """WEBVTT

NOTE not spoken

first
00:01.000 --> 00:02.000
<v Ann Lee>Tea &amp; cake at the <i>railway</i>

NOTE nor this

second
00:02.000 --> 00:03.000
station. [door slams]

00:03.000 --> 00:04.000
- No.
- BO: No.
"""
    assert said("a.vtt", text, "start_time", "end_time") == [
        ("Tea & cake at the railway station.", "Ann Lee", 1, 3),
        ("No.", None, 3, 4),
        ("No.", "BO", 3, 4),
    ]


def test_a_line_that_is_said_twice_counts_twice(said):
    text = "1\n00:00:01,000 --> 00:00:02,000\nRun!\n\n2\n00:00:02,000 --> 00:00:03,000\n{\\an8}Run!\n"
    assert said("a.srt", text) == [("Run!", None)] * 2


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.cha", CHAT[:-10], "cut short"),
        ("a.eaf", elan(("A", "", "so"))[:-30], "cut short"),
        ("a.TextGrid", 'File type = "ooTextFile"\nitem [1]:', "no TextGrid"),
        ("a.srt", "Just text.", "no subtitle"),
    ],
)
def test_a_bad_file_is_named(said, name, text, message):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        said(name, text)


@pytest.mark.parametrize("label", ["{}.\n", "{}: ", "  {}. "])
@pytest.mark.parametrize("names", [("KING", "FIRST CLOWN"), ("King", "Ham")])
def test_a_label_in_plain_text_names_the_speaker(said, label, names):
    speeches = [("The king sleeps.", names[0]), ("Let him.", names[1])] * 4
    assert said("a.txt", "".join(f"{label.format(name)}{text}\n\n" for text, name in speeches)) == speeches


@pytest.mark.parametrize(
    "lines",
    [
        ["Mr. Roe left.", "Mrs. Roe came."],
        ["Thanks.", "Sorry."],
        ["I. A mill", "II. A bank"],
        ["NOTE: A mill.", "It ran."],
    ],
)
def test_other_lines_keep_their_first_words(said, lines):
    assert said("a.txt", "\n".join(lines * 6)) == [(line, None) for line in lines * 6]


def test_a_label_in_other_xml(said):
    text = "<PLAY><SPEECH><SPEAKER>KING</SPEAKER>\n<LINE>A king sleeps.</LINE></SPEECH></PLAY>"
    assert said("a.xml", text) == [("A king sleeps.", "KING")]


@pytest.mark.parametrize(
    "lines",
    [
        ["LONDON. Officials said so.", "", "PARIS. Nobody came.", ""] * 6,
        ["NATO: leaders meet.", "EU: talks stall."] * 2,
        ["THANK YOU.", "GOOD EVENING.", "THE PRESIDENT HAS COME."] * 6,
        ["Thanks. I will go.", "Sorry. That is wrong."] * 6,
        ["@Begin your day at the mill.", "It ran."],
    ],
)
def test_ordinary_text_is_no_dialogue(said, lines):
    assert said("a.txt", "\n".join(lines)) == [(line, None) for line in lines if line]


@pytest.mark.parametrize(
    "form", ["{}\n", "{}\t", "{} [aside]. ", "{} (rising): ", "{}.--", "[00:01:02] {}: ", "{}. "]
)
def test_forms_of_labels_and_headings_among_them(said, form):
    speeches = [("Who sleeps?", "KING"), ("Nobody.", "HAMLET")] * 4
    play = "".join(f"{form.format(name)}{text}\n\n" for text, name in speeches)
    found = said("a.txt", f"A play.\n\nBy me.\n\nSCENE II.\n\n{play}WHAT A WASTE. It is.\n\nSCENE II.\n")
    assert found[2:] == [("SCENE II.", None), *speeches, ("WHAT A WASTE. It is.", None), ("SCENE II.", None)]


FRENCH, ENGLISH = "la banque est là", "the bank is there"


@pytest.mark.parametrize(
    "tiers",
    [
        [("n-segnum", "", "1"), ("A_phrase-gls-en", "n-segnum", ENGLISH), ("A_x-txt-fr", "n-segnum", FRENCH)],
        [("ref@A", "", "x.1"), ("Anglais@A", "ref@A", ENGLISH), ("tx@A", "ref@A", FRENCH)],
        [
            ("interlinear-text-title-en", "", "My story"),
            ("A_phrase-txt-fr", "interlinear-text-title-en", FRENCH),
        ],
        [("A", "", FRENCH), ("IPA", "", "la bɑ̃k"), ("phono", "", "la ba~k"), ("English", "", ENGLISH)],
    ],
)
def test_the_transcription_is_the_speech(said, tiers):
    assert said("a.eaf", elan(*tiers)) == [(FRENCH, "A")]


def test_a_sole_tier_is_speech_whatever_its_name(said):
    assert said("a.eaf", elan(("segment", "", FRENCH))) == [(FRENCH, "segment")]
    assert said("a.eaf", elan(("A", "", FRENCH)).replace('"default"', '"Note"')) == [(FRENCH, "A")]


def test_an_echo_and_a_second_transcription_are_speech(said):
    echo = [("Mary", "", "the bank is shut"), ("Bob", "", "shut")]
    assert said("a.eaf", elan(*echo)) == [("the bank is shut", "Mary"), ("shut", "Bob")]
    both = [("ref", "", "1"), ("tx@A", "ref", FRENCH), ("tx@B", "ref", "ah bon")]
    assert said("a.eaf", elan(*both)) == [(FRENCH, "A"), ("ah bon", "B")]


def test_a_textgrid_with_an_exponent_and_its_own_keywords(said, tmp_path):
    grid = textgrid.Textgrid()
    grid.addTier(textgrid.PointTier("beats", [(1, "x")], 0, 2))
    grid.addTier(textgrid.IntervalTier("Ann", [(5e-05, 2, "see item [3] now!")], 0, 2))
    grid.save(str(path := tmp_path / "a.TextGrid"), "long_textgrid", includeBlankSpaces=True)
    assert "5e-05" in path.read_text() and said(path.name) == [("see item [3] now!", "Ann")]
    with pytest.raises(InputError, match="cut short"):
        said(path.name, path.read_text()[:-10])


@pytest.mark.parametrize(
    ("cues", "expected"),
    [
        (
            ["<v Mary>I went to\nthe bank.</v> <v Bob>Fine.</v>"],
            [("I went to the bank.", "Mary"), ("Fine.", "Bob")],
        ),
        (["Mary King: I went", "John Smith: oh"], [("I went", "Mary King"), ("oh", "John Smith")]),
        (["Note this: no.", "Yes."], [("Note this: no.", None), ("Yes.", None)]),
        (["LISTEN TO ME: GO.", "BO: NO."], [("LISTEN TO ME: GO.", None), ("NO.", "BO")]),
        (["He ran 00:01:02,50 and 00:01:03,20."], [("He ran 00:01:02,50 and 00:01:03,20.", None)]),
    ],
)
def test_the_speakers_and_times_of_cues(said, cues, expected):
    text = "".join(f"\n0:0:{n}.0 --> 0:0:{n}.5\n{cue}\n" for n, cue in enumerate(cues))
    assert said("a.vtt", f"WEBVTT\n{text}") == said("a.srt", text) == expected
    assert said("a.vtt", None, "end_time")[0][2] == 0.5


def test_webvtt_with_unreadable_times_is_refused(said):
    with pytest.raises(InputError, match="no subtitle"):
        said("a.vtt", "WEBVTT\n\n1 --> 2\nGo.\n")


def test_a_later_date_in_chat(said):
    text = CHAT.replace("*MOT:\tin", "@Date:\t05-APR-1991\n*MOT:\tin")
    assert [date for *_, date in said("a.cha", text, "date")] == ["1990-03-04", "1991-04-05"]


def test_deep_groups_in_chat_are_refused(said):
    with pytest.raises(InputError, match=r"line 2.*limit of 200 levels"):
        said("a.cha", "@Begin\n*CHI:\t" + "<" * 300 + "mill" + "> [>] " * 300 + ".\n@End\n")
