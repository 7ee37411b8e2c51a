"""The manual says what the results say, and its examples run. Those of the walk-through and the tutorials,
and those that open a run of the workflow, are run beside the fixtures that they need."""

import gzip
import re
import runpy
import shlex
import shutil
from functools import partial
from itertools import pairwise
from pathlib import Path

import corrected
import numpy as np
import pandas as pd
import pytest
from conftest import ROOT
from small_corpus import TINY

import wordregions
from wordregions.cli import main
from wordregions.cli.arguments import parser
from wordregions.config.catalog import SENSE_SETS

README = ROOT / "README.md"
PAGES = sorted((ROOT / "docs").glob("*.md"))


@pytest.mark.parametrize(
    ("run", "name"), [("paper", "headline"), ("best", "headline"), ("senses", "agreement")]
)
def test_the_readme_shows_the_reference_headline_table(run, name):
    table = (ROOT / f"results/reference/{run}/tables/{name}.md").read_text()
    gone = "| best with split"  # the reference was made at a commit that still had this recipe
    rows = [line for line in table.splitlines() if line.startswith("|") and not line.startswith(gone)]
    assert len(rows) > 2 and "\n".join(rows) in (ROOT / "README.md").read_text()


def test_the_readme_has_the_measured_scores_of_change():
    table = (ROOT / "results/reference/change/tables/change.md").read_text()
    scores = re.search(r"^\| SenseModel.change \| (.*) \|", table, re.M)[1].split(" | ")
    assert len(scores) == 3 and all(score in README.read_text() for score in scores)


def test_the_adapters_card_and_the_readme_have_the_measured_scores():
    metrics = pd.read_csv(ROOT / "results/reference/languages/metrics.csv")
    card = (ROOT / "docs/adapter.md").read_text().splitlines()
    for name, rows in metrics.groupby("dataset"):
        each = SENSE_SETS[name]
        if each.has_pairs and not each.is_test:
            continue
        scores = rows[rows["metric"] == each.metric].set_index("system")["value"]
        raw = "bert+cosine" if each.has_pairs else "bert+ward"
        shown = scores.filter(["best", "best-no-lens", raw, "one-sense"]).map(lambda x: f"{100 * x:.1f}")
        [line] = [line for line in card if f"| {each.label}," in line]
        assert re.findall(r"\| (-?\d+\.\d)", line) == shown.tolist()
        assert each.has_pairs or name == "russe_active_dev" or shown["best"] in README.read_text()


def test_the_page_on_inventories_has_the_measured_scores():
    metrics = pd.read_csv(ROOT / "results/reference/inventory/metrics.csv").query("metric == 'recall'")
    for name in ("coarsewsd", "dwug_de_sense", "russe_bts", "semcor_wsi"):
        scores = (f"{100 * value:.1f}" for value in metrics.loc[metrics["dataset"] == name, "value"])
        assert f"| {' | '.join(scores)} |" in (ROOT / "docs/inventory.md").read_text()


def test_the_readme_lists_every_page():
    manual = README.read_text().partition("## Manual")[2]
    assert [page.name for page in PAGES if f"(docs/{page.name})" not in manual] == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_links_lead_to_files_and_headings():
    for page in [README, *PAGES]:
        for file, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", page.read_text()):
            target = page.parent / file if file else page
            assert target.exists(), f"{page.name}: {file}"
            assert not anchor or anchor in anchors(target), f"{page.name}: {file}#{anchor}"


@pytest.mark.parametrize(
    "table", ["results/reference/change/tables/change.md", "benchmarks/results/change-shuffled.md"]
)
def test_the_page_on_change_shows_the_measured_tables(table):
    rows = re.findall(r"^\|.*", (ROOT / table).read_text(), re.M)
    assert len(rows) > 2 and "\n".join(rows) in (ROOT / "docs/change.md").read_text()


def test_the_reference_is_current():
    written = runpy.run_path(str(ROOT / "docs/make_reference.py"))["page"]()
    assert (ROOT / "docs/reference.md").read_text() == written, "run python docs/make_reference.py"
    assert "export(folder, out, format=" in written and "### SenseModel.concordance" in written


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.S | re.M)


def commands(text, program="wordregions"):
    """The arguments of each call of `program`."""
    lines = "".join(blocks(text, "sh")).replace("\\\n", " ").splitlines()
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith(f"{program} ")]


def test_every_command_has_known_flags_targets_and_configs():
    manual = "".join(page.read_text() for page in [README, *PAGES])
    for arguments in commands(manual):
        assert parser().parse_args(arguments).command == arguments[0]
    rules = "".join(file.read_text() for file in [ROOT / "Snakefile", *ROOT.glob("rules/*.smk")])
    for arguments in commands(manual, "snakemake"):
        targets = " ".join(arguments).partition("--")[0].split()
        assert all(re.search(rf"rule (\w+ as )?{target}\b", rules) for target in targets), arguments
        assert all((ROOT / value).exists() for flag, value in pairwise(arguments) if flag == "--configfile")


