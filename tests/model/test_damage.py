"""However a saved model is damaged, the message names the file and the cause."""

import json
import re
import shutil

import numpy as np
import pyarrow.parquet as pq
import pytest
from conftest import ROOT
from safetensors.numpy import load_file, save_file
from small_corpus import BANKS, TINY

import wordregions
from wordregions import InputError, SenseModel, find
from wordregions.cli import main
from wordregions.model.storage import layout, migration
from wordregions.model.storage.layout import CORRECTIONS, HEADER

DATA = ROOT / "tests/data"
FILES = migration.FILES | {layout.VERSION: layout.FILES}
UNREAD = {CORRECTIONS, "residuals.npy"}
EVERY_FILE = [
    (version, name) for version, names in FILES.items() for name in sorted({HEADER, *names} - UNREAD)
]
OLDER_FILES = [(version, name) for version, name in EVERY_FILE if version < layout.VERSION and name != HEADER]
# These suit either model: a header of the same layers, and what is empty or needs no other file.
INTERCHANGEABLE = {HEADER, "lens.safetensors", "census.parquet", "vocabulary.parquet", "substitutes.parquet"}
INTERCHANGEABLE |= {"small_vectors.npy", "usage_weights.npy", "listed_points.npy", "listed_signatures.npy"}


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    """Two different models of each format."""
    new = tmp_path_factory.mktemp("new")
    SenseModel(TINY).fit(find(BANKS, ["bank"])).save(new / "a")
    SenseModel.load(DATA / "regions-v2").save(new / "b")
    shutil.copytree(DATA / "regions-v3", new / "c")  # with the files that format 4 adds, for a word `tree`
    np.save(new / "c/codes.npy", np.zeros((3, 64), "f2"))
    for name in ("overrides.parquet", "uncorrected.parquet"):
        table = pq.read_table(DATA / "regions-v4" / name)[:1]
        pq.write_table(table.set_column(0, "word", [["tree"]]), new / "c" / name)
    older = {n: (DATA / f"85522bd/format{n}", DATA / f"regions-v{n}") for n in (1, 2)}
    older |= {3: (DATA / "regions-v3", DATA / "6d975e5/raw"), 4: (DATA / "regions-v4", new / "c")}
    return older | {5: (new / "a", new / "b")}


@pytest.fixture
def folder(models, version, tmp_path):
    """As in a build's folder."""
    return shutil.copytree(models[version][0], tmp_path / "regions")


@pytest.fixture
def refused(folder, version, capsys):
    """Checks every way of opening the model that reads the file."""

    def check(name, cause):
        out, build = str(folder.parent / "out.html"), str(folder.parent)
        openers = [SenseModel.load, wordregions.load]
        commands = [["senses", build, "bank"], ["export", build, "--format", "word2vec", "--out", out]]
        messages = []
        for opener in openers:
            with pytest.raises(InputError) as error:
                opener(folder)
            messages.append(str(error.value))
        for command in commands:
            assert main(command) == 1
            messages.append(capsys.readouterr().err)
        for message in messages:
            assert name in message and str(folder) in message and re.search(cause, message), message

    return check


@pytest.mark.parametrize(("version", "name"), EVERY_FILE)
def test_a_file_that_cannot_be_read(folder, refused, name):
    whole = (folder / name).read_bytes()
    for content in (whole[: len(whole) // 2], whole[:-3], b"cut", np.random.default_rng(0).bytes(500)):
        (folder / name).write_bytes(content)
        refused(name, "is cut short")
    (folder / name).write_bytes(b"")
    refused(name, "is empty")
    (folder / name).unlink()
    refused(name, "is missing|it has no regions.json")
    (folder / name).mkdir()
    refused(name, "is a folder")


@pytest.mark.parametrize(("version", "name"), [each for each in EVERY_FILE if each[1] != HEADER])
def test_a_file_with_other_contents(folder, refused, name):
    path = folder / name
    if path.suffix == ".npy":
        array = np.load(path)
        flat = [array.ravel()] if array.ndim > 1 else []
        for wrong in (
            np.zeros_like(array, shape=(len(array) + 1, *array.shape[1:])),
            array[..., None],
            *flat,
            array.dtype.type(1),
        ):
            np.save(path, wrong)
            refused(name, "has the shape")
        np.save(path, np.full(array.shape, "a"))
        refused(name, "not floating-point|not bytes")
    elif path.suffix == ".parquet":
        table = pq.read_table(path)
        for column in set(table.column_names) - {"year", "topic"}:  # metadata
            pq.write_table(table.drop_columns(column), path)
            refused(name, f"no column `{column}`")
    else:
        arrays = load_file(path) or dict.fromkeys(["centre", "scale", "axes", "matrix"])
        save_file({"weights": np.ones(3)}, path)
        refused(name, "has the arrays")
        save_file({key: np.ones(3) for key in arrays}, path)
        refused(name, "has the shape")


@pytest.mark.parametrize(("version", "name"), [each for each in EVERY_FILE if each[1] not in INTERCHANGEABLE])
def test_a_file_from_another_model(models, version, folder, refused, name):
    other = models[version][1] / name
    if version == 4 and name in ("space.safetensors", "vectors.npy", "signatures.npy"):  # or they would fit
        other = DATA / "6d975e5/raw" / name
    if version == 5 and name == "space.safetensors":
        other = DATA / "6d975e5/raw" / name
    shutil.copy(other, folder)
    refused(name, "from another model")


@pytest.mark.parametrize("version", FILES)
def test_a_header_key_that_is_missing_or_of_another_type(folder, refused):
    text = (folder / HEADER).read_text()
    whole = json.loads(text)
    groups = [name for name in ("encoder", "clustering", "recipe") if name in whole]
    needed = {"format_version", "language", "layer", *groups, "model", "layers", "method", "split"}
    for group, key in [(None, key) for key in whole] + [
        (name, key) for name in groups for key in whole[name]
    ]:
        header, shown = json.loads(text), f"`{group}.{key}`" if group else f"`{key}`"
        values = header[group] if group else header
        values[key] = 7 if isinstance(values[key], str) else [None]
        (folder / HEADER).write_text(json.dumps(header))
        refused(HEADER, f"{shown} cannot be")
        if key in needed:
            del values[key]
            (folder / HEADER).write_text(json.dumps(header))
            refused(HEADER, f"no key {shown}")
    (folder / HEADER).write_text("[1]")
    refused(HEADER, "no key `format_version`")
