"""RoBERTa reads the word once before its sentence."""

import json

from conftest import ROOT
from scipy.special import softmax

from wordregions import SenseModel, find
from wordregions.encoders import load_encoder
from wordregions.encoders.head import load_head
from wordregions.encoders.models import choose_encoder
from wordregions.induction.cue import CuedForms, forms_for
from wordregions.model.storage.folder import HEADER

ROBERTA = "FacebookAI/roberta-base"
TEXTS = [
    "Oxygen is an important factor in this process.",
    "Oxygen is often overlooked in such studies.",
    "Oxygen was the subject of his next paper.",
    "Oxygen has been discussed in an earlier chapter.",
]


def test_a_cue_raises_robertas_belief_in_a_word_that_it_did_not_expect():
    settings, usages = choose_encoder(ROBERTA, "en"), find(TEXTS, ["oxygen"]).occurrences()
    encoder, head = load_encoder(settings, "cpu"), load_head(settings)
    [entry] = head.tokenizer.encode(" oxygen", add_special_tokens=False)

    def belief(cue):
        forms = forms_for(settings, "en", cue)
        last_layer = encoder.encode([forms("oxygen", each) for each in usages])[-1]
        return softmax(head.logits(last_layer), axis=1)[:, entry]

    assert belief(cue=False).max() < 0.001 and belief(cue=True).min() > 0.01


def test_a_folder_from_before_the_cue_tags_without_it():
    folder = ROOT / "tests/data/regions-v3"
    assert "cue" not in json.loads((folder / HEADER).read_text())["recipe"]
    assert not SenseModel.load(folder).regions_.measures.recipe.cue


def test_bert_gets_no_cue(tiny_bert):
    assert not isinstance(forms_for(tiny_bert, "en"), CuedForms)
