"""Do the default senses hold for other sample sizes and encoders, and serve word similarity?"""

import argparse
from pathlib import Path

import numpy as np
from common import publish
from scipy.stats import spearmanr

from wordregions import SenseModel, find
from wordregions.config.catalog import BENCHMARKS
from wordregions.experiment.data.benchmarks import pair_words
from wordregions.experiment.sweeps.development import read_development, sets_of

# Each encoder, and the most usages of a word that it gets.
ENCODERS = {"google-bert/bert-base-uncased": 2000, "FacebookAI/roberta-base": 100}
NAMED = ["plant", "bank", "crane", "mouse", "oxygen", "giraffe"]
CAPS = [20, 50, 100, 500, 2000]
LISTED_CAP, SIMILARITY_CAP = 40, 20
SIMILARITY_DEV = ["ws353", "simverb_dev"]
# Model-labelled.
SEVERAL = """
light table band letter field wave race kind right mean train park fine bear lead plane current mass
order party record scale space stage square suit tie trunk volume draft
""".split()  # noqa: SIM905
ONE = """
hydrogen penguin trumpet tomato thursday librarian surgeon sulfur submarine daughter rainforest chemistry
cinnamon locomotive diabetes poetry glacier electricity mosque basketball grandmother vaccine sculptor
limestone parliament november earthquake novelist aluminium carbohydrate
""".split()  # noqa: SIM905


def first(usages, words, stop):
    """Each word's usages up to `stop`. Ids are hashes, so their order is a random one."""
    ids = np.array(usages.table["id"])
    return usages[np.concatenate([rows[ids[rows].argsort()][:stop] for rows in map(usages.rows.get, words)])]


def count_senses(settings, usages):
    return SenseModel(**settings).fit(usages).senses()["word"].value_counts()


def count_named(settings, usages, most):
    counts = {cap: count_senses(settings, first(usages, NAMED, cap)) for cap in CAPS[::-1] if cap <= most}
    row = {}
    for word in NAMED:
        found = len(usages.rows[word])
        caps = [cap for cap, before in zip(CAPS, [0, *CAPS], strict=False) if before < min(found, most)]
        row[f"{word}, up to {found:,}"] = " ".join(str(counts[cap][word]) for cap in caps)
    return row


def count_listed(settings, usages):
    counts = count_senses(settings, first(usages, SEVERAL + ONE, LISTED_CAP))
    groups = {"Words with several senses that split": SEVERAL, "Words with one sense that split": ONE}
    return {heading: f"{(counts[group] > 1).sum()} of {len(group)}" for heading, group in groups.items()}


def report_counts(usages, store):
    named, listed = [], []
    for encoder, most in ENCODERS.items():
        for granularity in ("coarse", "fine"):
            settings = {"encoder": encoder, "granularity": granularity, "store": store}
            label = {"Encoder": Path(encoder).name, "Granularity": granularity}
            named.append(label | count_named(settings, usages, most))
            listed.append(label | count_listed(settings, usages))
    method = "SenseModel's defaults on 100,000 Wikipedia articles. RoBERTa has no lens."
    caps = ", ".join(f"{cap:,}" for cap in CAPS)
    notes = [
        f"Senses from the first {caps} usages, as far as the corpus has them; RoBERTa stops at 100.",
        method,
    ]
    publish("senses-named", "Number of senses by sample size and encoder", named, notes, text_columns=2)
    lists = "The two lists are model-labelled. A word of one sense may still be a name in Wikipedia."
    notes = [f"At most {LISTED_CAP} usages a word. {lists}", method]
    publish("senses-lists", "Words that split", listed, notes, text_columns=2)


def report_similarity(sets, usages, store):
    words, rows = pair_words(*sets.values()), []
    systems = {"coarse": {}, "fine": {"granularity": "fine"}}
    for label, settings in systems.items():
        regions = SenseModel(**settings, store=store).fit(usages, absent=words).regions_
        rows.append({"Senses": label})
        for name, pairs in sets.items():
            predicted = list(map(regions.similarity, pairs["word1"], pairs["word2"]))
            rows[-1][BENCHMARKS[name].label] = f"{100 * spearmanr(pairs['gold'], predicted)[0]:.1f}"
    note = (
        f"Spearman's ρ × 100 on every pair. BERT-base, with at most {SIMILARITY_CAP} Wikipedia usages a word."
    )
    publish("senses-similarity", "Word similarity on the development sets", rows, [note], text_columns=1)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="a data_dir with the folder `wikipedia`")
    parser.add_argument("--work", type=Path, default=Path("work"))
    options = parser.parse_args()
    files = {name: [options.data / BENCHMARKS[name].files[0]] for name in SIMILARITY_DEV}
    sets = sets_of(read_development(files), "similarity")
    corpus, store = options.data / "wikipedia", options.work / "vectors"
    report_counts(find(corpus, NAMED + SEVERAL + ONE, max_occurrences=max(CAPS), min_words=4), store)
    usages = find(corpus, pair_words(*sets.values()), max_occurrences=SIMILARITY_CAP, min_words=4)
    report_similarity(sets, usages, store)


if __name__ == "__main__":
    main()
