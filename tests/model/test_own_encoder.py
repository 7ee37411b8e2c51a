"""Any object with `encode(usages)` is an encoder."""

import numpy as np
import pytest
from corrected import senses_by_topic, tagged, usages
from sklearn.base import clone
from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import HashingVectorizer

from wordregions import InputError, SenseModel


class BagOfWords:
    def __init__(self):
        self.encoded = 0

    def encode(self, usages):
        self.encoded += len(usages)
        return HashingVectorizer(n_features=256).transform(usages.to_frame()["text"]).toarray()


@pytest.mark.parametrize(
    "options", [{}, {"space": "raw", "clusterer": KMeans(1)}, {"space": usages(skip=20)}]
)
def test_it_fits_tags_and_takes_corrections(options):
    model = SenseModel(encoder := BagOfWords(), **options).fit(usages())
    encoded = encoder.encoded
    assert (
        model.fit(usages()).split("plant", 0).undo().to_encode(usages())[0] == 0
        and encoder.encoded == encoded
    )
    assert model.transform(usages()).shape == (50, 256)
    assert model.labels_.tolist() == clone(model).fit_predict(usages()).tolist()
    assert (tagged(model, usages()) == model.labels_).mean() > 0.95


def test_its_senses_are_saved_and_tag_once_it_is_given_again(tmp_path):
    SenseModel(BagOfWords()).fit(usages()).save(tmp_path)
    model = SenseModel.load(tmp_path)
    assert senses_by_topic(model) == {"garden": [0], "power": [1], "spy": [2], "money": [0], "river": [1]}
    with pytest.raises(InputError, match="your BagOfWords; give it to"):
        tagged(model, usages())
    [tag] = SenseModel.load(tmp_path, BagOfWords()).regions_.tag(
        "Spies plant bugs and maps on their victims.", "plant"
    )
    assert tag.sense == 2


@pytest.mark.parametrize(
    ("answer", "message"),
    [(np.ones((3, 2)), "3 vectors for 50"), (np.ones(50), "shape"), (np.full((50, 2), np.nan), "NaN")],
)
def test_a_wrong_answer_is_named(answer, message):
    encoder = BagOfWords()
    encoder.encode = lambda usages: answer
    with pytest.raises(InputError, match=f"BagOfWords.encode.*{message}"):
        SenseModel(encoder).fit(usages())
