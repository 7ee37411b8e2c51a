"""The store's index. Every answer is checked against what the packs themselves hold."""

import os
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import numpy as np
import pytest
from conftest import ROOT
from safetensors.numpy import load_file

from wordregions import InputError
from wordregions.encoders import EncoderSettings, Occurrence, index
from wordregions.encoders import store as stores
from wordregions.encoders.store import VectorStore, keys_of

KEYS = np.array([0, 2**64 - 1, *np.random.default_rng(0).integers(2**64, size=4094, dtype="u8")], "u8")


def open_store(root, layers=(1,)):
    return VectorStore(root, EncoderSettings("random", layers))


def add(store, keys):
    """A vector is its key's last byte."""
    store.add(keys, np.tile((keys % 256)[:, None], (len(store.names), 1, 1)).astype(float), "")


def database(store):
    return store.folder / "index.sqlite"


def index_files(store):
    return sorted(store.folder.glob("index*"))


def connect_with(monkeypatch, option):
    """As on a file system that is read-only or lacks locks. A file's mode would not stop root."""
    connect = sqlite3.connect
    monkeypatch.setattr(
        sqlite3,
        "connect",
        lambda path, *given, **named: connect(f"{path.as_uri()}?{option}", *given, uri=True, **named),
    )


def assert_true_answers(store, keys):
    packs = {path.name: load_file(path) for path in sorted(store.folder.glob("*.safetensors"))}
    holders = {}
    for name, pack in packs.items():
        if set(store.names) <= set(pack):
            holders = dict.fromkeys(pack["keys"].tolist(), name) | holders
    names, missing = store.find(keys)
    assert missing.tolist() == [key not in holders for key in keys.tolist()]
    assert {key for name in names for key in packs[name]["keys"].tolist()} >= set(keys[~missing].tolist())
    assert store.read(keys[~missing])[:, :1].ravel().tolist() == (keys[~missing] % 256).tolist()


@pytest.fixture
def filled(tmp_path):
    """16 packs of 200 keys, which are indexed."""
    store = open_store(tmp_path)
    for own in np.split(KEYS[:3200], 16):
        add(store, own)
    store.find(KEYS)
    return store


@pytest.fixture
def opened(monkeypatch):
    """The packs that are opened from now on."""
    paths, open_pack = [], stores._open
    monkeypatch.setattr(stores, "_open", lambda path: paths.append(path) or open_pack(path))
    return paths


def damage(path, rng):
    data = bytearray(path.read_bytes())
    place = rng.integers(len(data))
    zeroed = data[:place] + bytes(len(data) - place)
    data[place] ^= 1 << rng.integers(8)
    path.write_bytes([data, data[:place] + b"!", zeroed][rng.integers(3)])


@pytest.mark.parametrize("seed", range(4))
def test_answers_stay_true_as_packs_and_the_index_come_and_go(tmp_path, monkeypatch, seed):
    monkeypatch.setattr(index, "BUCKETS", 64)
    monkeypatch.setattr(index, "STEP_BUCKETS", 5)
    monkeypatch.setattr(index, "NEW_ENTRIES", 60)
    rng, keys = np.random.default_rng(seed), KEYS[:400]
    choices = [open_store(tmp_path, layers) for layers in [(-1,), (-1, 70), (70,)]]
    for _ in range(40):
        for store in rng.choice(choices, rng.integers(4)):
            add(store, rng.choice(keys, rng.integers(1, 40)))
        store = rng.choice(choices)
        files = sorted(store.folder.glob("*.safetensors")) + index_files(store)
        if files and rng.random() < 0.4:
            rng.choice(files).unlink()
        if index_files(store) and rng.random() < 0.3:
            damage(rng.choice(index_files(store)), rng)
        assert_true_answers(store, rng.choice(keys, rng.choice([0, 1, 5, 400])))


