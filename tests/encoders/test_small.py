"""The small encoders against transformers, and the student against scikit-learn."""

from dataclasses import replace

import numpy as np
import pytest
import torch
from sklearn.linear_model import Ridge
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import normalize
from transformers import AutoModel, AutoTokenizer

from wordregions.encoders import Occurrence, load_encoder, small
from wordregions.encoders.forecast import in_words, weights_for
from wordregions.encoders.models import choose_encoder, model_folder
from wordregions.induction import distillation


@pytest.mark.parametrize(
    ("settings", "text", "word"),
    [
        (small.ENGLISH, "The embankment of the river gave way.", "embankment"),
        (small.MULTILINGUAL, "Sie saß auf der Gartenbank am Fluss.", "Gartenbank"),
    ],
)
def test_a_vector_is_the_words_mean_and_the_windows(settings, text, word):
    folder, start = model_folder(settings.model, settings.revision), text.index(word)
    inputs = AutoTokenizer.from_pretrained(folder)(text, return_tensors="pt")
    with torch.no_grad():
        states = AutoModel.from_pretrained(folder)(**inputs, output_hidden_states=True).hidden_states
    [layer], first, last = (
        states[settings.layers[0]],
        *map(inputs.char_to_token, (start, start + len(word) - 1)),
    )
    encoder = load_encoder(replace(settings, precision="float32"), "cpu")
    [[vector]] = encoder.encode([Occurrence(text, start, start + len(word))])
    np.testing.assert_allclose(vector, torch.cat([layer[first : last + 1].mean(0), layer.mean(0)]), atol=1e-4)

    near = "the " * 20 + "bank" + " of" * 20
    [[one, other]] = encoder.encode([Occurrence(near + far, 80, 84) for far in (" money", " rivers")])
    np.testing.assert_allclose(one, other, atol=1e-4)
    assert np.isfinite(encoder.encode([Occurrence(long := " ".join([word] * 15), 0, len(long))])).all()


def test_only_a_large_model_from_the_hub_has_one(tiny_bert):
    bert = choose_encoder(None, "en")
    assert [small.small_encoder_for(bert, code) for code in ("en", "de")] == [
        small.ENGLISH,
        small.MULTILINGUAL,
    ]
    in_folder = replace(bert, model=str(model_folder(bert.model, bert.revision)))
    assert small.small_encoder_for(tiny_bert, "en") is small.small_encoder_for(in_folder, "en") is None


@pytest.mark.parametrize("seed", range(3))
def test_a_student_is_scikit_learns_ridge(seed):
    rng = np.random.default_rng(seed)
    (known, new), targets = rng.normal(size=(2, 30, 8)).astype("f4"), rng.normal(size=(30, 3))

    def features(vectors):
        return np.hstack([normalize(half) for half in np.hsplit(vectors - known.mean(axis=0), 2)]) / 2**0.5

    ridge = Ridge(distillation.PENALTY, fit_intercept=False).fit(
        features(known), targets - targets.mean(axis=0)
    )
    expected = distillation.GAIN * ridge.predict(features(new)) + targets.mean(axis=0)
    np.testing.assert_allclose(distillation.Student.fit(known, targets)(new), expected, atol=1e-3)


def test_a_forecast_counts_a_sentence_once(tiny_bert):
    items = [Occurrence("the cat sat", start, start + 3) for start in (0, 4, 8)]
    assert weights_for(tiny_bert, items) == 5 * 2 * 12 * 128**2
    said = [in_words(seconds).removeprefix("about ") for seconds in (1, 34, 70, 600, 8000)]
    assert said == ["10 seconds", "30 seconds", "a minute", "10 minutes", "2 hours"]


def test_strangeness_is_the_distance_to_scikit_learns_nearest_neighbours():
    known, new = np.random.default_rng(0).normal(size=(2, 30, 8))
    points, others = (np.hstack(list(map(normalize, np.hsplit(each, 2)))) for each in (known, new))
    search = NearestNeighbors(n_neighbors=distillation.NEIGHBOURS).fit(points)
    own, theirs = (search.kneighbors(each)[0].mean(axis=1) for each in (None, others))
    expected = (theirs - np.median(own)) / own.std()
    np.testing.assert_allclose(distillation.Strangeness(known)(new), expected, atol=0.05)
