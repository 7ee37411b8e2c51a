"""`wordregions build` and `run`, as users call them."""

import csv
import json
import re
import shutil
import signal
import subprocess
import sys
import time
import unicodedata

import corrected
import numpy as np
import pandas as pd
import psutil
import pytest
import small_corpus
from small_corpus import TINY, wordregions

from wordregions import InputError, SenseModel, build, find, load
from wordregions.building.announcing import found_message
from wordregions.cli import main
from wordregions.encoders.transformer import TransformerEncoder

OPTIONS = "--model", TINY


@pytest.fixture
def copy(built, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(built[0], tmp_path / "copy"))
    return tmp_path / "copy"


def content(folder):
    return {path.name: path.read_bytes() for path in (folder / "regions").iterdir()}


def composed(usages):
    """The text before each word, the word and the text after it, in NFC."""
    cut = ((each["text"], each["start"], each["end"]) for each in usages)
    parts = ((text[:start], text[start:end], text[end:]) for text, start, end in cut)
    return [[unicodedata.normalize("NFC", part) for part in each] for each in parts]


def test_it_names_absent_and_rare_words_and_says_how_much_it_encodes(built):
    folder, messages = built
    assert (
        "without regions: zzyzx\n" in messages and "café (3)" in messages and "refrigerator (1)" in messages
    )
    found = len(SenseModel.load(folder / "senses").usages_)
    assert f"Found {found:,} usages of 6 words, all to encode. The build takes " in messages
    regions = load(folder / "senses")
    assert list(regions) == ["café", "children", "free love", "movement", "refrigerator", "state"]
    assert regions.encoder.layers == (1, 2) and [each.size for each in regions["refrigerator"]] == [1]
    counts = pd.read_csv(folder / "senses/word_counts.csv", index_col="word")
    assert counts.loc["zzyzx"].tolist() == [0, "absent"]
    assert counts.loc["state", "count"] == sum(each.size for each in regions["state"]) > 20


def test_the_wheel_runs_its_own_workflow_and_writes_only_where_it_is_told(built, installed, tmp_path):
    arguments = "run", "--configfile", "configs/smoke.yaml", "--directory", "here", "--until", "list_words"
    _, messages = wordregions(*arguments, "--verbose", cwd=tmp_path, **installed)
    assert str(installed["PYTHONPATH"] / "wordregions/building/files/configs/smoke.yaml") in messages
    assert "plant" in json.loads((tmp_path / "here/work/runs/smoke/words.json").read_text())
    assert [path.name for path in tmp_path.iterdir()] == ["here"]
    assert {path.name for path in built[0].iterdir()} == {"texts", "words.txt", "senses"}
    assert not list(installed["HOME"].iterdir())


def test_files_from_a_spreadsheet_give_the_same_regions_without_encoding(built, copy, packaged):
    (copy / "my data").mkdir()
    with (copy / "my data/My Corpus.CSV").open("w", encoding="utf-16", newline="") as stream:
        rows = [
            (n, unicodedata.normalize("NFD", text), "x")
            for n, text in enumerate(small_corpus.lines(packaged))
        ]
        csv.writer(stream, delimiter=";").writerows(
            [["My corpus", "", ""], [], ["Id", "Body", "Note"], *rows, [""] * 3]
        )
    listed = "\ufeffTargets;\r\nWord;Note\r\n\r\nSTATE;a\r\nMovement;b\r\nchildren;\r\n"
    listed += "Cafe\u0301;\r\nfree love;\r\nrefrigerator;"
    (copy / "my data/words.csv").write_bytes(listed.encode())
    arguments = (
        "build",
        "my data",
        "--words",
        "my data/words.csv",
        "--out",
        "my data/out",
        "--work",
        "senses/work",
    )
    reading = "--text-column", "body", "--encoding", "utf-16", "--words-encoding", "utf-8"
    _, messages = wordregions(*arguments, *reading, *OPTIONS, cwd=copy)
    assert "words, all encoded before.\n" in messages
    theirs, ours = content(copy / "my data/out"), content(built[0] / "senses")
    # Only the spreadsheet has fields, and its text keeps its decomposed accents.
    differing = {name for name in theirs | ours if theirs[name] != ours[name]}
    assert differing == {"usages.parquet", "census.parquet", "regions.parquet", "regions.json"}
    headers = [json.loads(each["regions.json"]) for each in (theirs, ours)]
    for header in headers:
        del header["files"]["census.parquet"]  # its number of rows
    assert headers[0] == headers[1]
    models = [SenseModel.load(each) for each in ("my data/out", built[0] / "senses")]
    theirs, ours = (each.regions_.table.to_pandas() for each in models)
    pd.testing.assert_frame_equal(theirs.drop(columns="examples"), ours.drop(columns="examples"))
    assert list(map(composed, theirs["examples"])) == list(map(composed, ours["examples"]))
    theirs, ours = (each.usages_.to_frame() for each in models)
    pd.testing.assert_frame_equal(theirs[["id", "word"]], ours[["id", "word"]])
    assert composed(theirs.to_dict("records")) == composed(ours.to_dict("records"))
    assert (theirs["Id"] + 1).tolist() == [int(each.split(":")[1]) for each in ours["document"]]


