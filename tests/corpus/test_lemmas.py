"""Finding words by lemma and part of speech."""

import gzip
import sys
from collections import Counter

import conllu
import pytest

from wordregions import InputError, find
from wordregions.corpus.lemmas import lemmatisers
from wordregions.corpus.lemmas.tag_sets import UNKNOWN, universal

RUNS = "She runs daily. They ran a long run, and left after two runs. He is running on the left side."


def forms(corpus, word, language="en", **options):
    return (
        find([corpus] if isinstance(corpus, str) else corpus, [word], language, **options)
        .to_frame()["form"]
        .tolist()
    )


@pytest.mark.parametrize(
    ("language", "word", "text", "expected"),
    [
        ("en", "run", RUNS, ["runs", "ran", "run", "runs", "running"]),
        ("en", "run/VERB", RUNS, ["runs", "ran", "running"]),
        ("en", "Run/noun", RUNS, ["run", "runs"]),
        ("en", "leave", "They left after lunch. He is on the left side.", ["left"]),
        ("en", "polar bear", "Two polar bears saw a bear.", ["polar bears"]),
        ("en", "take off/VERB", "The plane took off late.", ["took off"]),
        ("en", "x-ray", "Two x-rays were made.", ["x-rays"]),
        ("en", "mouse|rat", "The mice and the rats fled.", ["mice", "rats"]),
        ("de", "Haus", "Die Häuser neben dem Hause.", ["Häuser", "Hause"]),
        ("de", "essen/VERB", "Wir aßen früh, denn das Essen war fertig.", ["aßen"]),
        ("ru", "человек", "Люди говорили с человеком.", ["Люди", "человеком"]),
        ("ru", "идти/VERB", "Он шел, она шла.", ["шел", "шла"]),
        ("fr", "cheval", "Des chevaux et un cheval.", ["chevaux", "cheval"]),
        ("ja", "走る/VERB", "彼は走った。毎日走る。", ["走っ", "走る"]),
        ("zh", "苹果", "她吃苹果。", ["苹果"]),
    ],
)
def test_raw_text_is_lemmatised(language, word, text, expected):
    assert forms(text, word, language, lemmas=True) == expected


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_mark_that_stands_alone_is_no_word(language):
    assert forms("\u0640 \u064e \u05b8 two tables", "table", language, lemmas=True) == ["tables"]


def test_a_tag_asks_for_a_lemma_and_a_plain_word_for_a_form():
    assert Counter(find([RUNS], ["run/VERB", "run"]).to_frame()["word"]) == {"run/VERB": 3, "run": 1}


def test_the_commonest_lemmas_gather_their_forms():
    usages = find(["the mice and a mouse and the mouses of one cat, the cat"], top=1, lemmas=True)
    assert usages.to_frame()["word"].unique().tolist() == ["mouse"] and len(usages) == 3


@pytest.mark.parametrize(
    ("tags", "expected"),
    [
        ("NN NNS NN1 NN2 Ncfsn NNFS1-----A---- n noun", "NOUN"),
        ("VB VBD VVZ VVFIN VHD Vmis3s v", "VERB"),
        ("JJ JJR AJ0 ADJA Afpms j", "ADJ"),
        ("RB AV0 ADV", "ADV"),
        ("NNP NP NP0 NE", "PROPN"),
        ("MD VAFIN", "AUX"),
        ("subst:sg", UNKNOWN),
    ],
)
def test_other_tag_sets_are_read(tags, expected):
    assert set(map(universal, tags.split())) == {expected}


def test_a_corpus_own_annotation_counts_in_any_language(tmp_path, caplog):
    rows = ["Xa\tVVD\txo", "xa\tNN\txo", "xo\tNN\txu", "xe\tqq:1\txo", "</s>\n<s>", "ab\tNN\t<unknown>"]
    (tmp_path / "a.vrt").write_text("<text>\n<s>\n{}\n</s>\n</text>\n".format("\n".join(rows)))
    assert forms(tmp_path, "xo", "yo", lemmas=True) == ["Xa", "xa", "xe"]
    assert forms(tmp_path, "xo/VERB", "yo") == ["Xa"] and "'qq:1' is of no known tag set" in caplog.text


def test_words_that_a_corpus_leaves_unannotated_count_as_they_are_written(tmp_path):
    body = '<s>A <w lemma="run" pos="VERB">ran</w> and a run.</s>'
    (tmp_path / "a.xml").write_text(f"<TEI><teiHeader/><text><body><p>{body}</p></body></text></TEI>")
    assert forms(tmp_path, "run", lemmas=True) == ["ran", "run"]


def test_a_request_that_cannot_be_met_says_what_would_meet_it(monkeypatch, caplog):
    with pytest.raises(InputError, match="no lemmatiser knows the language yo"):
        forms("Mo ra iwe.", "iwe", "yo", lemmas=True)
    with pytest.raises(InputError, match=r"cheval/NOUN needs parts of speech.*CoNLL-U"):
        forms("Un cheval.", "cheval/NOUN", "fr")
    monkeypatch.setitem(sys.modules, "HanTa.HanoverTagger", None)
    monkeypatch.setattr(lemmatisers, "_best_installed", lemmatisers._best_installed.__wrapped__)
    with pytest.raises(InputError, match="install the extra `lemmas`"):
        forms(RUNS, "run/VERB")
    assert "ran" in forms(RUNS, "run", lemmas=True) and "without their context" in caplog.text


def sentences_of(path):
    with gzip.open(path, "rt", encoding="utf-8") as stream:
        return conllu.parse(stream.read())


@pytest.mark.parametrize("name", ["en_pud-ud-test", "de_pud-ud-test", "ru_pud-ud-test", "ja_gsd-ud-dev"])
def test_a_treebank_gives_the_counts_of_its_own_annotation(shared_data, name):
    path = shared_data / "corpora" / f"{name}.conllu.gz"
    words = (
        token for sentence in sentences_of(path) for token in sentence if token["upos"] in ("NOUN", "VERB")
    )
    gold = Counter(
        f"{token['lemma'].lower()}/{token['upos']}"
        for token in words
        if token["lemma"].isalpha() and isinstance(token["id"], int)
    )
    expected = dict(gold.most_common(30))
    assert find(path, expected, name[:2]).origin.frequencies == expected


@pytest.mark.parametrize("language", ["en", "de"])
def test_the_screen_lets_through_what_the_tagger_would_find(shared_data, language):
    tagger = lemmatisers.lemmatiser_for(language)
    sentences = sentences_of(shared_data / "corpora" / f"{language}_pud-ud-test.conllu.gz")[:60]
    pairs = {
        (token["form"], reading.lemma.lower())
        for sentence in sentences
        for token, reading in zip(sentence, tagger.analyse([each["form"] for each in sentence]), strict=True)
        if reading.pos in ("NOUN", "VERB", "ADJ") and token["form"].isalpha()
    }
    missed = [(form, lemma) for form, lemma in pairs if not tagger.screen([lemma])(form)]
    assert len(missed) <= 0.005 * len(pairs), missed
