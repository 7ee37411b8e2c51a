"""ELMo in torch, against AllenNLP and its published vectors."""

import json
import os
import random

import h5py
import numpy as np
import pytest
import torch

from wordregions import InputError
from wordregions.encoders import EncoderSettings, Occurrence, load_encoder
from wordregions.encoders.elmo import ORIGINAL, pin_elmo, system_name
from wordregions.encoders.elmo.generate import TINY, write_random_model
from wordregions.encoders.elmo.inputs import make_sentences

TEXTS = [
    "The U.S. plant's 3.5 tons of café-au-lait weren’t sold.",
    "Plant",
    f"A {'long' * 20} word, 銀行 and 😀 <S> stay text.",
    " ".join(f"w{n}" for n in range(90)),
]
OCCURRENCES = [
    *(Occurrence(TEXTS[0], *span) for span in [(9, 14), (29, 41), (0, 3)]),
    Occurrence(TEXTS[1], 0, 5),
    *(Occurrence(TEXTS[2], *span) for span in [(2, 82), (89, 91)]),
    *(Occurrence(TEXTS[3], TEXTS[3].index(word), TEXTS[3].index(word) + 3) for word in ("w10", "w80")),
]


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    """Its clips are low enough to act."""
    folder = tmp_path_factory.mktemp("elmo")
    write_random_model(folder, TINY | {"lstm": TINY["lstm"] | {"cell_clip": 0.5, "proj_clip": 0.2}})
    return folder


def encoder(folder, kind="elmo", device="cpu", layers=(0, 1, 2)):
    return load_encoder(EncoderSettings(str(folder), layers, max_tokens=40, kind=kind), device)


def test_it_gives_allennlps_published_vectors(shared_data):
    folder = shared_data / "elmo-tiny"
    elmo = encoder(folder)
    for number, stream in enumerate(json.loads((folder / "sentences.json").read_text())):
        state = [direction.zero for direction in elmo.directions]
        with h5py.File(folder / f"lm_embeddings_{number}.hdf5") as expected:
            for index, sentence in enumerate(stream):
                vectors, state = elmo.read(sentence.split(), state)
                np.testing.assert_allclose(vectors[2], np.hstack(expected[str(index)][...]), atol=1e-5)


@pytest.mark.skipif(
    "ALLENNLP_PYTHON" not in os.environ, reason="set ALLENNLP_PYTHON to the Python of envs/allennlp.yaml"
)
@pytest.mark.parametrize("model", ["generated", "shared_data"])
def test_all_three_layers_equal_allennlps(model, request):
    folder = request.getfixturevalue(model) / ("elmo-tiny" if model == "shared_data" else "")
    expected = encoder(folder, "allennlp").encode(OCCURRENCES)
    assert expected.shape == (3, len(OCCURRENCES), 32)
    np.testing.assert_allclose(encoder(folder).encode(OCCURRENCES), expected, atol=1e-5, rtol=0)


def test_a_vector_depends_on_neither_batch_nor_order(generated):
    elmo, rng = encoder(generated), random.Random(0)
    alone = {each: elmo.encode([each])[:, 0] for each in OCCURRENCES}
    others = [Occurrence("ab " * n + f"c{n}", 0, 2) for n in range(1, 300)]
    mixed = rng.sample(OCCURRENCES + others, len(OCCURRENCES) + len(others))
    together = elmo.encode(mixed)
    for each, expected in alone.items():
        np.testing.assert_allclose(together[:, mixed.index(each)], expected, atol=1e-5)
    cold = elmo.read(["Plant"], [direction.zero for direction in elmo.directions])[0][:, 0]
    assert np.abs(cold.numpy() - alone[OCCURRENCES[3]]).max() > 0.01


@pytest.mark.parametrize("layer", [0, 1])
def test_a_lower_layer_alone(generated, layer):
    expected = encoder(generated).encode(OCCURRENCES)[[layer]]
    np.testing.assert_allclose(encoder(generated, layers=(layer,)).encode(OCCURRENCES), expected, atol=1e-6)


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")
def test_cuda_equals_the_cpu(generated):
    vectors = [encoder(generated, device=device).encode(OCCURRENCES) for device in ("cpu", "cuda")]
    np.testing.assert_allclose(*vectors, atol=1e-5)


def test_tokens():
    [(tokens, targets)] = make_sentences(OCCURRENCES[:2], 40)
    assert " ".join(tokens) == "The U.S. plant 's 3.5 tons of café - au - lait weren 't sold ."
    assert targets == [(0, 2, 3), (1, 7, 12)]


def test_only_the_originals_size_is_called_elmo(tmp_path):
    write_random_model(tmp_path)
    names = []
    for options in (ORIGINAL | {"random": True}, TINY, ORIGINAL):
        (tmp_path / "options.json").write_text(json.dumps(options))
        names.append(system_name(tmp_path))
    assert names == ["elmo-random", "elmo-other", "elmo"]


def test_cut_weights_and_a_missing_allennlp_are_named(tmp_path, monkeypatch):
    write_random_model(tmp_path)
    monkeypatch.setenv("ALLENNLP_PYTHON", "false")
    with pytest.raises(InputError, match="--sdm conda"):
        encoder(tmp_path, "allennlp")
    os.truncate(tmp_path / "weights.hdf5", 5000)
    with pytest.raises(InputError, match=r"weights\.hdf5 is cut short"):
        pin_elmo(EncoderSettings(str(tmp_path), (2,), kind="elmo"))
