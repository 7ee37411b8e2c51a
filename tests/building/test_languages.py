"""Japanese and French, with the multilingual default. The sentences are generated from templates."""

import json
import sys
import unicodedata
from itertools import product

import numpy as np
import pandas as pd
import pytest
from small_corpus import BANKS, TINY

from wordregions import InputError, SenseModel, build, find
from wordregions.corpus.search.words import Matcher
from wordregions.corpus.text import unspaced
from wordregions.encoders.models import MULTILINGUAL

JAPANESE = (
    "学校 病院 公園 会社 図書館 市場 空港 工場 教会 劇場 大学 動物園 美術館 "
    "温泉 神社 港 駅 銀行 銀行員の家 食堂",
    "新聞 手紙 写真 雑誌 地図 切手 時計 帽子 野菜 果物 弁当 辞書 鉛筆 眼鏡 毛布 楽器 財布 人形 椅子 花束",
    "{}で{}を見ました。",
)
FRENCH = (
    "école hôpital forêt marché théâtre musée église château rivière café gare plage usine jardin mairie",
    "journal livre gâteau chapeau vélo tableau manteau panier miroir crayon bouquet fromage violon carnet",
    "Près de ce {} elle a trouvé un {} hier.",
)


def corpus(folder, language, form="NFC"):
    places, things, template = language
    pairs = list(product(places.split(), things.split()))[::3]
    text = "\n".join(template.format(*pair) for pair in pairs)
    (folder / "a.txt").write_text(unicodedata.normalize(form, text))
    return folder / "a.txt", text


def test_a_japanese_word_is_not_found_inside_another():
    pytest.importorskip("fugashi")
    found = Matcher(["京都", "本"], "ja").find("東京都と京都で日本の本を読む。")
    assert list(found) == [("京都", 4, 6), ("本", 10, 11)]


def test_japanese_without_its_extra_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "fugashi", None)
    with pytest.raises(InputError, match="extra `ja`"):
        unspaced.mecab.__wrapped__()


def test_japanese(tmp_path, caplog):
    pytest.importorskip("fugashi")
    path, text = corpus(tmp_path, JAPANESE)
    regions = build(path, tmp_path / "out", ["図書館", "学"], language="ja", progress=False)
    assert "Senses in the language 'ja' have not been scored" in caplog.text
    assert regions.encoder.model == MULTILINGUAL and list(regions) == ["図書館"]
    assert regions["図書館"][0].frequency == text.count("図書館") and regions["図書館"][0].name
    [tag] = regions.tag("雨です。図書館で新聞を見ました。", "図書館")
    assert (tag.start, tag.end) == (4, 7)


def test_french_with_decomposed_accents(tmp_path):
    path, text = corpus(tmp_path, FRENCH, "NFD")
    words = ["THÉÂTRE", "marché", "marche"]
    regions = build(path, tmp_path / "out", words, language="fr", progress=False)
    assert list(regions) == ["marché", "théâtre"]
    assert sum(each.size for each in regions["Théâtre"]) == text.count("théâtre")
    assert {text[start:end] for text, start, end in regions["marché"][0].examples} == {"marche\u0301"}


def test_another_encoder_takes_its_space_from_the_corpus_whatever_words_are_asked_for(tmp_path):
    path, _ = corpus(tmp_path, FRENCH)
    alone, among = (SenseModel(TINY).fit(find(path, words, "fr")) for words in (["gare"], ["gare", "livre"]))
    assert alone.regions_.language == "fr" and not len(alone.regions_.profile("gare").slots)
    np.testing.assert_array_equal(alone.regions_.measures.space.centre, among.regions_.measures.space.centre)
    pd.testing.assert_frame_equal(alone.senses("gare"), among.senses("gare"), atol=1e-3)


@pytest.mark.parametrize("code", ["en-GB", "eng"])
def test_any_code_for_english_gets_its_templates_and_opens_in_a_header(tmp_path, code):
    assert find(BANKS, ["bank"], code).origin.language == "en"
    model = SenseModel(language=code).fit(find(BANKS, ["bank"]))
    assert model.regions_.language == "en" and len(model.regions_.profile("bank").slots)
    model.save(tmp_path)
    header = tmp_path / "regions.json"
    header.write_text(json.dumps(json.loads(header.read_text()) | {"language": code}))
    # Both encode a new sentence. For a fitted one, `model` would read the store's float16 vector.
    [tag] = model.regions_.tag(text := "She paid the cheque into her bank.", "bank")
    assert SenseModel.load(tmp_path).regions_.tag(text, "bank") == [tag]


def test_a_build_takes_three_letters_and_refuses_a_country(tmp_path):
    path, _ = corpus(tmp_path, FRENCH)
    with pytest.raises(InputError, match="did you mean ja"):
        build(path, tmp_path / "out", ["gare"], language="jp", progress=False)
    assert build(path, tmp_path / "out", ["gare"], language="fre", progress=False).language == "fr"


def test_chinese():
    pytest.importorskip("rjieba")
    texts = ["她每天早上吃一个苹果。", "苹果公司今天发布了新手机。", "我在市场买了很多苹果。"]
    model = SenseModel().fit(find(texts, ["苹果"], "zh-CN"))
    [tag] = model.regions_.tag("下雨了。他在吃苹果。", "苹果")
    assert len(model.usages_) == 3 and (tag.start, tag.end) == (7, 9)
