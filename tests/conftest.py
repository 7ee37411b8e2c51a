import os
import re
import shlex
import shutil
import subprocess
import sys
from copy import copy as shallow_copy
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread

import corrected
import pytest
import small_corpus
from huggingface_hub import constants
from hypothesis import settings
from needs import lacks
from smoke_run import Run

from wordregions import SenseModel
from wordregions.encoders import EncoderSettings
from wordregions.encoders.models import pin_model
from wordregions.experiment.data.sources import Sources

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    """The spaces that tests fit do not come from the user's cache, and do not go there."""
    constants.HF_ASSETS_CACHE = os.environ["HF_ASSETS_CACHE"] = str(tmp_path_factory.mktemp("assets"))


@pytest.fixture(scope="session")
def shared_data():
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        lacks("the real benchmarks in ../shared/data")
    return folder


@pytest.fixture(scope="session")
def packaged():
    """Gives the path of a file that comes with wordregions or gensim."""
    return Sources(None, "").path


@pytest.fixture(scope="session")
def tiny_bert():
    return pin_model(EncoderSettings("google/bert_uncased_L-2_H-128_A-2", (0, 1, 2), precision="float32"))


@pytest.fixture(scope="session")
def smoke(tmp_path_factory):
    run = Run(tmp_path_factory.mktemp("smoke run"))
    run.output = run()
    return run


@pytest.fixture
def copy(smoke, tmp_path):
    """The finished run in another folder, for tests that change it."""
    return Run(shutil.copytree(smoke.folder, tmp_path / "copy"))


@pytest.fixture
def server():
    """A web server on loopback. `files` maps paths to bytes; the first `breaks` transfers stop halfway."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            body = httpd.files.get(self.path.lstrip("/"))
            if body is None:
                return self.send_error(404)
            httpd.breaks -= 1
            self.send_response(200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body[: len(body) // 2] if httpd.breaks >= 0 else body)

        def log_message(self, *arguments):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as httpd:
        httpd.files, httpd.breaks, httpd.url = {}, 0, f"http://127.0.0.1:{httpd.server_port}"
        Thread(target=httpd.serve_forever, daemon=True).start()
        yield httpd
        httpd.shutdown()


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """The environment in which Python finds the unpacked wheel, and not the checkout, in an empty home."""
    folder = tmp_path_factory.mktemp("installed")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True
    )
    shutil.unpack_archive(next(folder.glob("*.whl")), folder / "site", "zip")
    (folder / "home").mkdir()
    places = {"XDG_CACHE_HOME": folder / "home/.cache", "XDG_CONFIG_HOME": folder / "home/.config"}
    return {"PYTHONPATH": folder / "site", "HOME": folder / "home", "HF_HOME": constants.HF_HOME, **places}


@pytest.fixture(scope="session")
def built(tmp_path_factory, packaged, installed):
    """A folder in which the wheel ran the walk-through's build into senses/, and its messages."""
    folder = tmp_path_factory.mktemp("it's $HOME")
    (folder / "texts").mkdir()
    (folder / "texts/a.txt").write_text("\n".join(small_corpus.lines(packaged)) + "\n")
    (folder / "words.txt").write_text("state\nmovement\nchildren\ncafé\nfree love\nzzyzx\nrefrigerator\n")
    command = re.search(r"^wordregions (build .*)", (ROOT / "docs/guides/walkthrough.md").read_text(), re.M)[
        1
    ]
    options = "--model", small_corpus.TINY, "--out", "senses"
    _, messages = small_corpus.wordregions(
        *shlex.split(command, comments=True), *options, cwd=folder, **installed
    )
    return folder, messages


@pytest.fixture(scope="session")
def by_topic():
    """plant has the senses garden, power and spy, and bank has money and river."""
    return corrected.fit(SenseModel(small_corpus.TINY, progress=False), corrected.usages())


@pytest.fixture
def correctable(by_topic):
    """Corrections replace what a model holds, so a shallow copy is a model of its own."""
    return shallow_copy(by_topic)
