"""What each preset does to the agreement with people, on the sets that have many usages of a word."""

import argparse
from pathlib import Path

import numpy as np
from common import publish
from sklearn.metrics import adjusted_rand_score

from wordregions import SenseModel, Usages
from wordregions.config.catalog import SENSE_SETS
from wordregions.experiment.data.labelled_sets import read_labelled
from wordregions.induction.presets import PRESETS
from wordregions.induction.samples import Sampler
from wordregions.model.labeller import Labeller
from wordregions.model.prediction import chances_of

SETS = ["coarsewsd_dev", "russe_bts", "dwug_de", "russe_active"]
FEWEST, MOST = 75, 300  # usages of a word


def read(name, data):
    return read_labelled(name, [data / file for file in SENSE_SETS[name].files])


def mean_ari(rows, senses):
    words = rows.assign(sense=senses).groupby("word")
    return np.mean([adjusted_rand_score(own["gold"], own["sense"]) for _, own in words])


def with_nearest(model, usages, senses):
    """Where there is no known sense, the nearest. Or such usages would count as a sense of their own."""
    senses, rows = senses.copy(), np.flatnonzero(senses < 0)
    for word, places in usages[rows].rows.items():
        _, chances = chances_of(model._lexicon, word, model._lexicon.method.encode(usages[rows[places]]))
        senses[rows[places]] = np.array(model.regions_.ids(word))[chances[:, :-1].argmax(axis=1)]
    return senses


def parted(rows):
    """Two thirds of each word's usages, in a seeded order, and the rest."""
    rows = rows.sample(frac=1, random_state=0).groupby("word").head(MOST)
    sizes, places = rows.groupby("word")["word"].transform("size"), rows.groupby("word").cumcount()
    is_known = places < 2 * sizes // 3
    return rows[(sizes >= FEWEST) & is_known], rows[(sizes >= FEWEST) & ~is_known]


def keep_vectors(model, usages):
    """In the store, for the next run."""
    method = model._lexicon.method
    method.encoding.source.fill(Sampler(usages, None, forms=method.signer.forms).items())


def compare(name, data, work):
    known, new = parted(read(name, data))
    model = SenseModel(language=SENSE_SETS[name].language, store=work / "vectors").fit(
        Usages.from_frame(known)
    )
    usages, senses = Usages.from_frame(new), {}
    keep_vectors(model, usages)
    for preset in PRESETS:
        label = Labeller(model._lexicon, preset)
        senses[preset] = label(usages)["sense"]
        unknown = senses["exact"] < 0
        yield {
            "Set": f"{SENSE_SETS[name].label}, {len(new):,} usages",
            "Role": "test" if SENSE_SETS[name].is_test else "development",
            "Preset": preset,
            "ARI": f"{mean_ari(new, with_nearest(model, usages, senses[preset])):.3f}",
            "Same as exact": f"{np.mean(senses[preset] == senses['exact']):.1%}",
            "Unknown kept": f"{np.sum(senses[preset][unknown] < 0)} of {unknown.sum()}",
            "Encoded in full": f"{label.settled['full'] / len(new):.0%}",
        }


def main():
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--data", type=Path, required=True, help="a data_dir with the labelled sets")
    options.add_argument("--work", type=Path, default=Path("work"), help="its vector store is used")
    given = options.parse_args()
    notes = [
        f"Words with {FEWEST} usages or more, and at most {MOST} of each. The default model finds senses in "
        "two thirds, and labels the rest. ARI is the mean over words, and there a usage of no known sense "
        "has its nearest one.",
        "Unknown kept: of the usages to which exact gives no known sense, those to which the preset does "
        "too.",
    ]
    rows = [row for name in SETS for row in compare(name, given.data, given.work)]
    publish("presets", "The presets' agreement with people", rows, notes, text_columns=3)


if __name__ == "__main__":
    main()
