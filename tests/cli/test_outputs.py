"""No command replaces a user's file, reads its own output as corpus, or tells of other documents."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import corrected
import pandas as pd
import pytest
from small_corpus import TINY

import wordregions
from wordregions import InputError, SenseModel, find
from wordregions.cli import main

WRITERS = {
    "concordance m plant --out": "a.csv",
    "concordance m bank --out": "a.xlsx",
    "collocates m plant --out": "b.csv",
    "change m --by year --out": "c.xlsx",
    "change m plant --by year --out": "d.csv",
    "change m --by year --plot": "a.pdf",
    "plot m plant --out": "a.png",
    "explore m --out": "a.html",
    "export m --format word2vec --out": "a.txt",
    "annotate m texts --out": "a.conllu",
    "annotate m texts --word bank --out": "a.jsonl",
}
SECRETS = ["Zebedee Quill", "12 Harbour Row", "79460018", "xylography"]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """One letter has neither word, and one has only `bank`."""
    folder, lines = tmp_path_factory.mktemp("outputs"), corrected.lines()
    lines = lines.assign(year=[1900, 1950] * 25, name=["Ann", "Bo"] * 25, address="Here", phone=79460000)
    lines.loc[lines["topic"] == "river", "name"] = "Cy Rivers"
    lines.loc[len(lines)] = ["On xylography, and xylography again.", "none", 1901, *SECRETS[:3]]
    (folder / "texts").mkdir()
    lines.to_csv(folder / "texts/corpus.csv", index=False)
    usages = find(folder / "texts", ["plant", "bank"])
    corrected.fit(SenseModel(TINY, progress=False), usages).save(folder / "m")
    return folder


@pytest.fixture
def run(project, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(shutil.copytree(project, tmp_path / "project"))

    def run(command, *more):
        status = main([*command.split(), *map(str, more)])
        run.said = capsys.readouterr().err
        return status

    return run


@pytest.mark.parametrize(("command", "name"), WRITERS.items())
def test_only_an_unchanged_output_is_replaced(run, command, name):
    out = Path(name)
    out.write_text("mine")
    assert run(command, out) == 1 and name in run.said and out.read_text() == "mine"
    out.unlink()
    assert run(command, out) == 0
    out.chmod(0o600)
    assert run(command, out) == 0 and out.stat().st_mode & 0o777 == 0o600
    out.write_bytes(edited := out.read_bytes() + b"a note")
    assert run(command, out) == 1 and out.read_bytes() == edited


def test_the_corpus_and_the_model_stay(run):
    Path("link.csv").symlink_to("texts/corpus.csv")
    Path("p").mkdir()
    Path("p/metadata.tsv").write_text("mine")
    before = {path: path.read_bytes() for path in Path().rglob("*.*")}
    for command in (
        "concordance m plant --out texts/corpus.csv",
        "concordance m plant --out link.csv",
        "export m --format word2vec --out m/vectors.npy",
        "export m --format projector --out p",
        "annotate m texts --out m/corrections.jsonl",
    ):
        assert run(command) == 1
    with pytest.raises(InputError, match="would be replaced"):
        SenseModel.load("m").save_corrections("texts/corpus.csv")
    assert {path: path.read_bytes() for path in Path().rglob("*.*")} == before


def test_an_output_stays_once_a_model_is_built_from_it(run):
    assert run("concordance m plant --out lines.csv") == 0
    assert run(f"build lines.csv --word plant --model {TINY} --out second") == 0
    assert run("edit second plant rename 0 mine") == 0
    assert run("concordance second plant --out lines.csv") == 1 and "built from it" in run.said
    assert run("concordance m plant --out lines.csv") == 0


def test_a_correction_keeps_the_modes_of_the_models_files(run):
    Path("m/usages.parquet").chmod(0o600)
    assert run("edit m plant rename 0 mine") == 0 and Path("m/usages.parquet").stat().st_mode & 0o777 == 0o600


def test_outputs_among_the_corpus_are_not_read(run, caplog):
    for command, name in WRITERS.items():
        assert run(command, f"texts/{name}") == 0
    assert (
        run("annotate m texts --out texts/a.conllu")
        == run(f"build texts --word bank --model {TINY} --out texts/b")
        == 0
    )
    pd.read_csv("texts/a.csv").assign(note="mine").to_csv("texts/edited.csv", sep=";", index=False)
    for name in ("a.xlsx", "a.html", "a.jsonl", "a.txt"):
        shutil.copy(f"texts/{name}", f"texts/copy of {name}")
    for corpus in ("texts", sorted(Path("texts").glob("[!.]*"))):
        assert find(corpus, ["plant", "bank"]).origin.frequencies == {"plant": 30, "bank": 20}
    assert "Skipped files that wordregions wrote" in caplog.text


def test_a_page_and_a_model_tell_nothing_of_other_documents(run):
    page = wordregions.explore("m", "a.html", ["plant"]).read_text()
    assert "Ann" in page and not [each for each in [*SECRETS, "Cy Rivers"] if each in page]
    held = "".join(pd.read_parquet(path).to_csv() for path in Path("m").glob("*.parquet"))
    assert "Cy Rivers" in held and not [each for each in SECRETS if each in held]


@pytest.mark.parametrize("by", ["year", "name"])
def test_what_is_left_out_of_a_model_changes_no_answer(project, tmp_path, by):
    corpus = pd.read_csv(project / "texts/corpus.csv")
    corpus = corpus.assign(name=[f"writer {n % 30}" for n in corpus.index])
    model = corrected.fit(SenseModel(TINY), find(corpus, "plant", max_occurrences=20, balance="name"))
    model.save(tmp_path)
    opened = SenseModel.load(tmp_path)
    pd.testing.assert_frame_equal(opened.timeline("plant", by), model.timeline("plant", by))
    assert opened.merge("plant", [0, 1]).senses().equals(model.merge("plant", [0, 1]).senses())


def test_a_full_disk_is_an_error_that_names_the_file(project, tmp_path):
    private = ["unshare", "--map-root-user", "--mount"]
    if not shutil.which("unshare") or subprocess.run([*private, "true"]).returncode:
        pytest.skip("needs `unshare`, and user namespaces, to mount a small disk")
    commands = [[*command.split(), str(tmp_path / name)] for command, name in WRITERS.items()]
    program = "import json, sys; from wordregions.cli import main; print(*map(main, json.loads(sys.argv[1])))"
    script = 'mount -t tmpfs -o size=4k none "$1" && echo full > "$1/full" && "$2" -c "$3" "$4" && ls -A "$1"'
    arguments = ["sh", "-c", script, "sh", tmp_path, sys.executable, program, json.dumps(commands)]
    done = subprocess.run([*private, *arguments], cwd=project, capture_output=True, text=True)
    assert done.stdout.split() == ["1"] * len(WRITERS) + ["full"] and "Traceback" not in done.stderr
    for name in WRITERS.values():
        assert f"Error: {tmp_path / name} cannot be written: No space left on device" in done.stderr


def test_a_repeated_key_in_a_config_is_refused(run):
    Path("a.yaml").write_text("best:\n  recipe: {merge: 0.9}\nseed: 1\nbest:\n  ablation: false\n")
    assert run("build texts --word plant --out b --configfile a.yaml") == 1
    assert "a.yaml, line 4: the key `best` is repeated from line 1" in run.said
    line = [sys.executable, "-m", "wordregions", "run", "--dry-run", "--configfile", "a.yaml"]
    done = subprocess.run(line, capture_output=True, text=True)
    assert done.returncode and "the key `best` is repeated" in done.stdout + done.stderr
