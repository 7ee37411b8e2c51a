"""Break a real run, run it again, and compare its metrics with a clean run's."""

import json
import os
import re
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager

import pandas as pd
import pytest
from smoke_run import Run, rules_in

pytestmark = pytest.mark.slow

METRICS = "results/smoke/metrics.csv"
# Other batches round a few stored numbers the other way. docs/experiment/cluster.md states this tolerance.
TOLERANCE = 0.002
BEFORE_ENCODING = {"index_articles", "split_sentences", "find_occurrences", "sample_occurrences", "pin_model"}


def assert_same_metrics(run, clean, tolerance=TOLERANCE):
    columns = ["value", "scored", "total"]
    pd.testing.assert_frame_equal(run.metrics()[columns], clean.metrics()[columns], atol=tolerance, rtol=0)


def packs(run):
    return sorted(run.folder.glob("work/vectors/*/*.safetensors"))


def forget(run, stage):
    """Take the run back to before `stage`."""
    stages = ["encoded", "contexts", "vector_sets", "labels", "sweep", "metrics"]
    later = [run.work / name for name in stages[stages.index(stage) :]]
    for folder in [run.results, *later, *[run.folder / "work/vectors"] * (stage == "encoded")]:
        shutil.rmtree(folder)


def assert_resumed(run, clean, kept):
    """No pack of `kept` was written again, and none of its vectors was encoded again."""
    assert kept and all(path.stat().st_mtime_ns == written for path, written in kept.items())
    encoded = [
        sum(json.loads(path.read_text())["encoded"] for path in each.work.glob("encoded/*.json"))
        for each in (run, clean)
    ]
    assert 0 < encoded[0] < encoded[1]


@contextmanager
def killed_once(run, condition, **options):
    """Start the workflow, enter the block when `condition` holds, then kill it and its jobs."""
    with (run.folder / "killed.log").open("w") as log:
        process = subprocess.Popen(
            run.command(METRICS, **options), cwd=run.folder, stdout=log, stderr=log, start_new_session=True
        )
    try:
        while not condition():
            assert process.poll() is None, (run.folder / "killed.log").read_text()[-3000:]
            time.sleep(0.01)
        os.killpg(process.pid, signal.SIGSTOP)
        yield
    finally:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()


def test_a_kill_during_encoding(smoke, copy):
    forget(copy, "encoded")
    with killed_once(copy, lambda: len(packs(copy)) >= 4):
        assert "another Snakemake is using work/runs/smoke" in copy(METRICS, succeeds=False)
    assert len(list(copy.work.glob("encoded/*.json"))) < 2
    kept = {path: path.stat().st_mtime_ns for path in packs(copy)}
    assert not rules_in(copy(METRICS)) & BEFORE_ENCODING
    assert_resumed(copy, smoke, kept)
    assert_same_metrics(copy, smoke)


def test_a_kill_during_clustering(smoke, copy):
    forget(copy, "labels")
    for log in copy.work.glob("logs/cluster-*"):
        log.unlink()
    with killed_once(copy, lambda: len(list(copy.work.glob("logs/cluster-*"))) == 2, cores=1):
        [finished] = copy.work.glob("labels/*.npz")
    written, output = finished.stat().st_mtime_ns, copy(METRICS)
    assert output.count("rule cluster:") == 1 and finished.stat().st_mtime_ns == written
    assert not rules_in(output) & {*BEFORE_ENCODING, "encode", "gather"}
    assert not list(copy.work.rglob(".partial-*"))
    assert_same_metrics(copy, smoke, 0)


# Runs a command with `work` on a disk that has 1 MB to spare, then moves the folder back.
SMALL_DISK = """
mkdir disk && mount -t tmpfs none disk && cp -a work/. disk && mount --bind disk work || exit 0
mount -o remount,size=$(($(du -sk disk | cut -f1) + 1024))k disk
"$@"; status=$?
umount work && rm -r work && cp -a disk work && exit $status
"""


def test_a_full_disk(smoke, copy):
    private = ["unshare", "--map-root-user", "--mount"]
    if not shutil.which("unshare") or subprocess.run([*private, "true"]).returncode:
        pytest.skip("needs `unshare`, and user namespaces, to mount a small disk")
    forget(copy, "encoded")
    output = copy(METRICS, succeeds=False, wrapper=[*private, "sh", "-c", SMALL_DISK, "sh"])
    assert re.search("No space left on device.* free some space and run again", output)
    kept = {path: path.stat().st_mtime_ns for path in packs(copy)}
    assert not rules_in(copy(METRICS)) & BEFORE_ENCODING
    assert_resumed(copy, smoke, kept)
    assert_same_metrics(copy, smoke)


def flip_a_bit(path):
    times, data = path.stat(), bytearray(path.read_bytes())
    data[-len(data) // 4] ^= 1
    path.write_bytes(data)
    os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))


@pytest.mark.parametrize(
    ("shard", "redone"), [("occurrences/1.parquet", "vector_sets"), ("labels/0.npz", "sweep")]
)
def test_a_damaged_shard(smoke, copy, shard, redone):
    forget(copy, redone)
    flip_a_bit(copy.work / shard)
    output = copy(METRICS, succeeds=False)
    assert f"work/runs/smoke/{shard} is damaged" in output and "Traceback" not in output
    (copy.work / shard).unlink()
    copy(METRICS)
    assert [path.name for path in packs(copy)] == [path.name for path in packs(smoke)]
    assert_same_metrics(copy, smoke, 0)


def test_a_damaged_pack_of_vectors(smoke, copy):
    forget(copy, "vector_sets")
    name = json.loads((copy.work / "encoded/0.json").read_text())["packs"][0]
    [pack] = copy.folder.glob(f"work/vectors/*/{name}")
    flip_a_bit(pack)
    advice = re.search(f"{name} is damaged.* in the workflow with (.*)", copy(METRICS, succeeds=False))[1]
    pack.unlink()
    kept = {path: path.stat().st_mtime_ns for path in packs(copy)}
    copy(METRICS, *advice.split())
    assert_resumed(copy, smoke, kept)
    assert_same_metrics(copy, smoke)


def sample(run):
    rows = pd.concat(map(pd.read_parquet, run.work.glob("occurrences/*.parquet"))).drop(columns="anchors")
    rows = rows.astype({"file": str, "metadata": str})
    return rows.sort_values(list(rows), ignore_index=True)


def test_other_shards_and_cores_give_the_same_sample_and_metrics(smoke, tmp_path):
    run = Run(tmp_path)
    run(METRICS, cores=1, shards={"encode": 3, "words": 1, "sweep": 2})
    pd.testing.assert_frame_equal(sample(run), sample(smoke))
    assert_same_metrics(run, smoke)


def test_without_a_cap_every_occurrence_is_clustered(copy):
    copy(METRICS, max_occurrences=None)
    counts = pd.read_parquet(copy.work / "counts.parquet").set_index("word")["count"]
    sizes = {word: len(vectors) for word, vectors in copy.vector_sets().items()}
    assert sizes == counts.clip(lower=1).to_dict() and counts.max() > 12  # the usual cap
    assert copy.metrics().loc[("simlex", "bert+dbscan", "spearman", "measured"), "scored"] == 999
