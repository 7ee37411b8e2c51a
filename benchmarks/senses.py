"""Do the senses that `SenseModel` finds by default hold for other sample sizes and encoders?"""

import argparse
from pathlib import Path

import numpy as np
from common import publish

from wordregions import SenseModel, find

ENCODERS = [
    "google-bert/bert-base-uncased",
    "distilbert/distilbert-base-uncased",
    "FacebookAI/roberta-base",
    "google/bert_uncased_L-2_H-128_A-2",
]
NAMED = ["plant", "bank", "bat", "cell", "oxygen", "giraffe"]
CAPS = [20, 50, 100, 500, 2000]
# Model-labelled, and not looked at while the method was designed.
SEVERAL = """
light table band letter field wave race kind right mean train park fine bear lead plane current mass
order party record scale space stage square suit tie trunk volume draft
""".split()  # noqa: SIM905
ONE = """
hydrogen penguin trumpet tomato thursday librarian surgeon sulfur submarine daughter rainforest chemistry
cinnamon locomotive diabetes poetry glacier electricity mosque basketball grandmother vaccine sculptor
limestone parliament november earthquake novelist aluminium carbohydrate
""".split()  # noqa: SIM905


def first(usages, words, stop, start=0):
    """Each word's usages from `start` to `stop`. Ids are hashes, so their order is a random one."""
    ids = np.array(usages.table["id"])
    return usages[
        np.concatenate([rows[ids[rows].argsort()][start:stop] for rows in map(usages.rows.get, words)])
    ]


def count_senses(settings, usages):
    return SenseModel(**settings).fit(usages).senses()["word"].value_counts()


def count_named(settings, usages):
    counts = {cap: count_senses(settings, first(usages, NAMED, cap)) for cap in CAPS[::-1]}
    row = {}
    for word in NAMED:
        found = len(usages.rows[word])
        caps = [cap for cap, before in zip(CAPS, [0, *CAPS], strict=False) if before < found]
        row[f"{word}, up to {found:,}"] = " ".join(str(counts[cap][word]) for cap in caps)
    return row


def unknown_rates(settings, usages):
    """From 50 usages' senses, tag 50 more. Then fit without a word's most distinct sense, and tag its own."""
    seen, later = first(usages, SEVERAL + ONE, 50), first(usages, SEVERAL + ONE, 100, 50)
    model = SenseModel(**settings).fit(seen)
    tags, kept, lost = model.predict(later), np.ones(len(seen), bool), np.zeros(len(later), bool)
    for word, senses in model.regions_.items():
        if len(senses) > 1 and word in later.rows:
            centres = np.stack([each.vector for each in senses])
            gone = senses[np.sort(centres @ centres.T)[:, -2].argmin()].id
            kept[seen.rows[word]] = model.labels_[seen.rows[word]] != gone
            lost[later.rows[word]] = tags[later.rows[word]] == gone
    without = SenseModel(**settings).fit(seen[kept], labels=model.labels_[kept])
    return np.mean(tags == -1), np.mean(without.predict(later[lost]) == -1)


def count_listed(settings, usages):
    counts, row = {cap: count_senses(settings, first(usages, SEVERAL + ONE, cap)) for cap in (100, 20)}, {}
    for heading, group in (("Several senses", SEVERAL), ("One sense", ONE)):
        for cap in (20, 100):
            row[f"{heading}, split at {cap}"] = f"{(counts[cap][group] > 1).sum()} of {len(group)}"
    known, removed = unknown_rates(settings, usages)
    return row | {"Unknown, all senses": f"{known:.0%}", "Unknown, own sense removed": f"{removed:.0%}"}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="a data_dir with the folder `wikipedia`")
    parser.add_argument("--work", type=Path, default=Path("work"))
    options, named, listed = parser.parse_args(), [], []
    usages = find(options.data / "wikipedia", NAMED + SEVERAL + ONE, max_occurrences=max(CAPS), min_words=4)
    for encoder in ENCODERS:
        for granularity in ("coarse", "fine"):
            settings = {"encoder": encoder, "granularity": granularity, "store": options.work / "vectors"}
            label = {"Encoder": Path(encoder).name, "Granularity": granularity}
            named.append(label | count_named(settings, usages))
            listed.append(label | count_listed(settings, usages))
    method = (
        "SenseModel's defaults on 100,000 Wikipedia articles. BERT-base has the space that ships, and each "
        "other encoder the one that is fitted on first use."
    )
    caps = ", ".join(f"{cap:,}" for cap in CAPS)
    notes = [f"Senses from the first {caps} usages, as far as the corpus has them.", method]
    publish("senses-named", "Number of senses by sample size and encoder", named, notes, text_columns=2)
    notes = [
        "The two lists of words are model-labelled. A word of one sense may still be a name in Wikipedia.",
        "Unknown: the share of new usages that get no known sense, with senses from 50 usages. First with "
        "all senses, then for a word's most distinct sense after a fit without it.",
        method,
    ]
    publish("senses-lists", "Words that split, and unknown senses", listed, notes, text_columns=2)


if __name__ == "__main__":
    main()
