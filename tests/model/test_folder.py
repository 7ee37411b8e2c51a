"""Saving replaces a model's files all at once, and no others."""

import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from itertools import count
from pathlib import Path

import pandas as pd
import pytest
from conftest import ROOT
from corrected import state

from wordregions import InputError, SenseModel
from wordregions.cli import main
from wordregions.model.storage import layout
from wordregions.model.storage.folder import LOCK
from wordregions.model.storage.layout import FILES

OLD, NEW = ROOT / "tests/data/regions-v2", ROOT / "tests/data/85522bd/format2"


class Killed(BaseException):
    pass


def test_a_kill_at_any_step_leaves_the_old_model_or_the_new(tmp_path, monkeypatch):
    model, replace, seen = SenseModel.load(NEW), Path.replace, []
    for fatal in range(len(FILES) + 2):
        folder, calls = shutil.copytree(OLD, tmp_path / str(fatal)), count()
        (folder / "notes.txt").write_text("mine")

        def until_killed(path, target, fatal=fatal, calls=calls):
            if next(calls) == fatal:
                raise Killed
            return replace(path, target)

        with monkeypatch.context() as patch, pytest.raises(Killed):
            patch.setattr(Path, "replace", until_killed)
            model.save(folder)
        seen.append(len(SenseModel.load(folder).usages_))
        model.save(folder)
        assert {path.name for path in folder.iterdir()} == FILES | {"notes.txt", LOCK}
    assert set(seen) == {len(SenseModel.load(OLD).usages_), len(model.usages_)}


@pytest.mark.parametrize(("source", "name"), [(None, "vectors.npy"), (OLD, "usages.parquet")])
def test_a_users_file_with_one_of_our_names_is_not_replaced(tmp_path, source, name):
    if source:
        shutil.copytree(source, tmp_path, dirs_exist_ok=True)
    (tmp_path / name).write_text("mine")
    with pytest.raises(InputError, match=f"{name} .* would be replaced"):
        SenseModel.load(NEW).save(tmp_path)
    assert (tmp_path / name).read_text() == "mine"


def test_a_reader_sees_one_model_while_others_are_saved(tmp_path):
    models = [SenseModel.load(OLD), SenseModel.load(NEW)]
    models[0].save(tmp_path)

    def save_and_read(number):
        models[number % 2].save(tmp_path)
        return len(SenseModel.load(tmp_path).usages_)

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(save_and_read, range(40))) <= {len(each.usages_) for each in models}


def test_a_large_model_has_its_usages_in_parts_and_a_correction_writes_one(by_topic, tmp_path, monkeypatch):
    monkeypatch.setattr(layout, "PART_USAGES", 10)
    copy(by_topic).save(tmp_path)
    before = {path: path.stat().st_ino for path in tmp_path.rglob("*.*") if path.is_file()}
    earlier, model = SenseModel.load(tmp_path), SenseModel.load(tmp_path).merge("plant", [0, 1])
    model.save(tmp_path)
    written = {path.name for path, inode in before.items() if path.stat().st_ino != inode}
    assert written == {
        "00001.parquet",
        "regions.json",
        "regions.parquet",
        "vectors.npy",
        "signatures.npy",
        "corrections.jsonl",
    }
    assert state(SenseModel.load(tmp_path)) == state(model) and state(earlier) == state(by_topic)
    lines = pd.read_parquet(tmp_path / "usages.parquet").set_index("id")["sense"]
    assert lines[model.usages_.to_frame()["id"]].tolist() == model.labels_.tolist()
    monkeypatch.undo()
    copy(by_topic).save(tmp_path)
    assert (tmp_path / "usages.parquet").is_file() and state(SenseModel.load(tmp_path)) == state(model)


def test_what_a_killed_edit_left_goes_with_the_next(by_topic, tmp_path):
    copy(by_topic).save(tmp_path)
    kill = (
        "import os, sys, wordregions.cli, pyarrow.parquet as p; p.write_table = lambda *_, **k: os._exit(9)"
    )
    arguments = ["edit", str(tmp_path), "bank", "rename", "0", "money"]
    killed = subprocess.run([sys.executable, "-c", f"{kill}; wordregions.cli.main(sys.argv[1:])", *arguments])
    assert killed.returncode == 9 and list(tmp_path.glob(".partial-*"))
    assert main(arguments) == 0 and not list(tmp_path.glob(".partial-*"))


def test_a_private_model_stays_private_in_todays_format(tmp_path):
    shutil.copytree(NEW, tmp_path, dirs_exist_ok=True)
    for path in tmp_path.iterdir():
        path.chmod(0o600)
    SenseModel.load(tmp_path).save(tmp_path)
    assert {(tmp_path / name).stat().st_mode & 0o777 for name in FILES} == {0o600}