def test_a_stopped_build_leaves_the_regions_whole_and_resumes(built, copy):
    arguments = "build", "texts", "--top", "150", "--out", "senses", "--replace", *OPTIONS
    store, before = next((copy / "senses/work/vectors").iterdir()), content(copy / "senses")
    packs = len(list(store.glob("*.safetensors")))
    with subprocess.Popen(
        [sys.executable, "-m", "wordregions", *arguments], stderr=subprocess.PIPE, text=True
    ) as first:
        while len(list(store.glob("*.safetensors"))) == packs and first.poll() is None:
            time.sleep(0.02)
        first.send_signal(signal.SIGTERM)
        stopped = first.communicate()[1]
    assert first.returncode == 130 and "same command resumes" in stopped
    assert content(copy / "senses") == before

    _, resumed = wordregions(*arguments, cwd=copy)
    at_first, later = (
        int(re.search(r"([\d,]+) to encode", text)[1].replace(",", "")) for text in (stopped, resumed)
    )
    assert later < at_first
    build(
        "texts", "whole", top=150, model=TINY, work=shutil.copytree(built[0] / "senses/work", copy / "work")
    )
    assert content(copy / "whole") == content(copy / "senses")
    regions, earlier = load(copy / "senses"), load(built[0] / "senses")
    assert len(regions) == 150 and {"anarchism", "autism"} < set(regions)
    assert not {"the", "their", "also", "s", "proudhon"} & set(regions)
    assert np.allclose(
        [each.vector for each in regions["state"]], [each.vector for each in earlier["state"]], atol=2e-3
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (b"", "the corpus holds no text"),
        ("Un café noir et chaud.".encode("cp1252"), r"a\.txt is not UTF-8 text .* set --encoding"),
    ],
)
def test_a_failed_build_names_the_cause_and_leaves_the_regions_whole(copy, text, message):
    before = content(copy / "senses")
    (copy / "texts/a.txt").write_bytes(text)
    _, messages = wordregions("build", "texts", "--out", "senses", *OPTIONS, cwd=copy, succeeds=False)
    assert pd.Series([messages]).str.contains(f"Error: .*{message}").all()
    assert content(copy / "senses") == before


def test_one_word_from_python(copy):
    with pytest.raises(InputError, match="none of the words occurs"):
        build("texts", "senses", ["zzyzx"], model=TINY, progress=False)
    regions = build(["texts/*.txt"], "senses", ["State"], model=TINY, progress=False, replace=True)
    assert list(regions) == ["state"] and not any(regions.neighbours("state"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent"], "CORPUS: no file at absent"),
        (["texts", "--words", "plant"], "no word list at plant"),
        (["texts", "--top", "0"], "--top: Input should be greater"),
        (["texts", "--language", "French"], "--language: expected a code"),
        (["texts", "--encoding", "ansi-ish"], "--encoding: 'ansi-ish' is no encoding"),
        (["texts", "--configfile", "words.txt"], "must hold keys"),
        (["texts", "--model", "texts"], "--model: cannot get"),
        (["texts", "--model", "./nowhere"], "--model: no folder at ./nowhere"),
        (["texts", "--profile", "nowhere"], "no Snakemake profile at"),
        (["texts", "--out", "words.txt"], "is a file"),
        (["texts", "--out", "senses/regions"], "is itself a regions folder"),
    ],
)
def test_bad_arguments_are_refused_before_any_work(copy, capsys, arguments, message):
    assert main(["build", "--out", "new", *arguments]) == 1
    assert message in capsys.readouterr().err and not (copy / "new").exists()


def test_a_folder_that_is_not_ours_is_not_replaced(copy):
    header = copy / "senses/regions/regions.json"
    header.write_text('{"format_version": 99}')
    with pytest.raises(InputError, match="format version 99"):
        build("texts", "senses")
    header.rename(header.with_name("notes.txt"))
    with pytest.raises(InputError, match="not a regions folder"):
        build("texts", "senses")


@pytest.fixture
def encoded(monkeypatch):
    """The size of each call to an encoder."""
    sizes, encode = [], TransformerEncoder.encode
    monkeypatch.setattr(
        TransformerEncoder, "encode", lambda self, rows: sizes.append(len(rows)) or encode(self, rows)
    )
    return sizes


def test_a_default_build_encodes_only_the_usages_and_the_templates(tmp_path, encoded):
    (tmp_path / "a.txt").write_text("\n".join(small_corpus.BANKS))
    regions = build(tmp_path / "a.txt", tmp_path / "out", ["bank"])
    assert sum(encoded) == len(small_corpus.BANKS) + 6
    assert [each.size for each in regions["bank"]] == [8, 6]
    build(
        tmp_path / "a.txt", tmp_path / "out", ["bank", "river"], config={"best": {"recipe": {"merge": 0.85}}}
    )
    assert sum(encoded) == len(small_corpus.BANKS) + 6 + "".join(small_corpus.BANKS).count("river") + 6


