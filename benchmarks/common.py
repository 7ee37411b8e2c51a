"""What the benchmarks share: fair timing, and the page that each writes to benchmarks/results/."""

import os
import platform
import re
import time
from importlib.metadata import version
from pathlib import Path
from statistics import median

import pandas as pd

from wordregions.report.render import Table, to_markdown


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
    versions = ", ".join(f"{package} {version(package)}" for package in packages)
    return f"{name[1] if name else platform.processor()}, {os.cpu_count()} cores; {versions}."


def publish(name, title, rows, notes):
    page = to_markdown(Table(title, pd.DataFrame(rows), pd.DataFrame(), notes, 1))
    path = Path(__file__).parent / "results" / f"{name}.md"
    path.parent.mkdir(exist_ok=True)
    path.write_text(page, encoding="utf-8")
    print(page)
