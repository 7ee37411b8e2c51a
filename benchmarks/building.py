"""Time a build of one word beside the release that kept 100 lines, and on ten times the lines."""

import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from common import machine, parser, race, record, row

RELEASE, WORD, MOST_SLOWER = "6d975e5", "security", 3
COMMON_WORD, FEW, MOST_GROWTH = "state", 500, 11


def build(corpus, *options, source=None):
    """Into a new folder, as a process of its own. Gives its lines, seconds and peak megabytes."""
    import pyarrow.parquet as pq

    with tempfile.TemporaryDirectory() as out:
        line = [sys.executable, "-m", "wordregions", "build", corpus, "--out", out, *map(str, options)]
        environment, started = (
            os.environ | ({"PYTHONPATH": str(source)} if source else {}),
            time.perf_counter(),
        )
        process = subprocess.Popen(
            line, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        _, status, used = os.wait4(process.pid, 0)
        if status:
            raise SystemExit(f"failed: {line}")
        seconds = time.perf_counter() - started
        return pq.read_metadata(Path(out, "regions/usages.parquet")).num_rows, seconds, used.ru_maxrss / 1024


def beside_the_release(options):
    speeches = options.data / "corpora/sotu.jsonl.gz"
    with tempfile.TemporaryDirectory() as old:
        archive = subprocess.run(
            ["git", "archive", RELEASE], cwd=Path(__file__).parents[1], check=True, capture_output=True
        )
        subprocess.run(["tar", "-x", "-C", old], input=archive.stdout, check=True)
        ours = partial(build, speeches, "--word", WORD)
        seconds, results = race({"ours": ours, "old": partial(ours, source=Path(old, "src"))}, options.rounds)
    ratio = seconds["ours"] / seconds["old"]
    return row(
        f"A build of one word's {results['ours'][0]:,} lines",
        f"{seconds['ours']:.0f} s",
        f"commit {RELEASE}, on {results['old'][0]} of them",
        f"{seconds['old']:.0f} s",
        f"{ratio:.1f}× the time",
        f"≤ {MOST_SLOWER}×",
        ratio <= MOST_SLOWER,
    )


def growth(options):
    of_size = partial(
        build, options.data / "corpora/sotu.jsonl.gz", "--word", COMMON_WORD, "--lemmas", "--max-occurrences"
    )
    (few, quick, small), (many, slow, large) = of_size(FEW), of_size(10 * FEW)
    work, ratio = f"A build, from {few:,} to {many:,} lines", slow / quick
    cells = {"result": f"{ratio:.1f}×", "target": f"≤ {MOST_GROWTH}×", "met": ratio <= MOST_GROWTH}
    yield row(f"{work}: time", f"{quick:.0f} to {slow:.0f} s", **cells)
    yield row(f"{work}: memory", f"{small:,.0f} to {large:,.0f} MB", result=f"{large / small:.2f}×")


def main():
    options, rows = parser(__doc__).parse_args(), [row("A build of all lines", "not run")]
    if options.data and not options.random:
        rows = [beside_the_release(options), *growth(options)]
    note = (
        f"All lines: the whole command with its defaults, on the State of the Union addresses. {WORD!r} is "
        f"the median of {options.rounds}, and the growth is of the lemma {COMMON_WORD!r}, once. "
        f"{machine('torch')}"
    )
    record("building", rows, note, options)


if __name__ == "__main__":
    main()
