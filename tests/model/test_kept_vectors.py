"""What a model keeps of each usage."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
from small_corpus import BANKS, TINY

from wordregions import SenseModel, Usages, find
from wordregions.induction.sketch import make_codes
from wordregions.induction.vectors import unit
from wordregions.usages import CENSUS


def test_codes_of_many_usages_keep_their_products():
    rng = np.random.default_rng(0)
    vectors = unit(rng.normal(size=(700, 20)) @ rng.normal(size=(20, 800)) + 3 * rng.normal(size=(700, 800)))
    codes = make_codes(vectors.astype(np.float32)).astype(np.float32)
    assert np.abs(codes @ codes.T - vectors @ vectors.T).mean() < 0.02


def test_a_saved_model_has_its_usages_vectors_and_its_origin(tmp_path):
    found = find(BANKS, ["river", "bank", "the"])[::-1]
    census = pa.table([["year"], ["1900"], ["bank"], [14]], schema=CENSUS)
    usages = Usages(found.table, replace(found.origin, balance="year", census=census))
    SenseModel(TINY).fit(usages).save(tmp_path)
    lexicon = SenseModel.load(tmp_path)._lexicon
    for word, rows in usages.rows.items():
        method, own = lexicon.method, lexicon[word]
        vectors = method.encode(usages[rows])
        np.testing.assert_allclose(own.encoded.vectors, vectors, atol=0.05)
        exact = method.sign(vectors, method.project(vectors), method.substitutes(word, vectors))
        np.testing.assert_allclose(own.points @ own.points.T, exact @ exact.T, atol=0.03)
        assert not own.encoded.vectors.flags.owndata and not own.encoded.vectors.flags.writeable  # mapped
    origin = lexicon.origin
    assert (origin.balance, origin.census) == ("year", census)
    assert origin.vocabulary == usages.origin.vocabulary | {"": len(usages.origin.vocabulary)}
