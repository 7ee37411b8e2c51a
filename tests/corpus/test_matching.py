"""Words are matched as a reader would match them, in finding and tagging alike."""

import json
from dataclasses import asdict

import numpy as np
import pytest
from conftest import ROOT
from hypothesis import given
from hypothesis import strategies as st

from wordregions import InputError, SenseModel, UnknownWord, Usages, find, load
from wordregions.cli import main
from wordregions.corpus.text.tokens import TOKEN, token_pattern
from wordregions.induction.forms import PlainForms, for_encoder
from wordregions.queries import Matching
from wordregions.spelling import fold, legible
from wordregions.usages import Occurrence

# A language, a word, a text, and the forms that a reader finds in it.
KINDS = [
    ("en", "o'clock", "At six o’clock, one o'clock or two oʼclock.", ["o’clock", "o'clock", "oʼclock"]),
    ("en", "o’clock", "At one o'clock.", ["o'clock"]),
    ("en", "x-ray", "An x\u2011ray, an X\u2010ray, no x ray.", ["x\u2011ray", "X\u2010ray"]),
    ("en", "sun", "☀\ufe0fsun and sun☀\ufe0f", ["sun", "sun"]),
    (
        "en",
        "windmill",
        "wind\u2060mill, wind\xadmill, \u200ewindmill\u200f",
        ["wind\u2060mill", "wind\xadmill", "windmill"],
    ),
    ("en", "mill", "A wind\xadmill, a mill¹ and a mill2.", ["mill"]),
    (
        "en",
        "sea otter",
        "The\u200bsea\u200botter\u200bswam by a sea\xa0otter.",
        ["sea\u200botter", "sea\xa0otter"],
    ),
    ("en", "field", "A ﬁeld, a ｆｉｅｌｄ and a 𝐟𝐢𝐞𝐥𝐝.", ["ﬁeld", "ｆｉｅｌｄ", "𝐟𝐢𝐞𝐥𝐝"]),
    ("en", "house", "The houſe.", ["houſe"]),
    ("en", "bank", "A \x1bbank\x9b here.", ["bank"]),
    ("de", "Maße", "Die Maße, die Masse, die MASSE und MAẞE.", ["Maße", "MASSE", "MAẞE"]),
    ("de", "Masse", "Die Maße und die Masse.", ["Masse"]),
    ("el", "λόγος", "Ο Λόγος και ο ΛΟΓΟΣ.", ["Λόγος", "ΛΟΓΟΣ"]),
    ("el", "νόμος", "Ο νομός και ο νόμος.", ["νόμος"]),
    ("tr", "ilaç", "İlaç, İLAÇ ve ilaç.", ["İlaç", "İLAÇ", "ilaç"]),
    ("tr", "Işık", "IŞIK, ışık ve işik.", ["IŞIK", "ışık"]),
    ("ar", "كتاب", "كِتَاب و كتـاب و ﻛﺘﺎﺏ", ["كِتَاب", "كتـاب", "ﻛﺘﺎﺏ"]),
    ("he", "ספר", "סֵפֶר או ספר", ["סֵפֶר", "ספר"]),
    ("fa", "می", "او می\u200cرود و می خورد", ["می"]),
    ("fa", "کتاب", "یک كتاب", ["كتاب"]),
    ("ro", "țară", "O ţară.", ["ţară"]),
    ("ru", "замок", "Этот за\u0301мок и замо\u0301к.", ["за\u0301мок", "замо\u0301к"]),
    ("ru", "мой", "Мой, но не мои.", ["Мой"]),
    ("ja", "カメラ", "新しいｶﾒﾗと古いカメラ。", ["ｶﾒﾗ", "カメラ"]),
    ("de", "Jahr|Jahre", "Ein Jahr, zwei Jahre, nach Jahren.", ["Jahr", "Jahre"]),
    ("de", "jahr*", "Das Jahr, Jahrhunderte, ein Vorjahr.", ["Jahr", "Jahrhunderte"]),
    ("de", "*jahr", "Das Jahr, Jahrhunderte, ein Vorjahr.", ["Jahr", "Vorjahr"]),
    ("en", "polar bear*", "Polar bears, a polar fox and a bear.", ["Polar bears"]),
    ("en", "carbon|carbon sink", "A carbon sink holds carbon.", ["carbon sink", "carbon"]),
    ("en", "and/or", "Tea and/or milk, and so on.", ["and/or"]),
    ("en", "*", "Five * three.", ["*"]),
]


@pytest.mark.parametrize(("language", "word", "text", "forms"), KINDS)
def test_each_kind_of_spelling_is_found_and_kept_as_written(language, word, text, forms):
    frame = find([text], [word], language).to_frame()
    assert frame["form"].tolist() == forms
    assert [text[row.offset :][: len(row.form)] for row in frame.itertuples()] == forms


def test_the_shared_cases_have_their_counts(shared_data, tmp_path):
    cases, counts = json.loads((shared_data.parent / "cases/text.json").read_text("utf-8")), {}
    for case in cases:
        (tmp_path / case["file"]).write_text(case["text"], "utf-8")
        usages = find(
            tmp_path / case["file"], [case["word"]], case["language"], format=case.get("format", "auto")
        )
        counts[case["kind"]] = len(usages)
    assert counts == {case["kind"]: case["count"] for case in cases}


ANY_TEXT = st.lists(st.text(max_size=6) | st.sampled_from(["Bank", "ﬁeld", "ba\xadnk", " ", "\n", ". ", "İ"]))


