import os
import shutil
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
import safetensors.torch
import torch
import transformers
from hypothesis import given
from hypothesis import strategies as st

from wordregions import InputError
from wordregions.encoders import EncoderSettings, Occurrence, int8, load_encoder
from wordregions.encoders.hardware import has_vnni
from wordregions.encoders.models import model_folder, pin_model
from wordregions.encoders.packed import PackedForward
from wordregions.encoders.transformer import PlainForward, TransformerEncoder
from wordregions.encoders.windows import make_windows, window_start
from wordregions.induction.vectors import paired_cosines

BERT = "google-bert/bert-base-uncased"


def marked(text):
    start = text.index("{")
    return Occurrence(text.replace("{", "").replace("}", ""), start, text.index("}") - 1)


OCCURRENCES = [
    marked(text)
    for text in (
        "The {plant} next to the plant makes cars.",
        "The plant next to the {plant} makes cars.",
        "A green {plant} grew by the old wall.",
        "Crème brûlée, İzmir and \x07 the {giraffe}'s neck.",
        "She ordered a {soft drink} and an unpronounceable pastry before the train left the station.",
        "{undatable}",
        "An {X-ray} shows it.",
    )
]


def reference(settings, occurrences):
    """One sentence at a time through transformers, with pieces found character by character."""
    folder = model_folder(settings.model, settings.revision)
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    model = transformers.AutoModel.from_pretrained(folder).eval()
    vectors = []
    for text, start, end in occurrences:
        inputs = tokenizer(text, return_tensors="pt")
        pieces = sorted({inputs.char_to_token(char) for char in range(start, end)} - {None})
        with torch.no_grad():
            states = model(**inputs, output_hidden_states=True).hidden_states
        vectors.append([states[layer][0, pieces].mean(dim=0).numpy() for layer in settings.layers])
    return np.array(vectors).swapaxes(0, 1)


@pytest.mark.parametrize(
    ("model", "layers", "forward"),
    [
        (BERT, (12, 0, 2, 8), PackedForward),
        ("FacebookAI/roberta-base", (1, 5), PackedForward),
        ("distilbert/distilbert-base-uncased", (0, 3, 6), PlainForward),
    ],
)
def test_float32_vectors_equal_transformers(model, layers, forward):
    settings = pin_model(EncoderSettings(model, layers, precision="float32"))
    encoder = load_encoder(settings, "cpu")
    assert isinstance(encoder.forward, forward)
    np.testing.assert_allclose(encoder.encode(OCCURRENCES), reference(settings, OCCURRENCES), atol=2e-4)
    # The model's own limit, not max_tokens, sizes the window of a very long text.
    assert np.isfinite(encoder.encode([marked("word " * 700 + "{plant}")])).all()


@pytest.mark.parametrize(
    "device",
    [
        "cpu",
        pytest.param("cuda", marks=pytest.mark.skipif(not torch.cuda.is_available(), reason="needs CUDA")),
    ],
)
def test_bfloat16_stays_close_to_float32(device):
    settings = pin_model(EncoderSettings(BERT, (2, 12), precision="bfloat16"))
    vectors = load_encoder(settings, device).encode(OCCURRENCES)
    for layer, expected in zip(vectors, reference(settings, OCCURRENCES), strict=True):
        assert paired_cosines(layer, expected).mean() >= 0.999


def test_int8_stays_close_to_float32_in_any_batch(monkeypatch, tiny_bert):
    settings = pin_model(EncoderSettings(BERT, (2, 12), precision="int8"))
    encoder = load_encoder(settings)
    vectors = encoder.encode(OCCURRENCES)
    for layer, expected in zip(vectors, reference(settings, OCCURRENCES), strict=True):
        assert paired_cosines(layer, expected).mean() >= 0.99
    assert paired_cosines(encoder.encode(OCCURRENCES[:1])[:, 0], vectors[:, 0]).min() >= 0.999
    with pytest.raises(InputError, match="int8 needs a model of BERT's shape"):
        TransformerEncoder(replace(tiny_bert, precision="int8"), tuned=False)
    monkeypatch.setattr(int8, "LOWEST_COSINE", 1)
    with pytest.raises(InputError, match="int8 keeps a cosine of only"):
        load_encoder(replace(tiny_bert, precision="int8"))


@pytest.mark.skipif(not has_vnni(torch.device("cpu")), reason="needs a CPU with VNNI")
def test_int8_gives_the_same_products_without_vnni(monkeypatch):
    generator = torch.Generator().manual_seed(0)
    weight, bias, x = (torch.randn(shape, generator=generator) for shape in [(96, 64), (96,), (32, 64)])
    products = []
    for vnni in (True, False):
        monkeypatch.setattr(int8, "has_vnni", lambda device, vnni=vnni: vnni)
        linear = int8.Int8Linear(weight, bias)
        linear(x)
        linear.quantise()
        products.append(torch.stack([linear(x), linear.gelu(x)]))
    np.testing.assert_allclose(*products, atol=1e-3)


