from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from wordregions import InputError
from wordregions.encoders import Occurrence, load_encoder, source
from wordregions.encoders.models import write_settings
from wordregions.encoders.store import VectorStore, keys_of
from wordregions.experiment.shards import encode_shard
from wordregions.files import read_json

ROWS = [Occurrence(f"The plant number {n} grew.", 4, 9) for n in range(10)]


@pytest.fixture
def encode(tmp_path, tiny_bert):
    def run(rows, settings=tiny_bert):
        pd.DataFrame(rows, columns=Occurrence._fields).to_parquet(tmp_path / "shard.parquet")
        write_settings(tmp_path / "encoder.json", settings)
        encode_shard(
            tmp_path / "shard.parquet", tmp_path / "encoder.json", tmp_path, tmp_path / "shard.json", "cpu"
        )
        return read_json(tmp_path / "shard.json")

    return run


def test_only_new_occurrences_are_encoded_and_all_read_back(encode, tmp_path, tiny_bert):
    assert encode(ROWS[:6] + ROWS[:2])["encoded"] == 6
    manifest = encode(ROWS[3:])
    assert manifest["encoded"] == 4
    assert manifest["arithmetic"] == ["float32 on cpu"]
    wanted = [ROWS[9], ROWS[3], ROWS[9], ROWS[6]]
    vectors = VectorStore(tmp_path, tiny_bert).read(keys_of(wanted))[:, 1]
    assert vectors.dtype == np.float16
    np.testing.assert_allclose(vectors, load_encoder(tiny_bert, "cpu").encode(wanted)[1], atol=5e-3)


def test_vectors_are_shared_only_where_they_would_be_the_same(encode, tiny_bert):
    one_layer = replace(tiny_bert, layers=(1,))
    assert encode(ROWS, one_layer)["encoded"] == 10
    assert encode(ROWS)["encoded"] == 10
    assert encode(ROWS, replace(tiny_bert, layers=(2,)))["encoded"] == 0
    assert encode(ROWS, replace(tiny_bert, max_tokens=8))["encoded"] == 10
    assert encode([ROWS[0]._replace(start=0, end=3)])["encoded"] == 1
    assert encode([])["encoded"] == 0


def test_an_interrupted_shard_keeps_its_finished_packs(encode, monkeypatch):
    monkeypatch.setattr(source, "PACK_ROWS", 4)
    monkeypatch.setattr(source, "FEWEST_PACKS", 1)
    with pytest.raises(InputError):
        encode([*ROWS[:9], Occurrence("a b", 1, 2)])
    assert encode(ROWS)["encoded"] == 2


@pytest.mark.parametrize("damage", [lambda data: data[:-9], lambda data: data[:-1] + bytes([data[-1] ^ 1])])
def test_a_damaged_pack_is_named(encode, tmp_path, tiny_bert, damage):
    [name] = encode(ROWS)["packs"]
    store = VectorStore(tmp_path, tiny_bert)
    (store.folder / name).write_bytes(damage((store.folder / name).read_bytes()))
    with pytest.raises(InputError, match=f"{name} is damaged"):
        store.read(keys_of(ROWS))