@given(ANY_TEXT.map("".join), st.sampled_from(["en", "tr", "ja"]))
def test_the_span_holds_the_form_in_any_text(text, language):
    document = f"A bank {text}"
    frame = find([document], ["bank", "field"], language).to_frame()
    assert len(frame)
    for row in frame.itertuples():
        assert row.text[row.start : row.end] == row.form and fold(row.form, language) == row.word
        assert document[row.offset] == row.form[0]


@given(st.text(st.characters(max_codepoint=127) | st.sampled_from("n't"), max_size=30))
def test_the_quick_pattern_for_ascii_cuts_the_same_tokens(text):
    assert token_pattern(text).findall(text) == TOKEN.findall(text)


@given(st.text(max_size=12), st.booleans())
def test_a_stored_word_is_stored_as_itself(word, case_sensitive):
    stored = Matching(case_sensitive=case_sensitive).stored
    assert stored(stored(word)) == stored(word) and legible(legible(word)) == legible(word)


def test_letter_case_can_tell_words_apart():
    usages = find(["The US told us. Us too."], ["US", "us"], case_sensitive=True)
    assert usages.to_frame()[["word", "offset"]].to_numpy().tolist() == [["US", 4], ["us", 12]]
    assert Usages.from_frame(usages.to_frame(), usages.origin).rows.keys() == {"US", "us"}
    with pytest.raises(InputError, match="any letter case"):
        find(["The US."], top=3, case_sensitive=True)


def test_a_word_in_text_without_punctuation_keeps_the_words_around_it():
    text = " ".join(f"a polar bear swam by boat {n}" for n in range(900))
    frame = find([text], ["polar bear"]).to_frame()
    assert len(frame) == 900 and frame["text"].str.len().max() <= 410
    assert all(f" {row.text} " in f" {text} " for row in frame.itertuples())
    assert all(text[row.offset - row.start :].startswith(row.text) for row in frame.itertuples())


def test_a_script_without_spaces_is_not_miscounted_in_silence(caplog):
    assert len(find(["她吃苹果。"], ["苹果"])) == 0 and "give the language, zh" in caplog.text


@pytest.mark.parametrize(
    ("language", "word", "form", "read"),
    [
        ("de", "maße", "Maße", "Maße"),
        ("de", "jahr|jahre", "Jahre", "Jahr"),
        ("de", "jahr*", "JAHRHUNDERT", "Jahrhundert"),
        ("en", "run/VERB", "Ran", "run"),
        ("en", "US", "US", "US"),
        ("en", "field", "ﬁe\xadld", "field"),
        ("tr", "ilaç", "İlaç", "ilaç"),
    ],
)
def test_a_cased_encoder_reads_a_real_spelling(language, word, form, read):
    usage = Occurrence(f"a ﬂat\u200b{form}.", 6, 6 + len(form))
    assert for_encoder([word], [usage], PlainForms(True, language)) == [(f"a flat {read}.", 7, 7 + len(read))]


@pytest.fixture(scope="module")
def fit(tiny_bert):
    return lambda usages: SenseModel(tiny_bert, progress=False).fit(usages)


def test_a_ligature_makes_no_other_vector(fit):
    usages = find(["Sheep ﬁll the ﬁeld.", "Sheep fill the field."], ["field"])
    np.testing.assert_array_equal(*fit(usages).transform(usages))


def test_a_saved_model_tags_what_find_finds(fit, tmp_path):
    text = "We ran a run. The harp\xadsichord’s ﬁelds run by the\nriver bank, and a field is running."
    words = ["run/VERB", "harpsichord", "field", "river bank"]
    usages = find([text], words, lemmas=True)
    fit(usages).save(tmp_path)
    frame, regions = usages.to_frame(), load(tmp_path)
    assert frame["form"].tolist() == [
        "ran",
        "harp\xadsichord",
        "ﬁelds",
        "run",
        "river bank",
        "field",
        "running",
    ]
    for word in words:
        assert [tag.start for tag in regions.tag(text, word)] == frame["offset"][
            frame["word"] == word
        ].tolist()
    assert regions.key("Run/verb#0") == "run/VERB#0" and regions.key("run") == "run/VERB"


def test_words_are_looked_up_as_they_were_matched(fit, tmp_path):
    fit(find(["Die Maße der US und das Jahr."], ["Maße", "US", "Jahr|Jahre"], case_sensitive=True)).save(
        tmp_path
    )
    regions = load(tmp_path)
    assert list(map(regions.headword, ["Maße", "US", "Jahre"])) == ["Maße", "US", "Jahr|Jahre"]
    assert "Masse" not in regions
    with pytest.raises(UnknownWord, match="did you mean US"):
        regions["us"]


def test_a_model_from_before_sharp_s_was_kept_still_finds_it(fit, tmp_path):
    fit(find(["Die Strasse."], ["strasse"])).save(tmp_path)
    header = json.loads((tmp_path / "regions.json").read_text())
    header["matching"] = asdict(load(ROOT / "tests/data/regions-v2").matching)
    (tmp_path / "regions.json").write_text(json.dumps(header))
    assert [tag.start for tag in load(tmp_path).tag("Straße, Strasse", "Straße")] == [0, 8]


@pytest.mark.parametrize("command", [["senses", "bank"], ["senses", "bank", "--json"], ["senses", "b\x1bnk"]])
def test_control_characters_do_not_reach_the_terminal(fit, tmp_path, capsys, command):
    text = "The \x1b[31m bank \x9b \u202e closed."
    fit(find([text], ["bank"])).save(tmp_path)
    main([command[0], str(tmp_path), *command[1:]])
    out, err = capsys.readouterr()
    assert "bank" in out + err and not set("\x1b\x9b\u202e") & set(out + err)
    if "--json" in command:
        assert json.loads(out)[0]["examples"][0]["text"] == text
