"""Does the test of change find nothing where there is nothing? The speeches' years are shuffled."""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from common import publish

from wordregions import SenseModel, Usages, find
from wordregions.analysis.change import change
from wordregions.analysis.periods import group
from wordregions.analysis.permutation import LEVEL
from wordregions.usages import Origin

WORDS, CAP, SHUFFLES = 40, 100, 25
BINS = {"Before and after 1900": [1900], "50 years": 50, "10 years": 10}


def ranking(model, frame, bins):
    """With the model's senses, and the years and documents of `frame`."""
    lexicon = replace(model._lexicon, source=Usages.from_frame(frame, Origin()))
    return change(lexicon, group(lexicon.usages, "year", bins))


def shuffled(frame, seed):
    """Each speech takes the year of another."""
    years = frame.groupby("document")["year"].first()
    years[:] = np.random.default_rng(seed).permutation(years)
    return frame.assign(year=frame["document"].map(years))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="a data_dir with corpora/sotu.jsonl.gz")
    parser.add_argument("--work", type=Path, default=Path("work"))
    options = parser.parse_args()
    usages = find(options.data / "corpora/sotu.jsonl.gz", top=WORDS, max_occurrences=CAP)
    model, frame = SenseModel(store=options.work / "vectors").fit(usages), usages.to_frame()
    frames = [shuffled(frame, seed) for seed in range(SHUFFLES)]
    trials = {
        "True years": [frame],
        "Shuffled years": frames,
        "Shuffled years, lines taken as independent": [each.assign(document=each["id"]) for each in frames],
    }
    rows = []
    for label, tried in trials.items():
        rows.append({"Dates": label})
        for heading, bins in BINS.items():
            table = pd.concat([ranking(model, each, bins) for each in tried])
            rows[-1][heading] = f"{(table['p'] < LEVEL).mean():.1%} ({table['score'].mean():.2f})"
    notes = [
        f"The share of words with p < {LEVEL}, and in brackets their mean score, for three kinds of period.",
        f"The {WORDS} commonest content words of the State of the Union addresses, with {CAP} usages each "
        f"and SenseModel's defaults. The years were shuffled among the speeches {SHUFFLES} times.",
    ]
    publish("change-shuffled", "The test of change on shuffled dates", rows, notes, text_columns=1)


if __name__ == "__main__":
    main()
