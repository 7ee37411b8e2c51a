"""Time the workflow from articles to occurrences at two sizes, and the planning of all Wikipedia."""

import json
import re
import subprocess
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path

import pandas as pd
from common import machine, parser, record, row

from wordregions.building.workflow import ROOT, command
from wordregions.experiment.jobs import peak_memory
from wordregions.files import read_json

ALL_WIKIPEDIA = {
    "corpus": {"articles": None},
    "max_occurrences": None,
    "shards": {"corpus": 41, "encode": 512, "words": 256},
}


def snakemake(folder, config, *arguments):
    """Seconds and output, with `config` over configs/paper.yaml."""
    (folder / "config.json").write_text(json.dumps(config | {"elmo": {"model": None}}))
    options = "--cores", "2", "--configfile", str(ROOT / "configs/paper.yaml"), "config.json"
    started = time.perf_counter()
    done = subprocess.run(command([*arguments, *options]), cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(done.stdout + done.stderr)
    return time.perf_counter() - started, done.stdout + done.stderr


def to_occurrences(files, data):
    """Seconds, articles, the words' counts, and each rule's peak megabytes."""
    config = {"data_dir": str(data), "corpus": {"source": list(map(str, files))}}
    with tempfile.TemporaryDirectory() as scratch:
        run = Path(scratch, "work/runs/paper")
        seconds, _ = snakemake(Path(scratch), config, "work/runs/paper/counts.parquet")
        peaks = pd.Series({log.stem: peak_memory(log) for log in run.glob("logs/*.log")})
        found = pd.read_parquet(run / "counts.parquet")["count"]
        by_rule = peaks.groupby(lambda name: name.partition("-")[0]).max()
        return seconds, read_json(run / "sample.json")["sampled"], found, by_rule


def growth(data):
    files = sorted((data / "wikipedia").iterdir())
    (quick, few, _, low), (slow, many, found, high) = (
        to_occurrences(part, data) for part in (files[: len(files) // 10], files)
    )
    work, rule = f"From {few:,} to {many:,} articles", (high - low).idxmax()
    met = slow / quick <= many / few
    sizes = (
        f"Before the cap, the {len(found):,} words have {found.sum() / 1e6:.1f} M occurrences, the commonest "
        f"{found.max():,}, and the squares of their counts sum to {(found**2).sum():.1e}. "
    )
    return sizes, [
        row(
            f"{many:,} articles to occurrences",
            f"{slow:.0f} s",
            target="≤ 180 s",
            met=slow <= 180,
        ),
        row(
            f"{work}: time",
            f"{quick:.0f} to {slow:.0f} s",
            result=f"{slow / quick:.1f}×",
            target=f"≤ {many / few:.0f}×",
            met=met,
        ),
        row(
            f"{work}: the memory that grows most, {rule}'s",
            f"{low[rule]} to {high[rule]} MB",
            result=f"{high[rule] / low[rule]:.1f}×",
        ),
    ]


def planning():
    with tempfile.TemporaryDirectory() as scratch:
        seconds, output = snakemake(Path(scratch), ALL_WIKIPEDIA, "--dry-run", "--quiet", "rules")
    jobs = int(re.search(r"^total +(\d+)", output, re.M)[1])
    work = f"A dry run of all English Wikipedia, {jobs:,} jobs"
    return row(work, f"{seconds:.0f} s", target="≤ 60 s", met=seconds <= 60)


def main():
    options = parser(__doc__).parse_args()
    runs, sizes, rows = find_spec("snakemake"), "", [row("Articles to occurrences", "not run")]
    if runs and options.data:
        sizes, rows = growth(options.data.resolve())
    note = (
        "Articles: configs/paper.yaml through Snakemake on 2 cores, once, on a tenth of the files of --data "
        f"and on all. {sizes}{machine('pyarrow')}"
    )
    record("corpus", [*rows, planning()] if runs else rows, note, options)


if __name__ == "__main__":
    main()
