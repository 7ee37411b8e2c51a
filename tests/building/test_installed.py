"""The package outside its checkout: from a wheel, and from a git address."""

import subprocess
import sys
from email import message_from_string
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from conftest import ROOT
from small_corpus import wordregions
from workbench_steps import serving


def page_of(folder, environment, monkeypatch):
    monkeypatch.chdir(folder)
    monkeypatch.setenv("PYTHONPATH", str(environment["PYTHONPATH"]))
    with serving(folder) as url:
        connection = HTTPConnection(urlsplit(url).netloc)
        connection.request("GET", f"/?{urlsplit(url).query}")
        return connection.getresponse().read().decode()


def test_the_wheel_names_the_terms_of_all_its_weights(installed):
    [info] = installed["PYTHONPATH"].glob("*.dist-info")
    metadata = message_from_string((info / "METADATA").read_text())
    assert metadata["License-Expression"].count(" AND ") == 3
    weights = {path.parent for path in installed["PYTHONPATH"].rglob("*.safetensors")}
    notices = {f"src/{folder.relative_to(info.parent)}/NOTICE" for folder in weights}
    assert set(metadata.get_all("License-File")) == {"LICENSE", *notices}


def test_the_wheel_serves_the_workbench(built, installed, monkeypatch):
    page = page_of(built[0] / "senses", installed, monkeypatch)
    assert "function renderReview" in page and '"word":"movement"' in page


@pytest.mark.slow
@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="needs a git checkout")
def test_a_package_from_git_builds_and_serves_english_and_german(shared_data, tmp_path, monkeypatch):
    site = {"PYTHONPATH": tmp_path / "site"}
    install = "pip", "install", "--quiet", "--no-deps", "--no-build-isolation", "--target", tmp_path / "site"
    subprocess.run([sys.executable, "-m", *install, f"git+{ROOT.as_uri()}"], check=True)
    for language, word in {"en": "year", "de": "jahr"}.items():
        corpus = shared_data / f"corpora/{language}_pud-ud-test.conllu.gz"
        wordregions(
            "build", corpus, "--language", language, "--word", word, "--out", word, cwd=tmp_path, **site
        )
        assert f'"word":"{word}"' in page_of(tmp_path / word, site, monkeypatch)
