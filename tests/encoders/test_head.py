"""Slots and the masked-word head, against transformers."""

from dataclasses import replace

import numpy as np
import pytest
import torch
from transformers import AutoModelForMaskedLM, AutoTokenizer

from wordregions.encoders import MASK, EncoderSettings, Occurrence, load_encoder
from wordregions.encoders.head import load_head
from wordregions.encoders.models import pin_model

TEXT = f"a dog or some other {MASK}."


@pytest.mark.parametrize(
    ("model", "top"),
    [
        ("google/bert_uncased_L-2_H-128_A-2", 2),
        ("distilbert/distilbert-base-uncased", 6),
        ("FacebookAI/roberta-base", 12),
    ],
)
def test_a_slots_vector_decodes_as_in_transformers(model, top):
    settings = pin_model(EncoderSettings(model, (top,), precision="float32"))
    [vectors] = load_encoder(settings, "cpu").encode([Occurrence(TEXT, 20, 26), Occurrence(TEXT, 2, 5)])
    head, tokenizer = load_head(settings), AutoTokenizer.from_pretrained(model)
    ids = tokenizer(TEXT.replace(MASK, tokenizer.mask_token), return_tensors="pt")["input_ids"]
    with torch.no_grad():
        [expected] = AutoModelForMaskedLM.from_pretrained(model)(ids).logits[ids == tokenizer.mask_token_id]
    slot, dog = head.logits(vectors)
    np.testing.assert_allclose(slot, expected, atol=2e-3)
    assert {"animal", "animals"} & {head.words[index] for index in np.argsort(-slot)[:10]}
    assert not np.allclose(slot, dog, atol=1) and head.words[tokenizer.encode("walkingly")[-2]] == ""


def test_there_is_no_head_below_the_last_layer_or_in_a_model_without_one(tiny_bert):
    assert load_head(replace(tiny_bert, layers=(0, 1))) is None
    assert load_head(pin_model(EncoderSettings("google-t5/t5-small", (6,)))) is None
