"""The commands that read a regions folder, and the walk-through."""

import io
import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from conftest import ROOT
from sklearn.neighbors import NearestNeighbors
from small_corpus import HOSTILE

import wordregions
from wordregions.cli import main

V1 = ROOT / "tests/data/regions-v1"


@pytest.fixture(scope="module")
def folder(built, tmp_path_factory):
    """The regions alone, far from their corpus and work folder."""
    return shutil.copytree(built[0] / "senses/regions", tmp_path_factory.mktemp("moved") / "senses")


@pytest.fixture
def ask(capsys):
    def run(*arguments, status=0):
        assert main(list(map(str, arguments))) == status
        out, err = capsys.readouterr()
        return err if status else json.loads(out) if "--json" in arguments else out

    return run


def test_senses_and_their_neighbours(folder, ask):
    regions = wordregions.load(folder)
    others = [each for word in regions if word != "state" for each in regions[word]]
    search = NearestNeighbors(n_neighbors=5, metric="cosine").fit([each.vector for each in others])
    answer, text = ask("senses", folder, "STATE", "--json"), ask("senses", folder, "State")
    for record, region in zip(answer, regions["state"], strict=True):
        assert [record[key] for key in ("id", "size", "share")] == [region.id, region.size, region.share]
        assert [tuple(each.values()) for each in record["examples"]] == list(region.examples)
        [distances], [rows] = search.kneighbors([region.vector])
        assert [(each["word"], each["id"]) for each in record["neighbours"]] == [
            (others[row].word, others[row].id) for row in rows
        ]
        assert [each["similarity"] for each in record["neighbours"]] == pytest.approx(1 - distances, abs=1e-5)
        assert f"state#{region.id}  {region.name}" in text


def test_corpus_text_stays_text(folder, ask):
    [sense] = ask("senses", folder, "cafe\u0301", "--json")
    assert {each["text"] for each in sense["examples"]} == set(HOSTILE)
    assert "=SUM(1) is what the [café] wrote on 50% & more" in ask("senses", folder, "café")


@pytest.mark.parametrize("arguments", ["senses {} state", "--help"])
def test_a_look_up_imports_nothing_slow(folder, arguments):
    code = "import sys; from wordregions.cli import main; main(sys.argv[1:])"
    code = "import atexit; atexit.register(lambda: print(*sys.modules)); " + code
    modules = subprocess.check_output(
        [sys.executable, "-c", code, *(each.format(folder) for each in arguments.split())], text=True
    ).split()
    assert "wordregions.cli" in modules
    assert not {"torch", "transformers", "snakemake", "pandas", "scipy", "pydantic"} & set(modules)


def test_every_printed_id_is_accepted_back(folder, ask, tmp_path):
    ask("export", folder, "--format", "word2vec", "--out", tmp_path / "senses.txt")
    exported = [line.split()[0] for line in (tmp_path / "senses.txt").read_text().splitlines()[1:]]
    printed = re.findall(r"(?:^|, |near: )([\w ]+#\d+)", ask("senses", folder, "state"), re.M)
    assert "free_love#0" in exported and len(printed) > 5
    for key in exported + printed:
        [sense] = ask("senses", folder, key.upper(), "--json")
        assert sense["id"] == int(key.partition("#")[2])
    assert ask("compare", folder, "State#0", "café#0", "--json")["word1"] == "state#0"
    assert "did you mean café#0?" in ask("senses", folder, "café#7", status=1)
    assert [each["sense"] for each in ask("tag", folder, HOSTILE[0], "--word", "café#0", "--json")] == [0]
    (tmp_path / "words.txt").write_text("state#0\n")
    assert "Wrote" in ask("explore", folder, "--words", tmp_path / "words.txt", "--out", tmp_path / "a.html")


def test_an_unknown_word_gets_near_spellings(folder, ask):
    for arguments in (["senses", "cafe"], ["compare", "state", "cafe"], ["tag", "A cafe.", "--word", "cafe"]):
        assert "no regions for 'cafe'; did you mean café?" in ask(
            arguments[0], folder, *arguments[1:], status=1
        )


def test_tag_gives_places_in_the_text_as_it_was_given(folder, ask, monkeypatch):
    text = "😀 The cafe\u0301 is open.\r\nCafés differ from a CAFÉ."
    tags = ask("tag", folder, text, "--word", "café", "--json")
    assert [text[each["start"] : each["end"]] for each in tags] == ["cafe\u0301", "CAFÉ"]
    assert all(each["sense"] in (0, None) and 0.5 <= each["confidence"] <= 1 for each in tags)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    assert ask("tag", folder, "-", "--word", "café", "--json") == tags
    assert ask("tag", folder, "Nothing.", "--word", "café", "--json") == []


