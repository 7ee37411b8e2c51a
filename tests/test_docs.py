"""The manual says what the results say, and its examples run. Those of the walk-through and the tutorials,
and those that open a run of the workflow, are run beside the fixtures that they need."""

import gzip
import json
import re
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
from wordregions.experiment.sweeps.recipe import STAGES
from wordregions.induction.recipe import Recipe

README = ROOT / "README.md"
PAGES = sorted((ROOT / "docs").rglob("*.md"))


def test_the_readmes_table_has_the_measured_scores():
    runs = (ROOT / f"results/reference/{run}/metrics.csv" for run in ("senses", "languages"))
    metrics = pd.concat(map(pd.read_csv, runs)).set_index(["dataset", "metric", "system"])["value"]
    rows = re.findall(r"^\| \w+ \| ([^|]+), \S+ \| (\S+) \| (\S+) \| (\S+) \|$", README.read_text(), re.M)
    assert len(rows) >= 6
    for label, *shown in rows:
        [(name, each)] = [(name, each) for name, each in SENSE_SETS.items() if each.label == label]
        systems = ["best", "bert+cosine" if each.has_pairs else "bert+ward", "one-sense"]
        scores = [metrics.get((name, each.metric, system)) for system in systems]
        assert shown == ["–" if score is None else f"{100 * score:.1f}" for score in scores]


def test_the_scored_run_has_the_weights_that_ship():
    chosen = json.loads((ROOT / "results/reference/best/choice.json").read_text())
    swept = [name for names in STAGES.values() for name in names]
    assert "synonym" in swept and all(chosen[name] == getattr(Recipe, name) for name in swept)


def test_the_readme_and_the_manual_stay_short():
    assert len(README.read_text().split()) < 1000
    assert sum(len(page.read_text().split()) for page in PAGES) < 22_000


def test_the_page_on_agreement_has_the_measured_scores_outside_english():
    metrics = pd.read_csv(ROOT / "results/reference/languages/metrics.csv")
    card = (ROOT / "docs/how-it-works/agreement.md").read_text().splitlines()
    for name, rows in metrics.groupby("dataset"):
        each = SENSE_SETS[name]
        if each.has_pairs and not each.is_test:
            continue
        scores = rows[rows["metric"] == each.metric].set_index("system")["value"]
        raw = "bert+cosine" if each.has_pairs else "bert+ward"
        shown = scores.filter(["best", "best-no-lens", raw, "one-sense"]).map(lambda x: f"{100 * x:.1f}")
        [line] = [line for line in card if f"| {each.label}," in line]
        assert re.findall(r"\| (-?\d+\.\d)", line) == shown.tolist()


def test_the_page_on_inventories_has_the_measured_scores():
    metrics = pd.read_csv(ROOT / "results/reference/inventory/metrics.csv").query("metric == 'recall'")
    for name in ("coarsewsd", "dwug_de_sense", "russe_bts", "semcor_wsi"):
        scores = (f"{100 * value:.1f}" for value in metrics.loc[metrics["dataset"] == name, "value"])
        assert f"| {' | '.join(scores)} |" in (ROOT / "docs/guides/inventory.md").read_text()


def test_the_readme_lists_every_page():
    manual = README.read_text().partition("## Manual")[2]
    assert [page.name for page in PAGES if f"({page.relative_to(ROOT).as_posix()})" not in manual] == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_links_lead_to_files_and_headings():
    for page in [README, ROOT / "CHANGELOG.md", *PAGES]:
        for file, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", page.read_text()):
            target = page.parent / file if file else page
            assert target.exists(), f"{page.name}: {file}"
            assert not anchor or anchor in anchors(target), f"{page.name}: {file}#{anchor}"


@pytest.mark.parametrize(
    ("table", "page"),
    [
        ("results/reference/change/tables/change.md", "guides/change.md"),
        ("benchmarks/results/change-shuffled.md", "guides/change.md"),
        ("results/reference/senses/tables/agreement.md", "how-it-works/agreement.md"),
    ],
)
def test_a_page_shows_the_measured_table(table, page):
    rows = re.findall(r"^\|.*", (ROOT / table).read_text(), re.M)
    assert len(rows) > 2 and "\n".join(rows) in (ROOT / "docs" / page).read_text()


def test_the_reference_has_every_public_name():
    listed = re.findall(r"^::: wordregions\.(\w+)", (ROOT / "docs/reference.md").read_text(), re.M)
    assert sorted(listed) == sorted(wordregions.__all__)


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
    readme, guide = README.read_text(), (ROOT / "docs/guides/api.md").read_text()
    assert [main(arguments) for arguments in commands(readme) if arguments[0] != "serve"] == [0, 0]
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
    (folder / "senses.csv").write_text(*blocks((ROOT / "docs/guides/inventory.md").read_text(), "csv"))
    treebank = "1\tplant\tplant\tNOUN\tNN\t_\t0\troot\t_\t_\n\n"
    (folder / "treebank.conllu").write_text(treebank)
    (folder / "treebank.conllu.gz").write_bytes(gzip.compress(treebank.encode()))
    [listed] = blocks((ROOT / "docs/guides/corrections.md").read_text(), "json")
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
    page = with_plant((next(page for page in PAGES if page.stem == name)).read_text(), usage)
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
