"""Local use needs nothing that Windows, or a cluster's file system, lacks."""

import errno
import subprocess
import sys

import pytest
from corrected import lines
from small_corpus import TINY

from wordregions.files import lock

# Torch and its like ask which system they are on, so they are imported before it is made to lack things.
WITHOUT_UNIX = """
import os, sys
import psutil, torch, transformers.models.bert.modeling_bert
for name in [name for name in sys.modules if name.startswith("filelock")]:
    del sys.modules[name]
sys.modules.update(fcntl=None, resource=None)
del os.pread, os.killpg
from wordregions.cli import main
from wordregions.model.storage import reading
reading.MAPS = False
for command in sys.argv[1:]:
    assert main(command.split()) == 0, command
"""


def test_the_commands_run_without_unixs_modules_and_calls(tmp_path):
    (tmp_path / "a.txt").write_text("\n\n".join(lines()["text"]))
    commands = [
        *[f"build a.txt --word bank --model {TINY} --out m --device cpu"] * 2,
        "senses m bank",
        "edit m bank rename 0 money",
        "concordance m bank --out lines.xlsx",
        "edit m --apply lines.xlsx",
        "tag m bank --word bank --device cpu",
        "annotate m a.txt --out all.csv --device cpu",
        "explore m --out page.html",
    ]
    subprocess.run([sys.executable, "-c", WITHOUT_UNIX, *commands], cwd=tmp_path, check=True)
    assert "money" in (tmp_path / "all.csv").read_text()
    code = "import sys; sys.modules['fcntl'] = None; from wordregions.cli import main; main(['--help'])"
    assert "concordance" in subprocess.check_output([sys.executable, "-c", code], text=True)


@pytest.mark.parametrize("number", [errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP])
@pytest.mark.filterwarnings("ignore:flock")
def test_a_lock_holds_on_a_mount_without_flock(tmp_path, monkeypatch, number):
    def flock(*_):
        raise OSError(number, "no locks")

    monkeypatch.setattr("fcntl.flock", flock)
    for _ in range(2):
        with lock(tmp_path / "a.lock"), pytest.raises(BlockingIOError), lock(tmp_path / "a.lock", wait=False):
            pass
