"""`annotate` with a profile. tests/experiment/test_cluster.py runs it on Slurm."""

import json
import logging
from itertools import pairwise

import pandas as pd
import pytest
from corrected import lines
from hypothesis import given
from hypothesis import strategies as st

from wordregions import InputError, annotate
from wordregions.building import annotating, workflow
from wordregions.building.annotating import cluster, jobs
from wordregions.building.annotating.task import Task
from wordregions.corpus import sentences
from wordregions.files import read_json, write_json
from wordregions.model.storage.reading import load


@pytest.fixture
def profile(tmp_path):
    """It also names a rule of `build`, as one that serves both commands does."""
    (folder := tmp_path / "local").mkdir()
    (folder / "config.yaml").write_text("executor: local\nset-threads: {encode: 2}\n")
    return folder


@pytest.fixture
def corpus(tmp_path, monkeypatch):
    """Three files, and a job for each. They share lines, and their metadata changes its kind."""
    monkeypatch.setattr(cluster, "PART_BYTES", 1)
    (folder := tmp_path / "it's $HOME").mkdir()
    texts = lines(skip=15)["text"].tolist()
    for name, year, own in [("a", 1900, texts[:27]), ("b", 0.5, texts[20:]), ("é", "unknown", texts[:9])]:
        records = [{"text": text, "year": year, name: True} for text in [*own, "", "No such word."]]
        (folder / f"{name}.jsonl").write_text("".join(json.dumps(each) + "\n" for each in records))
    return folder


def jobs_in_process(line, work, *_):
    """What rules/annotate.smk has Snakemake do."""
    config, task, regions = (
        read_json(work / "config.json"),
        Task.load(work / "task.json"),
        load(work / "model"),
    )
    read, usages = work / "sentences.parquet", work / "usages"
    if "find_usages" in line:
        parts = [work / f"part{first}" for first in config["bounds"][:-1]]
        for part, (first, last) in zip(parts, pairwise(config["bounds"]), strict=True):
            task.read(list(task.files)[first:last], part)
        jobs.join_parts(parts, read)
        sizes = jobs.find_usages(regions, task, read, usages)
        write_json(work / "plan.json", jobs.plan_shards(sizes, config["shard_usages"]))
    else:
        labels = [work / f"labels/{shard}" for shard in range(config["shards"])]
        for out, shard in zip(labels, read_json(work / "plan.json"), strict=True):
            jobs.label_shard(jobs.labeller(work / "model", task), usages, shard, out)
        jobs.gather(regions, task, read, usages, labels, work / "output", work / "counts.parquet")


@pytest.mark.parametrize("suffix", annotating.SUFFIXES)
def test_shards_give_the_file_of_one_process(correctable, corpus, profile, tmp_path, monkeypatch, suffix):
    for module, size in [(annotating, 8), (jobs, 8), (sentences, 20)]:
        monkeypatch.setattr(module, "BATCH", size)
    monkeypatch.setattr(cluster, "SHARD_USAGES", 13)
    monkeypatch.setattr(workflow, "supervise", jobs_in_process)
    correctable.merge("bank", [1, 0]).rename("bank", 1, "any").save(model := tmp_path / "model")
    whole, sharded = tmp_path / f"whole{suffix}", tmp_path / f"sharded{suffix}"
    counts = annotate(model, corpus, whole, name_pattern="{part}.jsonl")
    theirs = annotate(model, corpus, sharded, name_pattern="{part}.jsonl", profile=profile)
    pd.testing.assert_frame_equal(theirs, counts)
    assert counts["count"].sum() == 66 and sharded.read_bytes() == whole.read_bytes()


def test_a_corpus_without_the_words_needs_no_shard(by_topic, profile, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(workflow, "supervise", jobs_in_process)
    (tmp_path / "a.txt").write_text("Nothing to see.")
    assert annotate(by_topic, tmp_path / "a.txt", out := tmp_path / "out.csv", profile=profile).empty
    assert pd.read_csv(out).empty and "Absent from the corpus: bank, plant" in caplog.text


@given(st.lists(st.integers(1, 2000), max_size=8), st.integers(1, 3000))
def test_the_shards_hold_each_batch_once_and_in_order(sizes, usages):
    shards = jobs.plan_shards(sizes, usages)
    batches = [(table, first) for table, size in enumerate(sizes) for first in range(0, size, jobs.BATCH)]
    assert [batch for shard in shards for batch in shard] == batches
    held = [sum(min(jobs.BATCH, sizes[table] - first) for table, first in shard) for shard in shards]
    assert all(usages <= size for size in held[:-1]) and all(size < usages + jobs.BATCH for size in held)


@pytest.mark.parametrize("change", ["the model", "the corpus", "the options"])
def test_a_change_drops_the_shards(correctable, corpus, profile, tmp_path, monkeypatch, caplog, change):
    folders = []

    def stop(_, work, *rest):
        folders.append(work)
        raise KeyboardInterrupt

    def start(words=None):
        with pytest.raises(KeyboardInterrupt):
            annotate(correctable, corpus, tmp_path / "out.csv", words, profile=profile)

    monkeypatch.setattr(workflow, "supervise", stop)
    start()
    start()
    assert folders[0] == folders[1] and folders[0].exists() and "Starting again" not in caplog.text
    if change == "the model":
        correctable.merge("plant", [2, 1, 0])
    if change == "the corpus":
        (corpus / "b.jsonl").write_text('{"text": "A plant."}\n')
    start(["bank"] if change == "the options" else None)
    assert f"Starting again, as {change} changed" in caplog.text and not folders[0].exists()
    assert len(load(folders[2] / "model")["plant"]) == (1 if change == "the model" else 3)


def test_a_jobs_error_comes_with_its_folder(by_topic, corpus, profile, tmp_path, monkeypatch):
    def fail(*_):
        raise InputError("labels/1 is damaged")

    monkeypatch.setattr(workflow, "supervise", fail)
    with pytest.raises(InputError, match=r"labels/1 is damaged .*/\.out\.csv\.wordregions/work/\w+"):
        annotate(by_topic, corpus, tmp_path / "out.csv", profile=profile)


def test_snakemake_resumes_after_its_finished_shards(by_topic, profile, tmp_path, monkeypatch, caplog):
    caplog.set_level(logging.INFO)
    by_topic.save(model := tmp_path / "model")
    (corpus := tmp_path / "it's $HOME.txt").write_text("\n".join(lines(skip=15)["text"].tolist() * 11))
    out, supervise, written = tmp_path / "out.parquet", workflow.supervise, []

    def stop_once(line, work, *rest):
        """The first labelling ends after one shard."""
        if "write_output" not in line:
            return supervise(line, work, *rest)
        target = "write_output" if written else "labels/0"
        supervise([target if each == "write_output" else each for each in line], work, *rest)
        written.append((work / "labels/0").stat().st_mtime_ns)
        if target == "labels/0":
            raise KeyboardInterrupt

    monkeypatch.setattr(cluster, "SHARD_USAGES", 1)
    monkeypatch.setattr(workflow, "supervise", stop_once)
    with pytest.raises(KeyboardInterrupt):
        annotate(model, corpus, out, profile=profile)
    assert not out.exists()
    annotate(model, corpus, out, profile=profile)
    assert "Resuming after 1 of 2 shards" in caplog.text and written[0] == written[1]
    annotate(model, corpus, whole := tmp_path / "whole.parquet")
    assert out.read_bytes() == whole.read_bytes() and not list(tmp_path.glob(".*.wordregions"))
