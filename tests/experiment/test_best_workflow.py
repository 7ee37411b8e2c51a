"""The whole DAG of `best`, on a tiny corpus and made-up benchmarks in the real ones' layouts."""

import io
import json
import re
import shutil
import tarfile
import zipfile
from functools import partial

import numpy as np
import pandas as pd
import pytest
from conftest import ROOT
from scipy.stats import spearmanr
from smoke_run import OWN_PAIRS, Run, write_own_benchmarks

import wordregions
from wordregions.experiment.data.benchmarks import read_contexts, read_similarity

pytestmark = pytest.mark.slow

WORDS = [
    "water",
    "state",
    "plant",
    "power",
    "land",
    "order",
    "film",
    "animal",
    "work",
    "system",
    "law",
    "war",
]
PAIRS = [(one, two) for one in WORDS for two in WORDS if one < two]
BEST = {
    "benchmarks": ["simverb_dev", "hyperlex", "wbless", "bibless", "wic", "semeval2010"],
    "ablation": True,
    "background": {"words": 200},
    "recipe": {"merge": [0.8, 0.9], "peer": [0, -0.5], "hypernym_reverse": [0, 0.5]},
    "network": {"hidden": 16, "members": 1},
}


def write_data(folder, packaged):
    rng = np.random.default_rng(0)

    def write(name, rows):
        (folder / name).parent.mkdir(exist_ok=True, parents=True)
        (folder / name).write_text("".join("\t".join(map(str, row)) + "\n" for row in rows))

    def sentence(word):
        return f"The {word}s of {rng.choice(WORDS)} and {rng.choice(WORDS)} ."

    for name in ("word-sim/EN-WS-353-ALL.txt", "word-sim/EN-SIMLEX-999.txt"):
        write(name, read_similarity(packaged(name))[:60].to_numpy())
    write("word-sim/SimVerb-500-dev.txt", [(*pair, "V", rng.random()) for pair in PAIRS[:8]])
    folds, labels = np.resize(["val", "test", "test"], len(PAIRS)), rng.integers(-1, 2, len(PAIRS))
    rows = [(*pair, "N", label, fold) for pair, label, fold in zip(PAIRS, labels, folds, strict=True)]
    write("hypernymy/hyperlex_rnd.tsv", [("word1", "word2", "pos", "score", "fold"), *rows])
    write(
        "hypernymy/wbless.tsv",
        [("word1", "word2", "label", "fold"), *((a, b, n == 1, f) for a, b, _, n, f in rows)],
    )
    write("hypernymy/bibless.tsv", [("word1", "word2", "label"), *((a, b, n) for a, b, _, n, _ in rows)])
    write("semeval2010/all.key", [(f"{w}.n", f"{w}.n.{i}", i % 3) for w in WORDS[:3] for i in range(12)])
    with tarfile.open(folder / "semeval2010/test_data.tar.gz", "w:gz") as archive:
        for word in WORDS[:3]:
            body = "".join(
                f"<{word}.n.{i}>Before . <TargetSentence>{sentence(word)}</TargetSentence></{word}.n.{i}>"
                for i in range(12)
            )
            member, content = (
                tarfile.TarInfo(f"test_data/nouns/{word}.n.xml"),
                f"<test>{body}</test>".encode(),
            )
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    (folder / "wic").mkdir()
    with zipfile.ZipFile(folder / "wic/WiC_dataset.zip", "w") as archive:
        for split in ("train", "dev", "test"):
            lines = [f"{word}\tN\t1-1\t{sentence(word)}\t{sentence(word)}\n" for word in WORDS]
            archive.writestr(f"{split}/{split}.data.txt", "".join(lines))
            archive.writestr(f"{split}/{split}.gold.txt", "T\nF\n" * (len(WORDS) // 2))


CONFIG = {
    "regions": "best",
    "best": BEST,
    "data_dir": "data",
    "max_occurrences": 30,
    "shards": dict.fromkeys(["encode", "words"], 1),
}


@pytest.fixture(scope="module")
def best(tmp_path_factory, packaged):
    run = Run(tmp_path_factory.mktemp("best run"))
    write_data(run.folder / "data", packaged)
    run(**CONFIG)
    return run


@pytest.fixture(scope="module")
def regions(best, tmp_path_factory):
    return wordregions.load(shutil.copytree(best.results / "regions", tmp_path_factory.mktemp("moved") / "r"))


def value(run, dataset, metric, system="best"):
    return run.metrics().loc[(dataset, system, metric, "measured"), "value"]


def test_every_task_is_scored_and_tested_against_the_mean(best):
    assert best.metrics().index.is_unique
    rows = best.metrics().reset_index().query("metric in ('spearman', 'f1', 'accuracy', 'fv_mean')")
    rows = rows[rows["system"] == "best"]
    assert set(rows["task"]) == {"similarity", "relations", "context", "hypernymy", "wic", "induction"}
    assert len(rows) == 9 and rows.eval("(scored == total) == (task != 'hypernymy')").all()
    for row in rows.itertuples():
        control = "one-sense" if row.task == "induction" else "best-mean"
        gain = row.value - value(best, row.dataset, row.metric, control)
        assert value(best, row.dataset, f"{row.metric}_gain", control) == pytest.approx(gain, abs=1e-5)
    assert "| The prior |" in (best.results / "tables/ablation.md").read_text()
    assert (pd.read_csv(best.results / "jobs.csv")["peak_mb"] > 10).all()


def test_the_saved_regions_give_the_similarity_and_hypernymy_scores(best, regions):
    pairs = read_similarity(best.folder / "data/word-sim/EN-SIMLEX-999.txt")
    predicted = list(map(regions.similarity, pairs["word1"], pairs["word2"]))
    assert value(best, "simlex", "spearman") == pytest.approx(
        spearmanr(pairs["score"], predicted)[0], abs=1e-5
    )
    pairs = pd.read_table(best.folder / "data/hypernymy/hyperlex_rnd.tsv")[8:].query(
        "fold == 'test'"
    )  # 8 are SimVerb's
    for system, score in (("best", regions.hypernymy), ("best-inclusion", regions.inclusion)):
        expected = spearmanr(pairs["score"], list(map(score, pairs["word1"], pairs["word2"])))[0]
        assert value(best, "hyperlex", "spearman", system) == pytest.approx(expected, abs=1e-5)


def test_hypernymy_counts_the_whole_set_and_is_also_scored_on_it(best, regions):
    rows = best.metrics().reset_index().query("task == 'hypernymy'")
    is_whole = rows["metric"].str.contains("_suite")
    assert set(rows["total"]) == set(rows["scored"][is_whole]) == {len(PAIRS)}
    pairs = pd.read_table(best.folder / "data/hypernymy/hyperlex_rnd.tsv")
    expected = spearmanr(pairs["score"], list(map(regions.hypernymy, pairs["word1"], pairs["word2"])))[0]
    assert value(best, "hyperlex", "spearman_suite") == pytest.approx(expected, abs=1e-5)
    [held_out] = set(rows["scored"][~is_whole])
    table, headline = ((best.results / f"tables/{name}.md").read_text() for name in ("hypernymy", "headline"))
    assert "| WBLESS† |" in table and "overlap our development data" in table
    assert f"{held_out:.0f} of {len(PAIRS)} in WBLESS" in headline


def test_the_saved_regions_give_the_score_in_context(best, regions, packaged):
    pairs = read_contexts(packaged("samples/contexts.tsv"))
    predicted = [
        regions.similarity_in_context(row.text1, (row.start1, row.end1), row.text2, (row.start2, row.end2))
        for row in pairs.itertuples()
    ]
    expected = spearmanr(pairs["score"], predicted)[0]
    assert value(best, "context_sample", "spearman") == pytest.approx(expected, abs=0.01)  # encoded anew


def test_regions_have_shares_extents_names_and_examples(regions):
    assert any(len(regions[word]) > 1 for word in WORDS)
    for word in WORDS:
        assert sum(region.share for region in regions[word]) == pytest.approx(1)
        for region in regions[word]:
            related = region.name.removesuffix(" (name)").rpartition(": ")[2].split(", ")
            assert 0 < region.extent < 90 and word not in related and len(related) == 3
            assert {text[start:end].lower() for text, start, end in region.examples} == {word}


def test_tags_give_each_occurrences_place_in_the_whole_text(regions):
    example = regions["water"][-1].examples[0].text
    text = f"  Café watering.\r\n\r\n{example}\n\n{example} WATER!"
    tags = regions.tag(text, "Water")
    assert [(tag.start, tag.end) for tag in tags] == [
        each.span() for each in re.finditer(r"(?i)\bwater\b", text)
    ]
    assert regions["water"][-1].id in [tag.sense for tag in tags]
    for tag in tags:
        assert tag.confidence == pytest.approx(
            1 - sum(tag.probabilities) if tag.sense is None else tag.probabilities[tag.sense]
        )
    assert regions.tag("Nothing here.", "water") == []


def test_the_choice_is_the_best_of_the_sweep_and_is_saved_with_the_regions(best, regions):
    scores, choice = (
        pd.read_csv(best.results / "sweep.csv"),
        json.loads((best.results / "choice.json").read_text()),
    )
    assert set(scores["dataset"]) == {"ws353", "simverb_dev", "wic", "hyperlex", "wbless", "bibless"}
    assert choice["peer"] == scores.query("stage == 'similarity'").groupby("peer")["value"].mean().idxmax()
    assert vars(regions.measures.recipe) == choice


def test_no_test_file_reaches_the_choice_and_a_setting_reruns_its_own_rules_only(best):
    jobs = re.split(r"^(?:local)?rule ", best("--dry-run", "--forceall", **CONFIG), flags=re.M)
    choosing = [job for job in jobs if job.startswith(("development:", "sweep_recipe:", "choose_recipe:"))]
    inputs = " ".join(re.search("input: .*", job)[0] for job in choosing)
    assert (
        len(choosing) == 3
        and "val.tsv" in inputs
        and not re.search(r"SIMLEX|test\.tsv|context_sample|semeval|metrics", inputs)
    )
    planned = partial(best.planned, **CONFIG)
    assert planned() == set()
    changed = planned(best=BEST | {"network": {"hidden": 8}})
    assert changed == {"test_relations", "metrics", "tables", "agreement_tables", "provenance", "all"}


def test_report(best):
    best("--report", "report.html", **CONFIG)
    assert "paired bootstrap test for each set" in (best.folder / "report.html").read_text()


def test_own_benchmarks_and_no_slots_leave_a_words_senses_as_they_are(best, regions, tmp_path):
    run = Run(shutil.copytree(best.folder, tmp_path / "copy"))
    plain = {"background": BEST["background"], "slots": {"language": None}, "network": BEST["network"]}
    own = write_own_benchmarks(run.folder)
    run(**CONFIG | own | {"best": plain | {"recipe": {"merge": regions.measures.recipe.merge}}})
    fewer = wordregions.load(run.results)
    assert value(run, "my_pairs", "spearman") == pytest.approx(
        spearmanr(range(len(OWN_PAIRS)), [fewer.similarity(*pair) for pair in OWN_PAIRS])[0], abs=1e-5
    )
    assert value(run, "kinds", "f1") >= 0 and abs(value(run, "uses", "spearman")) <= 1
    assert len(fewer) < len(regions)
    for word in set(fewer) & set(regions):
        assert [(each.size, each.examples) for each in fewer[word]] == [
            (each.size, each.examples) for each in regions[word]
        ]
    assert fewer.hypernymy("plant", "factory") == fewer.inclusion("plant", "factory")


def test_the_documented_example_runs(best, capsys):
    code = re.findall(r"```python\n(.*?)```", (ROOT / "docs/guides/api.md").read_text(), re.S)[-1]
    exec(code.replace("lexicon", str(best.results)), {})
    assert "Tag(" in capsys.readouterr().out