def test_compare(folder, ask):
    regions = wordregions.load(folder)
    assert ask("compare", folder, "State", "movement", "--json") == {
        "word1": "state",
        "word2": "movement",
        "similarity": regions.similarity("state", "movement"),
        "overlap": regions.overlap("state", "movement"),
        "inclusion_1_in_2": regions.inclusion("state", "movement"),
        "inclusion_2_in_1": regions.inclusion("movement", "state"),
    }


@pytest.mark.parametrize("version", [1, 2])
def test_gensim_loads_the_word2vec_export(folder, ask, tmp_path, version):
    models = pytest.importorskip("gensim.models")
    source = V1 if version == 1 else folder
    ask("export", source, "--format", "word2vec", "--out", tmp_path / "new/senses.txt")
    loaded, regions = (
        models.KeyedVectors.load_word2vec_format(tmp_path / "new/senses.txt"),
        wordregions.load(source),
    )
    assert len(loaded) == regions.count() and "café#0" in loaded
    for region in (each for word in regions for each in regions[word]):
        assert np.allclose(loaded[f"{region.word.replace(' ', '_')}#{region.id}"], region.vector, atol=1e-6)


def test_the_projectors_files_line_up_and_hold_no_formula(folder, ask, tmp_path):
    table = pd.read_parquet(shutil.copytree(folder, tmp_path / "r") / "regions.parquet")
    table["examples"] = [[{"text": HOSTILE[row % 3], "start": 0, "end": 1}] for row in table.index]
    table.to_parquet(tmp_path / "r/regions.parquet")
    ask("export", tmp_path / "r", "--format", "projector", "--out", tmp_path)
    rows = pd.read_table(tmp_path / "metadata.tsv")
    assert np.loadtxt(tmp_path / "vectors.tsv").shape == (len(rows), 256) == (len(table), 256)
    assert rows["example"][:3].tolist() == ["'" + HOSTILE[0], HOSTILE[1], "'" + HOSTILE[2]]
    assert (tmp_path / "r").is_dir()


def test_the_papers_regions_answer_what_they_can(ask, tmp_path):
    assert [each["neighbours"][0]["word"] for each in ask("senses", V1, "plant", "--json")] == [
        "café",
        "café",
    ]
    assert ask("compare", V1, "plant", "plant") == " 1.000  similarity\n"
    ask("explore", V1, "--out", tmp_path / "a.html")
    assert "plant" in (tmp_path / "a.html").read_text()


def test_bad_folders_and_outputs_are_named(folder, ask, tmp_path):
    assert "is a folder" in ask("explore", folder, "--out", tmp_path, status=1)
    assert "is a folder" in ask("export", folder, "--format", "word2vec", "--out", tmp_path, status=1)
    (shutil.copytree(folder, tmp_path / "r") / "bases.npy").write_bytes(b"")
    assert "is damaged" in ask("explore", tmp_path / "r", "--out", tmp_path / "a.html", status=1)
    assert not (tmp_path / "a.html").exists()
    (tmp_path / "r/regions.json").write_text('{"format_version": 99}')
    assert "format version 99" in ask("senses", tmp_path / "r", "state", status=1)


def test_the_walkthrough_runs(built, tmp_path, monkeypatch, ask, capsys):
    """Its first command made `built`. The tiny corpus has other words, and a tiny model stands in."""
    monkeypatch.chdir(shutil.copytree(built[0], tmp_path / "copy"))
    Path("senses").rename("lexicon")
    page = (
        (ROOT / "docs/guides/walkthrough.md")
        .read_text()
        .replace("plant", "state")
        .replace("factory", "movement")
    )
    commands = [
        shlex.split(line, comments=True) for line in re.findall(r"^wordregions (?!build)(.*)", page, re.M)
    ]
    shown = "senses tag compare concordance collocates plot edit annotate explore export"
    assert {command[0] for command in commands} == set(shown.split())
    for command in commands:
        printed = ask(*command)
        assert Path(command[-1]).stat().st_size if "--out" in command else printed
    [code] = re.findall(r"```python\n(.*?)```", page, re.S)
    small = {"model": "google/bert_uncased_L-2_H-128_A-2"}
    build = wordregions.build
    monkeypatch.setattr(
        wordregions, "build", lambda *given, **named: build(*given, **named, **small), raising=False
    )
    exec(code, {})
    assert "Tag(" in capsys.readouterr().out
