"""The adapter's path, and the adapter that ships. The German sentences are made up."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import torch
import transformers

from wordregions import InputError, SenseModel, Usages
from wordregions.encoders import Occurrence
from wordregions.encoders.adapters import SHIPPED, with_adapter
from wordregions.encoders.adapters.network import TOKENS, Adapter, Surroundings
from wordregions.encoders.models import choose_encoder
from wordregions.encoders.transformer import TransformerEncoder

CASTLES = [
    "Der König bewohnte im Sommer ein Schloss mit hundert Zimmern.",
    "Im Park des Schlosses gingen die Gäste der Gräfin spazieren.",
    "Am Rhein stehen viele alte Schlösser und Burgen.",
    "Das Schloss wurde 1720 für den Herzog erbaut.",
    "Die Kutsche hielt vor dem Schloss, und der Fürst stieg aus.",
    "Von den Türmen des Schlosses wehten die Fahnen.",
    "Wir haben das Schloss und seine Gärten besichtigt.",
    "Der Baron lud zu einem Ball auf sein Schloss.",
]
LOCKS = [
    "Sie steckte den Schlüssel ins Schloss und drehte ihn um.",
    "Der Dieb hatte das Schloss der Tür aufgebrochen.",
    "Nach dem Einbruch ließen wir alle Schlösser an den Türen austauschen.",
    "Das Schloss am Koffer klemmt, der Schlüssel passt nicht.",
    "Er sicherte das Fahrrad mit einer Kette und einem Schloss.",
    "Der Riegel des Schlosses war verrostet und ließ sich nicht öffnen.",
    "Der Schlüssel knirschte im Schloss.",
    "An der Truhe hing ein eisernes Schloss, zu dem der Schlüssel fehlte.",
]


def usages_in(texts):
    starts = [text.index(" Schl" + ("össer" if "Schlösser" in text else "oss")) + 1 for text in texts]
    forms = [text[start:].split()[0].rstrip(",.") for text, start in zip(texts, starts, strict=True)]
    frame = pd.DataFrame({"word": "schloss", "text": texts, "start": starts})
    return Usages.from_frame(frame.assign(end=frame["start"] + list(map(len, forms))))


@pytest.fixture(scope="module")
def model():
    return SenseModel(language="de").fit(usages_in(CASTLES + LOCKS))


def test_an_untrained_path_is_the_models_own():
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "num_attention_heads": 4, "intermediate_size": 48, "initializer_range": 0.2}
    bert = transformers.BertModel(transformers.BertConfig(vocab_size=50, num_hidden_layers=5, **sizes)).eval()
    adapter = Adapter(bert)
    with torch.no_grad():
        states = bert(torch.randint(50, (1, 9)), output_hidden_states=True).hidden_states
        spans = torch.tensor([[0, 9, place, place + 1] for place in range(1, 8)])
        found = adapter.climb(Surroundings.of([states[layer][0] for layer in adapter.reads], spans))
    torch.testing.assert_close(found, states[-1][0, 1:8], atol=1e-4, rtol=0)


@pytest.mark.parametrize("length", [3, 12, TOKENS, 200])
def test_a_word_attends_to_the_nearest_tokens_of_its_own_sentence(length):
    places = torch.arange(length + 20.0)[:, None] - 10  # other sentences lie before and after
    for word in range(1, length - 1):
        around = Surroundings.of([places], torch.tensor([[10, length, word, word + 1]]))
        seen = around.states[0][around.is_token].ravel().tolist()
        assert len(set(seen)) == len(seen) == min(length, TOKENS) and (min(seen), max(seen)) == (
            0,
            length - 1,
        )
        assert set(range(max(word - 15, 0), min(word + 15, length))) <= set(seen)
        assert around.words().item() == word


def test_the_tuned_pass_gives_the_adapter_what_transformers_does():
    plain = choose_encoder(None, "de", precision="float32")
    long = " ".join(CASTLES)
    occurrences = [*usages_in(LOCKS).occurrences(), Occurrence(long, 4, 9), Occurrence(long, 33, 40)]
    tuned = TransformerEncoder(with_adapter(plain), "cpu").encode(occurrences)
    reference = TransformerEncoder(with_adapter(plain), "cpu", tuned=False)
    alone = np.concatenate([reference.encode([each]) for each in occurrences], axis=1)
    assert len(tuned) == 1 + len(plain.layers)
    np.testing.assert_allclose(tuned, alone, atol=2e-3)


def test_only_the_words_near_a_usage_are_read_however_long_it_is():
    encoder = TransformerEncoder(with_adapter(choose_encoder(None, "de", precision="float32")), "cpu")
    near = " ".join(CASTLES)
    texts = [near + " " + ending for ending in LOCKS[:2]]
    first, second, whole = encoder.encode(
        [*(Occurrence(text, 4, 9) for text in texts), Occurrence(near, 0, len(near))]
    )[0]
    np.testing.assert_allclose(first, second, atol=1e-4)
    assert np.linalg.norm(whole) == pytest.approx(1, abs=1e-4)


def test_locks_are_told_from_castles_whatever_their_inflection(model):
    castles, locks = model.labels_.reshape(2, -1).tolist()
    assert set(castles) == {0} and set(locks) <= {0, 1}
    assert locks.count(1) >= 7  # it takes the Riegel des Schlosses for a castle's
    assert locks[2] == 1  # the plural
    assert all(word[0].isupper() for name in model.senses("schloss")["name"] for word in name.split(", ")[1:])


def test_a_saved_model_tags_and_corrects_as_it_did(model, tmp_path):
    model.save(tmp_path)
    loaded = SenseModel.load(tmp_path)
    new = usages_in(
        ["Die Königin starb in ihrem Schloss.", "Er ölte das Schloss, bis der Schlüssel sich drehte."]
    )
    assert loaded.predict(new).tolist() == [model.labels_[0], model.labels_[-1]]
    loaded.merge("schloss", [0, 1])
    loaded.undo()
    np.testing.assert_array_equal(loaded.confidence_, model.confidence_)


def test_sense_vectors_keep_the_order_of_the_usages(model):
    frame = (
        usages_in([CASTLES[0], LOCKS[0], CASTLES[4]]).to_frame().assign(word=["schloss", "other", "schloss"])
    )
    vectors = model.sense_vectors(Usages.from_frame(frame))
    np.testing.assert_allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-5)
    assert vectors[0] @ vectors[2] > vectors[0] @ vectors[1]


def test_an_adapter_serves_its_own_model_alone(tiny_bert):
    encoder = choose_encoder(None, "de")
    assert with_adapter(encoder).adapter and not with_adapter(tiny_bert).adapter
    assert not with_adapter(replace(encoder, layers=(2, 8))).adapter
    with pytest.raises(InputError, match="adapter 0123, which this installation of wordregions lacks"):
        TransformerEncoder(replace(tiny_bert, adapter="0123"))
    assert all(path.stat().st_size < 40e6 for path in SHIPPED.glob("*.safetensors"))
