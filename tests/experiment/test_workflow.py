"""The whole DAG on a tiny corpus, with its scores checked against independent computations."""

import json
import os
import re
import shutil

import numpy as np
import pandas as pd
import pytest
from conftest import ROOT
from scipy.spatial.distance import cosine
from scipy.stats import spearmanr
from sklearn.cluster import DBSCAN
from smoke_run import EPS, MIN_PTS, OWN_PAIRS, Run, rules_in, write_own_benchmarks

import wordregions
from wordregions.encoders import Occurrence
from wordregions.encoders.models import read_settings
from wordregions.encoders.source import VectorSource
from wordregions.experiment.data.benchmarks import occurrences_of, read_contexts, read_similarity


def refit(vectors):
    return DBSCAN(eps=EPS, min_samples=MIN_PTS, metric="cosine").fit_predict(vectors)


def test_a_run_ends_by_saying_where_its_results_are(smoke):
    assert "results/smoke/figures/figure1.png" in smoke.output[-600:]
    for name in ("figure1", "sweep", "regions_per_word", "caps"):
        assert (smoke.results / f"figures/{name}.png").read_bytes().startswith(b"\x89PNG")
    assert "model-labelled" in (smoke.results / "tables/table2.md").read_text()
    assert "| ELMo+DBSCAN | ε=0.5, MinPts=10 | not run |" in (smoke.results / "tables/table1.md").read_text()
    provenance = json.loads((smoke.results / "provenance.json").read_text())
    assert (pd.read_csv(smoke.results / "jobs.csv")["peak_mb"] > 10).all()
    assert provenance["corpus"]["articles_sampled"] == 12
    assert re.fullmatch("[0-9a-f]{40}", provenance["encoder"]["revision"])
    assert provenance["data"]["gensim/simlex999.txt"]["matches_pin"]


def test_metrics_file_follows_its_contract(smoke):
    header = (smoke.results / "metrics.csv").read_text().splitlines()[0]
    assert header == "task,dataset,system,metric,value,ci_low,ci_high,scored,total,source"
    assert smoke.metrics().index.is_unique
    rows = smoke.metrics().reset_index().query("source == 'measured' and metric in ('spearman', 'f1')")
    assert set(rows["task"]) == {"similarity", "relations", "context"}
    assert (rows["scored"] == rows["total"]).all()
    assert ((rows["ci_low"] <= rows["value"]) & (rows["value"] <= rows["ci_high"])).all()
    assert not rows["system"].str.startswith("elmo").any()


def test_table_1_equals_a_computation_with_scikit_learn(smoke, packaged):
    pairs, sets = read_similarity(packaged("word-sim/EN-SIMLEX-999.txt")), smoke.vector_sets()
    largest, split = {}, 0
    for word in {*pairs["word1"], *pairs["word2"]}:
        labels = refit(sets[word])
        clustered = labels[labels >= 0].tolist()
        largest[word] = sets[word][labels == max(clustered, key=clustered.count, default=-1)].mean(axis=0)
        split += labels.max() > 0
    assert split > 20
    predicted = [-cosine(largest[a], largest[b]) for a, b in zip(pairs["word1"], pairs["word2"], strict=True)]
    value = smoke.metrics().loc[("simlex", "bert+dbscan", "spearman", "measured"), "value"]
    assert value == pytest.approx(spearmanr(pairs["score"], predicted)[0], abs=1e-4)
    curve = pd.read_csv(smoke.results / "caps.csv").set_index(["split", "system", "cap"])
    assert curve.loc[("test", "bert+dbscan", 12), "value"] == value


def test_table_3_equals_a_literal_refit(smoke, packaged):
    pairs, sets = read_contexts(packaged("samples/contexts.tsv")), smoke.vector_sets()
    rows, settings = occurrences_of(pairs), read_settings(smoke.work / "encoder.json")
    occurrences = map(Occurrence, rows["text"], rows["start"], rows["end"])
    senses, joined = [], 0
    for word, vector in zip(
        rows["word"],
        VectorSource(settings, smoke.folder / "work/vectors").read(occurrences)[:, -1],
        strict=True,
    ):
        everything = np.vstack([sets[word], vector]).astype(float)
        labels = refit(everything)
        senses.append(everything[-1] if labels[-1] < 0 else everything[labels == labels[-1]].mean(axis=0))
        joined += labels[-1] >= 0
    assert 3 < joined < len(rows)
    predicted = [
        round(-cosine(a, b), 12) for a, b in zip(senses[: len(pairs)], senses[len(pairs) :], strict=True)
    ]
    value = smoke.metrics().loc[("context_sample", f"bert+dbscan-eps{EPS}", "spearman", "measured"), "value"]
    assert value == pytest.approx(spearmanr(pairs["score"], predicted)[0], abs=1e-4)