def test_a_look_up_opens_no_pack_and_reads_one_bucket_a_key(filled, opened, monkeypatch):
    blocks, checked = [], index._checked
    monkeypatch.setattr(index, "_checked", lambda *given: blocks.append(given[0]) or checked(*given))
    assert not filled.find(KEYS[1000:1003])[1].any() and len(blocks) == 1 + 3  # with the summary
    assert filled.find(KEYS[-3:])[1].all() and len(blocks) == 2 * (1 + 3) and not opened
    assert sum(map(len, blocks[1:4] + blocks[5:])) < 10 * index.ENTRY.itemsize


def test_each_pack_is_read_once_and_the_index_is_one_file(tmp_path, opened):
    store = open_store(tmp_path)
    for count, own in enumerate(np.split(KEYS, 64), 1):
        add(store, own)
        assert not store.find(own)[1].any() and len(opened) == count
    assert not store.find(KEYS)[1].any() and len(opened) == 64
    assert index_files(store) == [database(store)]


def test_several_hundred_thousand_keys_are_looked_up_at_once(tmp_path, opened):
    store, keys = open_store(tmp_path), np.random.default_rng(1).integers(2**64, size=300_000, dtype="u8")
    for own in np.split(keys[:200_000], 50):
        add(store, own)
    for _ in range(2):
        assert np.array_equal(store.find(keys)[1], np.arange(300_000) >= 200_000) and len(opened) == 50


def test_a_deleted_pack_is_missing_until_it_is_written_again(filled):
    [name], _ = filled.find(KEYS[:200])
    (filled.folder / name).unlink()
    assert filled.find(KEYS[:400])[1].tolist() == [True] * 200 + [False] * 200
    with pytest.raises(InputError, match="lacks 200 vectors"):
        filled.read(KEYS[:400])
    add(filled, KEYS[:200])
    assert filled.find(KEYS[:200])[0] == [name]


def test_a_damaged_pack_that_is_new_to_the_index_is_named(filled):
    (pack := filled.folder / f"{'0' * 24}.safetensors").write_bytes(b"cut short")
    with pytest.raises(InputError, match=f"{pack.name} is damaged"):
        filled.find(KEYS)


def test_a_pack_under_anothers_name_gives_no_vectors(filled):
    one, other = (filled.folder / filled.find(KEYS[[row]])[0][0] for row in (0, 200))
    shutil.copy(one, other)
    with pytest.raises(InputError, match="under the names of others"):
        filled.read(KEYS[:400])


def assert_reported_and_made_again(store, opened, caplog):
    assert_true_answers(store, KEYS)
    assert caplog.text.count(f"{database(store)} is damaged") == 1
    opened.clear()
    assert store.find(KEYS)[1].sum() == len(KEYS) - 3200 and not opened


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: bytes(len(data)),
        lambda data: data[: len(data) // 2],
        lambda data: data.replace(b"CREATE TABLE", b"CREATE \xffABLE"),
        lambda data: data.replace(KEYS[5].tobytes(), KEYS[-1].tobytes()),
    ],
    ids=["zeroed", "cut short", "schema", "key"],
)
def test_a_damaged_index_is_reported_and_made_again(filled, opened, caplog, spoil):
    database(filled).write_bytes(spoil(database(filled).read_bytes()))
    assert_reported_and_made_again(filled, opened, caplog)


@pytest.mark.parametrize(
    "change",
    [
        "DELETE FROM buckets WHERE id = 0",
        "UPDATE buckets SET entries = NULL WHERE id = 0",
        "DELETE FROM summary",
        "UPDATE summary SET data = substr(data, 2)",
    ],
)
def test_a_lost_write_that_sqlite_accepts_is_noticed(filled, opened, caplog, change):
    with closing(sqlite3.connect(database(filled))) as other, other:
        other.execute(change)
    assert_reported_and_made_again(filled, opened, caplog)


