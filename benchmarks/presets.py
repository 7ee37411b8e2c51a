"""What each of `annotate`'s presets does to the agreement with people, on every set of labelled senses."""

import argparse
from pathlib import Path

import numpy as np
from common import publish
from sklearn.metrics import adjusted_rand_score

from wordregions import SenseModel, Usages
from wordregions.config.catalog import SENSE_SETS
from wordregions.experiment.data.labelled_sets import read_labelled
from wordregions.model.presets import PRESETS, Labeller

SETS = ["coarsewsd_dev", "semcor_wsi_dev", "nordiachange", "semcor_wsi", "dwug_en"]
FEWEST, MOST = 16, 120  # usages of a word


def read(name, data):
    return read_labelled(name, [data / file for file in SENSE_SETS[name].files])


def mean_ari(rows, senses):
    words = rows.assign(sense=senses).groupby("word")
    return np.mean([adjusted_rand_score(own["gold"], own["sense"]) for _, own in words])


def halves(rows):
    """Of each word's usages, in a seeded order."""
    rows = rows.sample(frac=1, random_state=0).groupby("word").head(MOST)
    sizes, places = rows.groupby("word")["word"].transform("size"), rows.groupby("word").cumcount()
    return rows[(sizes >= FEWEST) & (places < sizes // 2)], rows[(sizes >= FEWEST) & (places >= sizes // 2)]


def compare(name, data):
    known, new = halves(read(name, data))
    model = SenseModel(language=SENSE_SETS[name].language).fit(Usages.from_frame(known))
    usages, senses = Usages.from_frame(new), {}
    for preset in PRESETS:
        label = Labeller(model._lexicon, preset)
        senses[preset] = label(usages)["sense"]
        unknown = senses["exact"] < 0
        yield {
            "Set": f"{SENSE_SETS[name].label}, {len(new):,} usages",
            "Role": "test" if SENSE_SETS[name].is_test else "development",
            "Preset": preset,
            "ARI": f"{mean_ari(new, senses[preset]):.3f}",
            "Same as exact": f"{np.mean(senses[preset] == senses['exact']):.1%}",
            "Unknown kept": f"{np.sum(senses[preset][unknown] < 0)} of {unknown.sum()}",
            **{
                f"By {stage}": f"{label.settled[stage] / len(new):.0%}"
                for stage in ("guess", "skim", "exact")
            },
        }


def main():
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--data", type=Path, required=True, help="a data_dir with the labelled sets")
    data = options.parse_args().data
    notes = [
        f"Words with {FEWEST} usages or more, and at most {MOST} of each. The default model finds senses in "
        "one half, and labels the other. ARI is the mean over words.",
        "Unknown kept: of the usages to which exact gives no known sense, those to which the preset does "
        "too.",
        "By guess, skim and exact: the share of the usages that each stage answers for.",
    ]
    rows = [row for name in SETS for row in compare(name, data)]
    publish("presets", "The presets' agreement with people", rows, notes, text_columns=3)


if __name__ == "__main__":
    main()
