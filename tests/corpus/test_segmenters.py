"""Language codes, and the words of languages without spaces."""

import os
import re
import subprocess
import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordregions import InputError, find
from wordregions.corpus.text import unspaced
from wordregions.corpus.text.languages import language_code, unspaced_script
from wordregions.corpus.text.segmenters import check_language, token_spans, tokens


def needs(language):
    try:
        check_language(language)
    except InputError as error:
        pytest.skip(str(error))


@pytest.mark.parametrize(
    ("code", "spellings"),
    {
        "en": "en EN eng en-GB en_US.UTF-8",
        "de": "deu ger de-CH",
        "fr": "fra fre",
        "ja": "jpn",
        "zh": "zho chi cmn zh-Hant zh_TW",
        "sr": "sr-Latn",
        "nb": "nb nob",
        "nn": "nn nno",
        "no": "no nor",
        "tl": "tl tgl fil",
        "yue": "yue",
        "grc": "grc",
    }.items(),
)
def test_a_language_has_one_code(code, spellings):
    assert set(map(language_code, spellings.split())) == {code}


@pytest.mark.parametrize(
    ("typed", "meant"),
    {"jp": "ja", "cn": "zh", "gr": "el", "cz": "cs", "English": "en", "greek": "el", "Swahili": "sw"}.items(),
)
def test_a_country_or_a_name_gets_a_suggestion(typed, meant):
    with pytest.raises(InputError, match=rf"not '{typed}'; did you mean {meant}\?"):
        find(["A bank is here."], ["bank"], typed)


@pytest.mark.parametrize("typed", ["xx", "", "q", "12", "no such tongue", None])
def test_other_text_is_refused_without_one(typed):
    with pytest.raises(InputError, match=r"expected a code such as [^;]*$"):
        check_language(typed)


@pytest.mark.parametrize(
    ("language", "word", "text", "count"),
    [
        (
            "zh",
            "苹果",
            "我用 iPhone 和 iPad 看苹果的发布会。\n今天 我 买 了 苹果 。\n她每天早上吃一个苹果。",
            3,
        ),
        ("zh", "苹果", "苹果公司今天发布了新的苹果手机。", 2),
        ("zh", "苹果公司", "苹果公司今天发布了新的苹果手机。", 1),
        ("zh", "和服", "她穿着和服介绍公司的产品和服务。", 1),
        ("zh", "café", "我们今天在café里见面了。", 1),
        ("zh-Hant", "學", "我們在學校的圖書館學習，他想學中文。", 1),
        ("yue", "銀行", "我哋今日去銀行攞錢。", 1),
        ("th", "ธนาคาร", "ฉันไปธนาคารใกล้ธนาคารกลางเมื่อวานนี้", 2),
        ("th", "ข้าว", "ฉันกินข้าวที่บ้าน", 1),
        ("th", "ตา", "ตาของเขาอ่านตารางตามปกติ", 1),
    ],
)
def test_words_are_found_where_a_reader_sees_them(language, word, text, count):
    needs(language)
    assert find([text], [word], language).to_frame()["form"].tolist() == [word] * count


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("ja", "新しいﾃﾞｼﾞﾀﾙｶﾒﾗとｉＰｈｏｎｅｹｰｽをｶﾞｲﾄﾞが買う"),
        ("ja", "か\u3099っこうて\u3099ハ\u309aンを買う"),
        ("zh", "我用ｉＰｈｏｎｅ１２看书"),
    ],
)
def test_other_widths_are_cut_as_the_usual_forms_are(language, text):
    needs(language)
    found = [unicodedata.normalize("NFKC", token) for token in tokens(text, language)]
    assert found == tokens(unicodedata.normalize("NFKC", text), language)


@pytest.mark.parametrize("language", ["ja", "zh", "th"])
@given(
    st.text(
        st.characters() | st.sampled_from("苹果蘋公司のｶﾞﾞＡ￣\u3099ธนาคารน้ำ \n\u200b\u200d\ud800\0"),
        max_size=60,
    )
)
def test_spans_cover_any_text_in_order(language, text):
    needs(language)
    spans = token_spans(text, language)
    assert all(start < end for start, end in spans) and spans == sorted(spans)
    assert "".join("".join(text[start:end] for start, end in spans).split()) == "".join(
        re.sub("[\0\ud800-\udfff]", "", text).split()
    )


@pytest.mark.parametrize(("language", "load"), [("zh", unspaced._jieba), ("th", unspaced._newmm)])
def test_a_missing_segmenter_names_its_extra(monkeypatch, language, load):
    for module in ("rjieba", "pythainlp.corpus"):
        monkeypatch.setitem(sys.modules, module, None)
    load.cache_clear()
    with pytest.raises(InputError, match=rf'pip install "\.\[{language}\]"'):
        check_language(language)


def test_thai_writes_nothing_to_the_home_folder(tmp_path):
    needs("th")
    script = (
        "from wordregions.corpus.text.segmenters import tokens; assert len(tokens('ฉันไปธนาคาร', 'th')) == 3"
    )
    subprocess.run([sys.executable, "-c", script], env=os.environ | {"HOME": str(tmp_path)}, check=True)
    assert not list(tmp_path.iterdir())


def test_scripts_without_spaces_are_told():
    words = {
        "食べる": "ja",
        "ｶﾒﾗ": "ja",
        "T恤": "zh",
        "น้ำ": "th",
        "ນ້ຳ": "lo",
        "ទឹក": "km",
        "ရေ": "my",
        "ཆུ": "bo",
    }
    words |= dict.fromkeys(["bank", "은행", "вода", "l·l", "पानी"])
    assert {word: unspaced_script(word) for word in words} == words