def test_a_build_gives_what_find_and_fit_give(built):
    saved = SenseModel.load(built[0] / "senses")
    usages = find(built[0] / "texts", built[0] / "words.txt", max_occurrences=100, min_words=4)
    fitted = SenseModel(TINY).fit(usages)
    pd.testing.assert_frame_equal(saved.usages_.to_frame(), usages.to_frame())
    pd.testing.assert_frame_equal(saved.senses(), fitted.senses())
    assert saved.labels_.tolist() == fitted.labels_.tolist()


def test_a_background_from_the_corpus_can_still_be_asked_for(copy):
    before = load("senses").measures.space.centre
    regions = build("texts", "senses", ["state"], model=TINY, config={"best": {"background": {"words": 50}}})
    assert not np.allclose(regions.measures.space.centre, before)


def plant_notes(folder):
    notes = [place / name for place in [folder, *folder.rglob("*/")] for name in ("notes.txt", "config.json")]
    for path in notes:
        path.write_text("mine")
    return notes


def test_a_users_files_are_never_deleted(copy):
    (copy / "senses/regions/drafts").mkdir()
    notes = plant_notes(copy / "senses")
    (copy / "texts/b.txt").write_text("The state of the movement was poor.")
    build("texts", "senses", ["state", "history"], model=TINY)
    assert len(notes) >= 12 and all(path.read_text() == "mine" for path in notes)


def test_a_corpus_that_was_edited_is_read_again(copy):
    before = build("texts", "senses", ["state"], model=TINY)["state"][0].frequency
    path = copy / "texts/a.txt"
    path.write_text(path.read_text().replace(" state ", " stake ", 1))
    assert build("texts", "senses", ["state"], model=TINY)["state"][0].frequency == before - 1
    assert len(list(copy.glob("senses/work/*.sentences"))) == 1


def test_damaged_sentences_are_read_again_and_a_text_in_the_work_folder_is_named(copy, caplog):
    build("texts", "senses", ["state"], model=TINY, dry_run=True)
    [sentences] = copy.glob("senses/work/*.sentences")
    sentences.write_bytes(sentences.read_bytes()[:100])
    (copy / "senses/work/mine.txt").write_text("The state of the movement was poor.")
    assert list(build(["texts", "senses"], "senses", ["state"], model=TINY, replace=True)) == ["state"]
    assert caplog.text.count("is not read") == 1 and "mine.txt is not read" in caplog.text


def start(*arguments):
    line = [sys.executable, "-m", "wordregions", "build", "texts", *arguments, *OPTIONS]
    return subprocess.Popen(line, stderr=subprocess.DEVNULL, stdout=subprocess.DEVNULL)


def test_concurrent_builds_give_what_one_does(built, copy):
    builds = [start("--words", "words.txt", "--out", "new") for _ in range(2)]
    assert [each.wait() for each in builds] == [0, 0]
    assert content(copy / "new") == content(built[0] / "senses")


@pytest.mark.slow
def test_a_killed_build_with_a_profile_leaves_no_process_and_resumes_to_the_same_senses(built, copy):
    (copy / "local").mkdir()
    (copy / "local/config.yaml").write_text("cores: 2")
    arguments = "--words", "words.txt", "--out", "new", "--profile", "local"
    with start(*arguments) as first:
        while not list(copy.glob("new/work/runs/build/logs/encode*")):
            assert first.poll() is None
            time.sleep(0.02)
        children = psutil.Process(first.pid).children(recursive=True)
        first.kill()
    alive = psutil.wait_procs(children, timeout=20)[1]
    assert len(children) > 2 and all(each.status() == psutil.STATUS_ZOMBIE for each in alive)

    notes = [path for path in plant_notes(copy / "new/work/runs") if ".partial-" not in str(path)]
    assert start(*arguments).wait() == 0 and all(path.exists() for path in notes)
    assert len(list(copy.glob("new/work/runs/build/encoded/[0-9].json"))) == 2
    sharded, whole = SenseModel.load("new"), SenseModel.load(built[0] / "senses")
    pd.testing.assert_frame_equal(sharded.usages_.to_frame(), whole.usages_.to_frame())
    assert sharded.labels_.tolist() == whole.labels_.tolist()
    assert (copy / "new/word_counts.csv").read_text() == (copy / "senses/word_counts.csv").read_text()


def test_the_counts_of_what_is_encoded_add_up(by_topic):
    usages = by_topic.usages_
    message = found_message(usages, in_full=3, by_small=4)
    assert message.endswith(
        f"2 words: 3 to encode; 4 for a faster, small encoder; {len(usages) - 7} encoded before."
    )


def test_words_that_were_saved_with_other_weights_of_comparison_are_kept_as_they_are(tmp_path, caplog):
    (corpus := tmp_path / "a.txt").write_text("\n".join(corrected.lines()["text"]))
    older = {"best": {"recipe": {"synonym": 0.4, "hypernym_peer": 0}}}
    build(corpus, tmp_path / "senses", ["plant"], model=TINY, config=older)
    regions = build(corpus, tmp_path / "senses", ["bank"], model=TINY)
    assert list(regions) == ["bank", "plant"] and "found again" not in caplog.text