def test_the_first_examples_print_what_they_show(tmp_path, monkeypatch, capsys):
    """With the default encoder. Python takes the build's vectors, so that they are made once."""
    monkeypatch.chdir(tmp_path)
    readme, guide = README.read_text(), (ROOT / "docs/api.md").read_text()
    assert [main(arguments) for arguments in commands(readme)] == [0, 0]
    printed = capsys.readouterr().out
    assert blocks(readme, "text")[0].splitlines()[0] in printed and "[plant]" in printed
    stored = partial(wordregions.SenseModel, store="wiki/work/vectors")
    monkeypatch.setattr(wordregions, "SenseModel", stored)
    for page in (readme, guide):
        exec(blocks(page, "python")[0], {})
        printed = capsys.readouterr().out
        assert re.search(r"id +name.*\n0 .* 0 +([\w ]+: )?\w+, \w+", printed)
    assert printed.splitlines()[-1] == blocks(guide, "text")[0].splitlines()[-1]


@pytest.fixture(scope="module")
def made_up(tmp_path_factory):
    """What the pages' examples name: corpora, and models in which plant has three senses over a century."""
    folder, lines = tmp_path_factory.mktemp("manual"), corrected.lines()
    lines["year"] = np.resize([1905, 1925, 1950, 1990], len(lines))
    model = corrected.fit(wordregions.SenseModel(TINY, progress=False), wordregions.find(lines, "plant"))
    for name in ("speeches", "lexicon/regions", "other-lexicon"):
        model.save(folder / name)
    text = "\n".join([*lines["text"], "They run for a Jahr."]) + "\n"
    for name in ("texts/a.txt", "letters/a.txt", "texte/a.txt", "addresses/1905_Roe.txt"):
        (folder / name).parent.mkdir()
        (folder / name).write_text(text)
    (folder / "senses.csv").write_text(*blocks((ROOT / "docs/inventory.md").read_text(), "csv"))
    treebank = "1\tplant\tplant\tNOUN\tNN\t_\t0\troot\t_\t_\n\n"
    (folder / "treebank.conllu").write_text(treebank)
    (folder / "treebank.conllu.gz").write_bytes(gzip.compress(treebank.encode()))
    [listed] = blocks((ROOT / "docs/corrections.md").read_text(), "json")
    usage = model.concordance("plant", sense=2)["id"].iloc[0]
    (folder / "corrections.jsonl").write_text(with_plant(listed, usage))
    return folder, usage


def with_plant(text, usage):
    """The made-up model has one word, and its own usages."""
    text = re.sub(r"\b(bank|power|union|security)\b", "plant", text).replace("soviet", "spies")
    return re.sub(r"\bu[0-9a-f]{16}\b", usage, text)


def without_profile(arguments):
    return shlex.split(re.sub(r" --profile \S+", "", shlex.join(arguments)))


@pytest.mark.parametrize(
    "name",
    [
        "adapter",
        "all-lines",
        "annotate",
        "change",
        "concordance",
        "corpora",
        "corrections",
        "dates",
        "entries",
        "explorer",
        "inventory",
        "languages",
        "searching",
    ],
)
def test_a_pages_examples_run(name, made_up, tmp_path, monkeypatch, capsys):
    """Each block starts from the same files. Builds stop before they encode, and no cluster is used."""
    folder, usage = made_up
    page = with_plant((ROOT / f"docs/{name}.md").read_text(), usage)
    page = re.sub(r"(annotate\W+)senses\b", r"\1lexicon", page)
    assert commands(page)
    for number, block in enumerate(re.findall(r"^```(?:sh|python)\n.*?^```", page, re.S | re.M)):
        monkeypatch.chdir(shutil.copytree(folder, tmp_path / str(number)))
        for code in blocks(block, "python"):
            exec(code, {"wordregions": wordregions, "SenseModel": wordregions.SenseModel})
        for arguments in map(without_profile, commands(block)):
            is_build = arguments[0] == "build"
            is_dry = "--inventory" not in arguments  # the commands after that one need its senses
            status = main(arguments + ["--model", TINY, *["--dry-run"] * is_dry] * is_build)
            assert status == 0, f"{shlex.join(arguments)}: {capsys.readouterr().err}"
            written = [value for flag, value in pairwise(arguments) if flag in ("--out", "--plot")]
            assert is_build or all(Path(file).stat().st_size for file in written)
