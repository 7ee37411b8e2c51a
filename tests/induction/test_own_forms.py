"""Inflections that are words of their own. The sentences are made up."""

import json

import pytest

from wordregions import SenseModel, find
from wordregions.encoders.models import choose_encoder
from wordregions.experiment.training.own_forms import find_own_forms
from wordregions.induction.cue import forms_for
from wordregions.induction.forms import for_encoder
from wordregions.induction.own_forms import SHIPPED, is_listed
from wordregions.model.joining import joined
from wordregions.model.storage.layout import HEADER

TEXTS = [
    "The bank sold its securities at a loss.",
    "Securities fell on the exchange.",
    "The security of the nation comes first.",
    "They ran because two plants had closed.",
    "The rebels laid down their arms.",
]


def encoded_forms(model, word):
    usages = find(TEXTS, [word], lemmas=True)
    forms = model._lexicon.method.signer.forms
    return sorted(each.parts(0)[1].lower() for each in for_encoder([word] * 9, usages.occurrences(), forms))


def fit(encoder, words):
    return SenseModel(encoder, progress=False).fit(find(TEXTS, words, lemmas=True))


def test_the_list_that_ships_is_what_the_rule_makes():
    assert find_own_forms(choose_encoder(None, "en"), "en") == (SHIPPED / "en.txt").read_text().splitlines()
    assert is_listed("Arms", "arm/NOUN", "en") and not is_listed("arms", "arm", "de")


@pytest.mark.parametrize(
    ("word", "expected"), [("security", ["securities", "securities", "security"]), ("plant", ["plant"])]
)
def test_only_a_listed_form_stays(tiny_bert, word, expected):
    assert encoded_forms(fit(tiny_bert, [word]), word) == expected
    usages = find(TEXTS, [word], lemmas=True).occurrences()
    in_a_shard = for_encoder([word] * len(usages), usages, forms_for(tiny_bert, "en"))
    assert sorted(each.parts(0)[1].lower() for each in in_a_shard) == expected


def test_a_saved_word_is_read_as_it_was_also_beside_new_words(tiny_bert, tmp_path):
    fit(tiny_bert, ["security"]).save(tmp_path)
    header = json.loads((tmp_path / HEADER).read_text())
    assert header["own_forms"] == {"security": ["securities"]}
    assert "securities" in encoded_forms(SenseModel.load(tmp_path), "security")

    (tmp_path / HEADER).write_text(json.dumps(header | {"own_forms": {}}))
    old, new = SenseModel.load(tmp_path), fit(tiny_bert, ["arm"])
    assert encoded_forms(old, "security") == ["security"] * 3
    assert new._lexicon.method.is_like(old._lexicon.method)
    both = joined(new._lexicon, old._lexicon, ["security"]).method.own_forms
    assert both == {"arm": ["arms"]}
    both = joined(new._lexicon, fit(tiny_bert, ["security"])._lexicon, ["security"]).method.own_forms
    assert both == {"arm": ["arms"], "security": ["securities"]}


def test_a_plural_keeps_its_own_sense_and_shares_the_ordinary_one(shared_data):
    usages = find(shared_data / "corpora/sotu.jsonl.gz", ["custom"], lemmas=True, max_occurrences=100)
    lines = SenseModel(progress=False).fit(usages).concordance("custom")

    def senses(phrase):
        return set(lines.loc[lines["text"].str.contains(phrase), "sense"])

    [habits], [duties] = senses("habits and customs"), senses("revenue from customs")
    assert senses("by law and by custom") == {habits} != {duties}
