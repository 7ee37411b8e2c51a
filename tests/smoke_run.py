"""Run the workflow with configs/smoke.yaml in a folder of its own."""

import json
import re
import subprocess
import sys
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd

from wordregions.experiment.vector_sets import read_vector_sets

ROOT = Path(__file__).parents[1]
# Settings at which the tiny model's vectors form several clusters and noise.
EPS, MIN_PTS = 0.18, 2
OWN_PAIRS = list(combinations(["water", "state", "land", "order", "film", "work", "law", "war"], 2))


def write_own_benchmarks(folder):
    """A set for each task, as a spreadsheet saves it, and the config that scores them."""

    def save(name, heading, rows):
        lines = ["Made up;;", heading, *(";".join(row) for row in rows)]
        (folder / name).write_bytes("\r\n".join(lines).encode("utf-8-sig"))
        return name

    scored = [(one.upper(), two, f"{n},5") for n, (one, two) in enumerate(OWN_PAIRS)]
    marked = [(f"The <b>{one}</b> is here.", f"A <b>{two}</b> too.", score) for one, two, score in scored]
    labelled = [(*pair, "xy"[n % 2]) for n, pair in enumerate(OWN_PAIRS)]
    return {
        "similarity": {"test": [save("My pairs.csv", "Word 1;Word 2;Score", scored)]},
        "relations": {"datasets": [save("kinds.csv", "Word 1;Word 2;Label", labelled)]},
        "context": {"datasets": [save("uses.csv", "One;Two;Score", marked)]},
    }


def rules_in(output):
    return set(re.findall(r"^(?:local)?rule (\w+):", output, re.M))


class Run:
    def __init__(self, folder):
        self.folder = folder
        self.results, self.work = folder / "results/smoke", folder / "work/runs/smoke"

    def command(self, *arguments, eps=EPS, cores=2, **config):
        config["similarity"] = {"eps": eps, "min_pts": MIN_PTS} | config.get("similarity", {})
        config.setdefault("elmo", {"model": None})  # test_other_systems.py runs that branch
        (self.folder / "override.json").write_text(json.dumps(config))
        files = ["--snakefile", ROOT / "Snakefile", "--configfile", ROOT / "configs/smoke.yaml"]
        options = ["--cores", str(cores)] if cores else []
        return [sys.executable, "-m", "snakemake", *arguments, *options, *files, "override.json"]

    def __call__(self, *arguments, succeeds=True, wrapper=(), **config):
        command = [*wrapper, *self.command(*arguments, **config)]
        done = subprocess.run(
            command, cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        assert (done.returncode == 0) == succeeds, done.stdout[-5000:]
        return done.stdout

    def planned(self, *arguments, **config):
        return rules_in(self("--dry-run", *arguments, **config))

    def metrics(self, name="metrics.csv"):
        table = pd.read_csv(self.results / name)
        return table.set_index(["dataset", "system", "metric", "source"]).sort_index()

    def vector_sets(self, branch=""):
        sets = read_vector_sets(sorted((self.work / branch / "vector_sets").iterdir()))
        return {each.word: each.vectors.astype(np.float32) for each in sets}