def test_saved_regions_give_the_tuned_row_anywhere(smoke, packaged, tmp_path):
    regions = wordregions.load(shutil.copytree(smoke.results / "regions", tmp_path / "moved"))
    pairs = read_similarity(packaged("word-sim/EN-SIMLEX-999.txt"))
    predicted = list(map(regions.similarity, pairs["word1"], pairs["word2"]))
    value = smoke.metrics().loc[("simlex", "bert+dbscan-tuned", "spearman", "measured"), "value"]
    assert value == pytest.approx(spearmanr(pairs["score"], predicted)[0], abs=1e-5)
    text, start, end = regions["water"][0].examples[0]
    assert text[start:end].lower() == "water"


def test_the_documented_example_runs(smoke, capsys):
    code = re.findall(r"```python\n(.*?)```", (ROOT / "docs/guides/api.md").read_text(), re.S)[-2]
    exec(code.replace("results/quickstart", str(smoke.results)), {})
    assert "plant" in capsys.readouterr().out


def test_a_second_run_does_nothing(smoke):
    assert "Nothing to be done" in smoke()


def test_a_setting_reruns_its_own_rules_only(smoke):
    report = {"tables", "provenance", "all"}
    assert smoke.planned(relations={"mlp_epochs": 3}) == {"test_relations", "metrics"} | report
    assert smoke.planned(regions="gmm") == {"regions", "provenance", "all"}
    assert "encode" not in smoke.planned(encoder={"layer": 1})
    assert {"split_sentences", "encode", "cluster"} <= smoke.planned(seed=1)