def test_a_cpu_without_bfloat16_takes_float32():
    code = (
        "import wordregions.encoders.transformer as t; print(t.choose_dtype('auto', t.choose_device('cpu')))"
    )
    environment = os.environ | {"ONEDNN_MAX_CPU_ISA": "AVX2"}
    assert subprocess.check_output([sys.executable, "-c", code], env=environment).strip() == b"torch.float32"


@pytest.mark.parametrize("tuned", [True, False])
def test_a_vector_does_not_depend_on_its_batch(tiny_bert, tuned):
    encoder = TransformerEncoder(replace(tiny_bert, max_tokens=32), "cpu", tuned=tuned)
    long = "One plant grew. " * 20
    occurrences = OCCURRENCES + [Occurrence(long[: 16 * n], 16 * n - 12, 16 * n - 7) for n in range(1, 20)]
    occurrences += [Occurrence(long, 16 * n + 4, 16 * n + 9) for n in range(20)]
    alone = np.concatenate([encoder.encode([occurrence]) for occurrence in occurrences], axis=1)
    np.testing.assert_allclose(encoder.encode(occurrences * 3)[:, -len(occurrences) :], alone, atol=1e-4)


def test_threads_do_not_change_the_vectors(tiny_bert):
    occurrences = [
        marked(f"Sentence {n} says {'very ' * (n % 30)}little of the {{plant}}.") for n in range(400)
    ]
    one = load_encoder(tiny_bert, "cpu", threads=1).encode(occurrences)
    np.testing.assert_allclose(load_encoder(tiny_bert, "cpu", threads=2).encode(occurrences), one, atol=1e-4)
    assert torch.get_num_threads() == 2


@given(st.data())
def test_a_window_holds_its_target_with_context_on_both_sides(data):
    length, size = data.draw(st.integers(1, 400)), data.draw(st.integers(6, 100))
    first = data.draw(st.integers(0, length - 1))
    end = data.draw(st.integers(first + 1, min(length, first + size)))
    start = window_start(first, end, length, size)
    assert 0 <= start <= first and end <= start + size <= max(length, size)
    margin = (size - (end - first)) // 2 - size // 8 - 1
    assert first - start >= min(first, margin) and start + size - end >= min(length - end, margin)


def test_a_late_target_is_encoded_in_its_own_surroundings(tiny_bert):
    encoder = load_encoder(replace(tiny_bert, max_tokens=9), "cpu")
    late = encoder.encode([marked("word " * 2000 + "they said the old power {plant} closed")])
    np.testing.assert_allclose(
        late, reference(tiny_bert, [marked("they said the old power {plant} closed")]), atol=1e-4
    )


def test_special_tokens_in_the_corpus_stay_text(tiny_bert):
    tokenizer = load_encoder(tiny_bert, "cpu").tokenizer
    [window] = make_windows(tokenizer, [marked("a [SEP] {b}")], 512)
    assert window.ids.count(tokenizer.sep_token_id) == 1


@pytest.mark.parametrize("span", [(1, 2), (2, 2), (2, 99), (-1, 1)])
def test_a_span_without_a_word_is_refused(tiny_bert, span):
    with pytest.raises(InputError, match="no word at characters"):
        load_encoder(tiny_bert, "cpu").encode([Occurrence("a plant", *span)])


def test_a_missing_layer_is_named(tiny_bert):
    with pytest.raises(InputError, match=r"encoder\.layers.* 0 to 2, not 12"):
        pin_model(replace(tiny_bert, layers=(12,)))


def test_a_local_model_is_pinned_by_its_content(tiny_bert, tmp_path):
    folder = shutil.copytree(model_folder(tiny_bert.model, tiny_bert.revision), tmp_path / "my model")
    local = pin_model(replace(tiny_bert, model=str(folder)))
    np.testing.assert_allclose(
        load_encoder(local, "cpu").encode(OCCURRENCES), reference(tiny_bert, OCCURRENCES), atol=1e-4
    )
    with (folder / "vocab.txt").open("a") as vocabulary:
        vocabulary.write("another\n")
    assert pin_model(local).revision != local.revision


@pytest.mark.parametrize("lost", ["vocabulary", "weights"])
def test_an_incomplete_model_is_refused(tiny_bert, tmp_path, lost):
    folder = shutil.copytree(model_folder(tiny_bert.model, tiny_bert.revision), tmp_path / "model")
    if lost == "vocabulary":
        (folder / "vocab.txt").unlink()
    else:
        weights = safetensors.torch.load((folder / "model.safetensors").read_bytes())
        renamed = {f"backbone.{name}": weight for name, weight in weights.items()}
        safetensors.torch.save_file(renamed, folder / "model.safetensors")
    with pytest.raises(InputError, match=lost):
        load_encoder(replace(tiny_bert, model=str(folder)), "cpu")
