"""Phrases, proper names, substitutes and plain forms."""

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics.pairwise import cosine_similarity
from transformers import AutoModelForMaskedLM, AutoTokenizer

from wordregions import SenseModel, find
from wordregions.corpus.search.vocabulary import stop_words
from wordregions.encoders import Occurrence, load_encoder
from wordregions.encoders.head import load_head
from wordregions.induction.cue import CuedForms
from wordregions.induction.forms import PlainForms
from wordregions.induction.phrases import is_proper_name, typical_phrases
from wordregions.induction.signatures import substitute_vectors

OFFICE = [
    "The Secretary of State resigned.",
    "She met the Secretary of State in Paris.",
    "A letter reached the Secretary of State, who ignored it.",
    "Our Secretary of State will report to you.",
]
CONDITION = [
    "The roads were in a poor state.",
    "He was in a state of shock for days.",
    "The crash left her in a state of shock.",
    "Nobody knew the state of his health.",
]


def marked(texts, word="state"):
    return [Occurrence(text, start := text.lower().index(word), start + len(word)) for text in texts]


def phrases(*senses):
    return typical_phrases("state", list(map(marked, senses)), "en", stop_words("en"))


def test_a_phrase_recurs_in_its_sense_and_ends_in_content_words():
    assert phrases(OFFICE, CONDITION) == ["Secretary of State", "state of shock"]
    assert phrases(OFFICE[:2], OFFICE[2:]) == ["", ""]  # it does not tell them apart
    assert phrases(OFFICE[:1] * 5) == [""]
    assert phrases(["Red, state, blue.", "All red, state, blue."]) == [""]


def test_a_rare_name_does_not_stand_for_a_sense_but_a_common_one_does():
    others = [f"In {year} the state, it seems, fell." for year in range(20)]
    parks, aid = (
        [f"It was {phrase}, in {year}." for year in range(9)] for phrase in ("State Park", "state aid")
    )
    assert phrases(others + parks[:3]) == [""]
    assert phrases(others + aid[:3]) == ["state aid"]
    assert phrases(others + parks) == ["State Park"]


def test_a_phrase_is_not_cut_off_in_the_middle():
    assert phrases([f"A state in the federal republic, {year}." for year in range(5)]) == [""]
    assert phrases([f"A state in the republic, {year}." for year in range(5)]) == ["state in the republic"]


def test_a_name_has_no_look_alike_of_the_word_and_repeats_nothing_of_its_phrase():
    texts = ["The fruit bat lives in caves.", "A fruit bat eats figs.", "This bat is found in Peru."]
    [name] = SenseModel().fit(find(texts, ["bat"])).senses()["name"]
    phrase, words = name.split(": ")
    assert phrase == "fruit bat" and not {"cat", "rat", "fruit"} & set(words.split(", "))


def test_a_name_is_told_by_capitals_inside_sentences():
    assert is_proper_name(marked(OFFICE), "en") and not is_proper_name(marked(CONDITION), "en")
    assert not is_proper_name(marked(["State your case.", "“State it.”", "THE STATE OF PLAY"]), "en")
    assert not is_proper_name(marked(OFFICE), "de")


def test_a_senses_name_leads_with_its_phrase_and_has_no_form_of_the_word():
    senses = SenseModel().fit(find(OFFICE + CONDITION, ["state"])).senses()
    assert senses["name"].str.partition(":")[0].tolist() == ["Secretary of State", "state of shock"]
    assert senses["proper"].tolist() == senses["name"].str.endswith("(name)").tolist() == [True, False]
    texts = ["We run to the station.", "They run home from school.", "Children run across the field."]
    [name] = SenseModel().fit(find(texts, ["run"])).senses()["name"]
    assert name and not {"run", "ran", "runs", "running"} & set(name.split(", "))


def test_substitutes_are_alike_as_they_are_by_transformers(tiny_bert):
    usages, model = marked(OFFICE + CONDITION), AutoModelForMaskedLM.from_pretrained(tiny_bert.model)
    tokenizer, expected = AutoTokenizer.from_pretrained(tiny_bert.model), []
    words = tokenizer.convert_ids_to_tokens(range(len(tokenizer)))
    usable = torch.tensor([word.isalpha() and len(word) > 2 and word[:4] != "stat" for word in words])
    for text, start, _ in usages:
        inputs = tokenizer(text, return_tensors="pt")
        logits = model(**inputs).logits[0, inputs.char_to_token(start)] - model.cls.predictions.bias
        best = logits.detach().masked_fill(~usable, -torch.inf).topk(100)
        expected.append(torch.zeros(len(words)).scatter(0, best.indices, (best.values / 2).softmax(0).sqrt()))
    found = substitute_vectors(load_head(tiny_bert), "state", load_encoder(tiny_bert).encode(usages)[-1])
    np.testing.assert_allclose(found @ found.T, cosine_similarity(torch.stack(expected)), atol=0.1)  # hashed


@pytest.mark.parametrize(
    ("forms", "word", "text", "expected"),
    [
        (PlainForms(False, "en"), "run", "She [Ran] home", "She [run] home"),
        (PlainForms(False, "en"), "run", "[Run] home", "[Run] home"),
        (PlainForms(True, "fr"), "état", "L'[ÉTAT] EST LÀ", "l'[état] est là"),
        (PlainForms(True, "en", True), "run", "[Run] home", " [run] home"),
        (CuedForms(True, "en", True), "run", "In Rome they [ran].", " run: In Rome they [run]."),
        (CuedForms(True, "en", True), "run", "The Great [Run] in Rome", " run: the great [run] in rome"),
        (CuedForms(True, "de", True), "jahr", "[Jahre] der Not", " Jahr: [Jahr] der Not"),
        (PlainForms(True, "de", casefolded=True), "masse", "Die [Maße] fehlen", "Die [Maße] fehlen"),
        (PlainForms(True, "de"), "schloss", "Das [Schloß] brennt", "Das [Schloss] brennt"),
        (PlainForms(True, "de"), "jahr", "Zwei [Jahre] lang", "Zwei [Jahr] lang"),
    ],
)
def test_plain_forms(forms, word, text, expected):
    usage = Occurrence(text.replace("[", "").replace("]", ""), text.index("["), text.index("]") - 1)
    assert "{}[{}]{}".format(*forms(word, usage).parts(99)) == expected


@given(st.text(), st.text(min_size=1), st.text(), st.booleans())
def test_a_plain_form_is_the_word_in_any_text(before, form, after, cased):
    usage = Occurrence(before + form + after, len(before), len(before + form))
    assert PlainForms(cased, "en")("zq", usage).parts(0)[1].lower() == "zq"