@pytest.mark.parametrize(
    ("edited", "rerun", "left"),
    [
        (
            "experiment/tasks/metrics.py",
            {"sweep", "test_similarity", "test_context", "tables"},
            {"encode", "cluster"},
        ),
        ("induction/dbscan.py", {"cluster", "test_relations"}, {"encode", "split_sentences"}),
        ("encoders/packed.py", {"encode"}, {"split_sentences", "pin_model"}),
        ("experiment/report/render.py", {"tables"}, {"test_similarity", "regions"}),
    ],
)
def test_an_edit_reruns_what_it_feeds(smoke, tmp_path, monkeypatch, edited, rerun, left):
    # The package stays where it is, and the edit shows only to whoever reads the file.
    (tmp_path / "sitecustomize.py").write_text(
        "from pathlib import Path\n"
        "read = Path.read_bytes\n"
        f"Path.read_bytes = lambda path: read(path) + b'# edited' * str(path).endswith({edited!r})\n"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    planned = smoke.planned()
    assert rerun <= planned and not left & planned


def test_a_newer_timestamp_on_a_script_reruns_nothing(tmp_path):
    # As after a checkout or a new installation. To pin the model again could move its revision.
    run, target = Run(tmp_path), "work/runs/smoke/encoder.json"
    run(target)
    before_the_script = (ROOT / "workflow_scripts/pin_model.py").stat().st_mtime - 60
    for path in (tmp_path / "work").rglob("*"):
        os.utime(path, (before_the_script, before_the_script))
    assert not run.planned(target)
    assert run.planned(target, "--rerun-triggers=code") == {"pin_model"}


def test_two_settings_that_swap_values_are_noticed(copy):
    # Snakemake compares a rule's parameters without their names.
    copy("work/runs/smoke/vector_sets/0", encoder={"layer": 1})
    assert "gather" in copy.planned("work/runs/smoke/vector_sets/0", shards={"words": 1})


def test_a_corpus_replaced_by_an_older_file_is_read_again(tmp_path):
    run, corpus, target = Run(tmp_path), tmp_path / "my corpus.txt", "work/runs/smoke/articles/0.npy"
    corpus.write_text("A plant needs light.\n")
    run(target, corpus={"source": corpus.name})
    corpus.write_text("The plant makes steel.\n")
    os.utime(corpus, (1e9, 1e9))
    assert run.planned(target, corpus={"source": corpus.name}) == {"index_articles"}


def test_changing_eps_encodes_nothing(copy):
    before, stored = copy.metrics(), sorted(copy.folder.glob("work/vectors/*/*"))
    executed = rules_in(copy(eps=0.3))
    assert "cluster" in executed and not executed & {"encode", "encode_contexts", "gather"}
    assert sorted(copy.folder.glob("work/vectors/*/*")) == stored
    key = ("simlex", "bert+dbscan", "spearman", "measured")
    assert copy.metrics().loc[key, "value"] != before.loc[key, "value"]


def test_another_run_with_an_added_word_list_encodes_only_the_new_word(copy):
    (copy.folder / "my words.txt").write_text("Water\nQuokka\n")
    copy("vectors", run="more", words={"files": ["my words.txt"]}, shards={"encode": 3})
    manifests = copy.folder.glob("work/runs/more/encoded/*.json")
    assert sorted(json.loads(path.read_text())["encoded"] for path in manifests) == [0, 0, 1]


def test_own_benchmarks_are_one_entry_each(copy):
    copy(**write_own_benchmarks(copy.folder))
    rows, regions = copy.metrics().reset_index(), wordregions.load(copy.results)
    assert dict(zip(rows["dataset"], rows["total"], strict=True)) == {
        "my_pairs": 28,
        "micro": 28,
        "kinds": 6,
        "uses": 28,
    }
    expected = spearmanr(range(len(OWN_PAIRS)), [regions.similarity(*pair) for pair in OWN_PAIRS])[0]
    value = copy.metrics().loc[("my_pairs", "bert+dbscan-tuned", "spearman", "measured"), "value"]
    assert value == pytest.approx(expected, abs=1e-5)


def test_no_test_file_reaches_the_sweep(smoke):
    jobs = re.split(r"^(?:local)?rule ", smoke("--dry-run", "--forceall"), flags=re.M)
    inputs = " ".join(re.search("input: .*", job)[0] for job in jobs if job.startswith(("sweep:", "choose:")))
    assert "wordsim353" in inputs and "val.tsv" in inputs
    assert not re.search(r"simlex|test\.tsv|context|metrics", inputs)


def test_a_users_files_among_the_results_stay(copy):
    notes = [copy.results / "regions/notes.txt", copy.folder / "results/reference/smoke/notes.txt"]
    for path in notes:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("mine")
    assert "regions" in rules_in(copy("reference", regions="gmm"))
    assert [path.read_text() for path in notes] == ["mine"] * 2


def test_report_and_reference(copy):
    copy("reference")
    for name in ("metrics.csv", "config.yaml", "provenance.json", "tables/table1.tex", "figures/figure1.png"):
        assert (copy.folder / "results/reference/smoke" / name).read_bytes() == (
            copy.results / name
        ).read_bytes()
    copy("--report", "report.html")
    report = (copy.folder / "report.html").read_text()
    for label in (
        "Table 1, similarity",
        "Table 3, context",
        "Figure 1, regions",
        "red frames mark the chosen",
    ):
        assert label in report


def test_a_bad_config_starts_no_job(tmp_path):
    output = Run(tmp_path)(succeeds=False, encoder={"layres": [1]})
    assert "encoder.layres: unknown key; did you mean layers?" in output
    assert "Traceback" not in output and not (tmp_path / "work").exists()


def test_the_fetch_rule_checks_what_a_mirror_serves(server, tmp_path):
    name = "word-sim/EN-WS-353-ALL.txt"
    server.files[name] = b"love\tsex\t0\n"
    output = Run(tmp_path)(f"work/downloads/{name}", succeeds=False, mirror=server.url)
    assert "has the wrong hash" in output and not (tmp_path / "work/downloads" / name).exists()


def test_the_fetch_rule_saves_a_pinned_file(server, shared_data, tmp_path):
    name = "lexnet/BLESS/val.tsv"
    server.files[name] = (shared_data / name).read_bytes()
    Run(tmp_path)(f"work/downloads/{name}", mirror=server.url)
    assert (tmp_path / "work/downloads" / name).read_bytes() == server.files[name]
