"""`scan` of the speeches: its time, its ranking beside an exhaustive one, and its q on shuffled years."""

import argparse
import logging
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from common import machine, publish

from wordregions import SenseModel, find, scan
from wordregions.analysis.permutation import LEVEL
from wordregions.encoders import Occurrence

TOP, FIRST, BINS, SHUFFLES = 2000, 50, [1900], 10
TIMED = 50  # one in so many sentences


def exhaustive(usages, work):
    """The model of all lines, in which a sentence passes the default encoder once for all its words."""
    model = SenseModel(recipe={"plain_forms": False}, preset="exact", store=work / "vectors")
    return model.fit(usages)


def one_pass(model, usages):
    """The seconds that the default encoder takes for all the sentences."""
    texts = sorted(set(usages.table["text"].to_pylist()))[::TIMED]
    encoder = model._lexicon.method.encoding.source.encoder
    started = time.perf_counter()
    encoder.encode([Occurrence(text, 0, 1) for text in texts])
    return TIMED * (time.perf_counter() - started)


def main():
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--data", type=Path, required=True, help="a data_dir with corpora/sotu.jsonl.gz")
    options.add_argument("--work", type=Path, default=Path("work"), help="its vector store is used")
    options.add_argument("--every", type=int, default=1, help="take one in so many speeches, and words")
    given = options.parse_args()
    logging.getLogger("wordregions").setLevel(logging.ERROR)
    speeches = pd.read_json(given.data / "corpora/sotu.jsonl.gz", lines=True)[["text", "year"]][
        :: given.every
    ]
    top, first = round(TOP / given.every), round(FIRST / given.every)
    model = exhaustive(usages := find(speeches, top=top), given.work)
    ranked, full = model.change("year", BINS), one_pass(model, usages)
    with tempfile.TemporaryDirectory() as work:
        started = time.perf_counter()
        table = scan(speeches, "year", BINS, top, work=work)
        seconds, rng = time.perf_counter() - started, np.random.default_rng(0)
        shuffled = (speeches.assign(year=rng.permutation(speeches["year"])) for _ in range(SHUFFLES))
        alarms = sum((scan(each, "year", BINS, top, work=work)["q"] < LEVEL).any() for each in shuffled)
    both = ranked.merge(table, on="word")
    among = ranked["word"].head(first).isin(table["word"].head(2 * first)).sum()
    among_tested = both["word"].head(first).isin(table["word"].head(2 * first)).sum()
    rows = [
        ("Time", f"{seconds:.0f} s", "–"),
        ("As a share of one pass of the default encoder", f"{seconds / full:.0%} of {full:,.0f} s", "≤ 20%"),
        ("Words that are not too thin to test", f"{len(table):,} of {top:,}", "–"),
        (
            f"Of the exhaustive ranking's first {first}, those in the scan's first {2 * first}",
            str(among),
            f"≥ {0.8 * first:.0f}",
        ),
        ("The same, of the words that it tests", str(among_tested), "–"),
        (
            "Spearman's ρ of the two scores",
            f"{both['score_x'].corr(both['score_y'], method='spearman'):.2f}",
            "–",
        ),
        (f"Runs on shuffled years with any q < {LEVEL}", f"{alarms} of {SHUFFLES}", "≤ 1"),
    ]
    notes = [
        f"The {top:,} commonest content words of {len(speeches)} State of the Union addresses, before "
        "and after 1900. The scan's time includes reading and loading. The pass is timed on one sentence in "
        f"{TIMED}. {machine('torch')}",
        "The exhaustive ranking is `change` of a model that has encoded every line in full, as written.",
    ]
    table = [dict(zip(["Measure", "scan", "Target"], each, strict=True)) for each in rows]
    publish("scan", "A scan of the speeches", table, notes)


if __name__ == "__main__":
    main()