def test_a_store_that_cannot_be_written_still_answers(filled, opened, monkeypatch, caplog):
    add(filled, KEYS[3200:3400])
    before = database(filled).read_bytes()
    connect_with(monkeypatch, "mode=ro")
    assert filled.find(KEYS)[1].sum() == len(KEYS) - 3400 and len(opened) == 1
    assert_true_answers(filled, KEYS)
    assert database(filled).read_bytes() == before
    database(filled).unlink()
    assert_true_answers(filled, KEYS)
    assert not caplog.text


def test_a_database_that_cannot_be_opened_is_left_alone(filled):
    database(filled).unlink()
    database(filled).mkdir()
    assert_true_answers(filled, KEYS)
    assert database(filled).is_dir()


@pytest.mark.parametrize(("lock", "packs_read"), [("IMMEDIATE", 1), ("EXCLUSIVE", 17)])
def test_a_locked_index_costs_only_time(filled, opened, monkeypatch, caplog, lock, packs_read):
    monkeypatch.setattr(index, "WAIT_SECONDS", 0)
    add(filled, KEYS[3200:3400])
    with closing(sqlite3.connect(database(filled))) as other:
        other.execute(f"BEGIN {lock}")
        assert filled.find(KEYS)[1].sum() == len(KEYS) - 3400 and len(opened) == packs_read
        assert_true_answers(filled, KEYS)
    opened.clear()
    assert filled.find(KEYS)[1].sum() == len(KEYS) - 3400 and len(opened) == 1 and not caplog.text


def test_the_index_is_as_writable_as_the_packs(tmp_path):
    store, before = open_store(tmp_path), os.umask(0o002)
    try:
        add(store, KEYS)
        [pack], _ = store.find(KEYS)
    finally:
        os.umask(before)
    assert database(store).stat().st_mode == (store.folder / pack).stat().st_mode


def test_a_pack_that_another_job_indexes_during_a_look_up_is_found_and_entered_once(filled, monkeypatch):
    read_pack = stores._layers_and_keys

    def after_another_job(path):
        monkeypatch.setattr(stores, "_layers_and_keys", read_pack)
        filled.find(KEYS)
        return read_pack(path)

    add(filled, KEYS[3200:])
    monkeypatch.setattr(stores, "_layers_and_keys", after_another_job)
    assert not filled.find(KEYS)[1].any()
    with closing(sqlite3.connect(database(filled))) as other:
        [[size]] = other.execute("SELECT sum(length(entries)) FROM buckets")
    assert size == len(KEYS) * index.ENTRY.itemsize


def write_and_find(root, keys):
    store = open_store(root)
    for end in range(64, len(keys) + 1, 64):
        add(store, keys[end - 64 : end])
        assert store.find(keys)[1].tolist() == [False] * end + [True] * (len(keys) - end)


@pytest.mark.parametrize("option", ["nolock=0", "nolock=1"])
def test_concurrent_writers_find_all_that_they_wrote(tmp_path, monkeypatch, option):
    connect_with(monkeypatch, option)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(partial(write_and_find, tmp_path), np.split(KEYS, 4)))
    assert_true_answers(open_store(tmp_path), KEYS)


def test_the_index_of_an_earlier_release_is_left_alone(filled):
    database(filled).unlink()
    (old := filled.folder / "index" / f"2-3200-{'0' * 16}.keys").parent.mkdir()
    old.write_bytes(b"a hash table")
    assert_true_answers(filled, KEYS)
    assert old.read_bytes() == b"a hash table"


def test_a_store_of_release_85522bd_opens_whole(tmp_path):
    shutil.copytree(ROOT / "tests/data/85522bd/vectors", tmp_path, dirs_exist_ok=True)
    keys = keys_of(Occurrence(f"The plant number {n} grew.", 4, 9) for n in range(10))
    expected = np.arange(60).reshape(2, 10, 3).swapaxes(0, 1)
    assert np.array_equal(open_store(tmp_path, (1, 2)).read(keys), expected)
    assert np.array_equal(open_store(tmp_path, (2,)).read(keys), expected[:, 1:])
