"""What the benchmarks share: their options, fair timing, and the pages in benchmarks/results/."""

import argparse
import json
import os
import platform
import re
import time
from importlib.metadata import version
from pathlib import Path
from statistics import median

import pandas as pd

from wordregions.experiment.report.render import Table, to_markdown

RESULTS = Path(__file__).parent / "results"
PARTS = [
    "annotating",
    "first_senses",
    "building",
    "encoding",
    "int8",
    "elmo",
    "clustering",
    "mixtures",
    "corpus",
    "lookup",
    "store",
    "finding",
]
COLUMNS = ["Work", "Peer", "wordregions", "The peer", "Result", "Target", "Met", "Agreement"]


def parser(description):
    options = argparse.ArgumentParser(description=description)
    add = options.add_argument
    add("--device", default="cpu", help="cpu or cuda")
    add("--random", action="store_true", help="random weights and made-up text, so that nothing is fetched")
    add("--model", default="google-bert/bert-base-uncased")
    add("--sentences", type=int, default=1000, help="to encode; ELMo takes a quarter of them")
    add("--rounds", type=int, default=3)
    add("--largest", type=int, default=100_000, help="the vectors of the very frequent word")
    add("--data", type=Path, help="a data_dir with the benchmarks and 100,000 articles in 20 files")
    add(
        "--work",
        type=Path,
        default=Path("work"),
        help="a work_dir; int8 needs a run of configs/distances.yaml",
    )
    add("--words", type=int, default=12_000, help="in the regions that a word is looked up in")
    add("--out", type=Path, default=RESULTS, help="the folder of the page")
    return options


def race(contestants, rounds):
    """Each function's median seconds and last result. They take turns, so a slow spell hits all alike."""
    seconds, results = {name: [] for name in contestants}, {}
    for _ in range(rounds):
        for name, function in contestants.items():
            started = time.perf_counter()
            results[name] = function()
            seconds[name].append(time.perf_counter() - started)
    return {name: median(times) for name, times in seconds.items()}, results


def machine(*packages):
    info = Path("/proc/cpuinfo")
    name = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    bfloat16 = "" if not name or "bf16" in info.read_text() else ", no bfloat16"
    versions = ", ".join(f"{package} {version(package)}" for package in packages)
    return f"{name[1] if name else platform.processor()}, {os.cpu_count()} cores{bfloat16}; {versions}."


def publish(name, title, rows, notes, folder=RESULTS, text_columns=1):
    page = to_markdown(Table(title, pd.DataFrame(rows), pd.DataFrame(), notes, text_columns))
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{name}.md").write_text(page, encoding="utf-8")
    print(page)


def row(work, ours, peer="–", theirs="–", result="–", target="–", met=None, agreement="–"):
    verdict = "–" if met is None else "yes" if met else "no"
    return dict(zip(COLUMNS, [work, peer, ours, theirs, result, target, verdict, agreement], strict=True))


def against(ratio, target):
    """The cells that set a speed-up against its target."""
    return {"result": f"{ratio:.2f}×", "target": f"≥ {target}×", "met": ratio >= target}


def record(part, rows, note, options):
    """Replace one part's rows on the device's page, and keep those of the other parts."""
    name = f"speed-{options.device}"
    path = options.out / f"{name}.json"
    parts = json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
    parts[part] = {"rows": rows, "note": note}
    parts = {each: parts[each] for each in PARTS if each in parts}
    rows = [each for measured in parts.values() for each in measured["rows"]]
    publish(name, "Speed and memory", rows, [each["note"] for each in parts.values()], options.out, 2)
    path.write_text(json.dumps(parts, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
