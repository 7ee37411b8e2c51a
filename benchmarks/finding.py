"""Time `find` of 20 words in unpacked Wikipedia articles beside `grep -iwE`."""

import bz2
import logging
import os
import subprocess
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import median

from common import machine, parser, record, row

PATTERN = (
    "bank|bark|bass|bat|cell|club|crane|jam|match|mole|mouse|nail|organ|"
    "palm|pitch|plant|pupil|seal|spring|tank"
)
WORDS = PATTERN.split("|")
TARGET = 0.25  # of grep's speed


def unpack(source, folder):
    """The plain files, and how many words stand between their spaces."""
    words = 0
    for file in source.iterdir():
        text = bz2.decompress(file.read_bytes()) if file.suffix == ".bz2" else file.read_bytes()
        (folder / file.name.removesuffix(".bz2")).write_bytes(text)
        words += len(text.split())
    return sorted(folder.iterdir()), words


def timed_find(files, lemmas):
    from wordregions import find

    logging.getLogger("wordregions").setLevel(logging.ERROR)
    started = time.perf_counter()
    usages = find(files, WORDS, lemmas=lemmas, progress=False)
    return time.perf_counter() - started, len(usages)


def with_find(files, lemmas):
    """Seconds and usages. A new process has neither loaded the lemmatiser nor seen any form."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(timed_find, files, lemmas).result()


def with_grep(files):
    """Seconds and lines."""
    command, environment = ["grep", "-iwE", PATTERN, *files], os.environ | {"LC_ALL": "C.UTF-8"}
    started = time.perf_counter()
    lines = subprocess.run(command, env=environment, check=True, capture_output=True).stdout
    return time.perf_counter() - started, lines.count(b"\n")


def measure(files, words, lemmas, rounds):
    turns = [(*with_find(files, lemmas), *with_grep(files)) for _ in range(rounds)]
    ours, usages, theirs, lines = map(median, zip(*turns, strict=True))
    target = {"target": f"≥ {TARGET}×", "met": theirs / ours >= TARGET}
    return row(
        f"find of {len(WORDS)} {'lemmas' if lemmas else 'forms'} in {words / 1e6:.0f} M words",
        f"{ours:.1f} s, {words / ours / 1e6:.2f} M words/s",
        "grep -iwE",
        f"{theirs:.1f} s",
        f"{theirs / ours:.2f}×",
        agreement=f"{usages:,.0f} usages; grep has {lines:,.0f} lines",
        **(target if lemmas else {}),
    )


def main():
    options, rows = parser(__doc__).parse_args(), [row("find", "not run")]
    if options.data:
        with tempfile.TemporaryDirectory() as scratch:
            files, words = unpack(options.data / "wikipedia", Path(scratch))
            rows = [measure(files, words, lemmas, options.rounds) for lemmas in (True, False)]
    note = (
        f"find: the unpacked articles of --data, on all cores and without a cap; median of {options.rounds}. "
        "It loads the lemmatiser, cuts all the sentences and counts the vocabulary. grep, in the locale "
        f"C.UTF-8, prints the lines that have one of the 20 uninflected forms. {machine('pyarrow')}"
    )
    record("finding", rows, note, options)


if __name__ == "__main__":
    main()
