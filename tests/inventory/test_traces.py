"""What is kept of each usage comes near the vectors that it stands for."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
from conftest import ROOT
from small_corpus import BANKS, TINY

from wordregions import SenseModel, Usages, find
from wordregions.induction.vectors import unit
from wordregions.inventory.traces import as_unit, make_codes, pack, unpack_sums
from wordregions.usages import CENSUS


def test_the_mean_of_packed_vectors_is_near_their_own():
    rng = np.random.default_rng(0)
    uneven = np.geomspace(5, 0.05, 900)
    vectors = ((rng.normal(size=900) + rng.normal(size=(1500, 900))) * uneven).astype(np.float32)
    weights = np.stack([np.arange(1500) < 20, np.arange(1500) >= 1400]).astype(float)
    found, exact = unpack_sums(weights, pack(vectors))[:, :900], weights @ vectors
    assert ((unit(found) * unit(exact)).sum(axis=1) > 0.96).all()
    np.testing.assert_allclose(np.linalg.norm(found, axis=1), np.linalg.norm(exact, axis=1), rtol=0.1)


def test_codes_of_many_usages_keep_their_products_and_their_copies():
    rng = np.random.default_rng(0)
    vectors = unit(rng.normal(size=(700, 20)) @ rng.normal(size=(20, 800)) + 3 * rng.normal(size=(700, 800)))
    vectors[1] = vectors[0]
    codes = as_unit(make_codes(vectors.astype(np.float32)).astype(np.float32))
    assert np.abs(codes @ codes.T - vectors @ vectors.T).mean() < 0.02 and codes[0] @ codes[1] > 0.999


def test_a_saved_model_has_its_usages_signatures_and_its_origin(tmp_path):
    found = find(BANKS, ["river", "bank", "the"])[::-1]
    census = pa.table([["year"], ["1900"], ["bank"], [14]], schema=CENSUS)
    usages = Usages(found.table, replace(found.origin, balance="year", census=census))
    SenseModel(TINY).fit(usages).save(tmp_path)
    regions, labelled = SenseModel.load(tmp_path)._parts
    for word, rows in usages.rows.items():
        vectors = regions.encode([word] * len(rows), usages[rows].occurrences())
        exact = regions.signer.sign(word, vectors, regions.joined(regions.in_space(vectors)))
        codes = labelled.signatures_of(word)
        np.testing.assert_allclose(codes @ codes.T, exact @ exact.T, atol=0.03)
    origin = labelled.usages.origin
    assert (origin.balance, origin.census) == ("year", census)
    assert origin.vocabulary == usages.origin.vocabulary | {"": len(usages.origin.vocabulary)}


def test_an_older_folder_has_no_signatures(tmp_path):
    SenseModel.load(ROOT / "tests/data/regions-v3").save(tmp_path)
    assert SenseModel.load(tmp_path)._parts[1].signatures_of("bank") is None
