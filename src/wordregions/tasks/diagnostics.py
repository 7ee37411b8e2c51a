"""Measurements that explain the scores: regions per word, and the effect of the occurrence cap.

They describe a run. No setting is chosen from them.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from wordregions.clustering import Setting, cluster
from wordregions.data.benchmarks import read_similarity
from wordregions.files import StrPath
from wordregions.progress import progress
from wordregions.regions.senses import Senses, sense_vectors
from wordregions.regions.vector_sets import read_vector_sets
from wordregions.tasks import similarity
from wordregions.tasks.metrics import Bootstrap, micro_average, pair_words
from wordregions.tasks.systems import Systems


def count_regions(
    groups: Sequence[StrPath], labels: Sequence[StrPath], settings: Sequence[Setting]
) -> pd.DataFrame:
    """Per setting, how many of the corpus's words have each number of clusters; 0 is all noise."""
    counts: dict[Setting, Counter] = {setting: Counter() for setting in settings}
    for vector_set in read_vector_sets(groups, None, labels, settings):
        if vector_set.frequency:
            for setting, values in vector_set.labels.items():
                counts[setting][int(values.max()) + 1] += 1
    rows = [
        (setting.method, setting.describe(), clusters, words)
        for setting, counter in counts.items()
        for clusters, words in sorted(counter.items())
    ]
    return pd.DataFrame(rows, columns=["method", "setting", "clusters", "words"])


def score_caps(
    files: Mapping[str, StrPath],
    systems: Systems,
    caps: Sequence[int],
    groups: Sequence[StrPath],
    seed: int,
    bootstrap: Bootstrap,
) -> pd.DataFrame:
    """The similarity sets' micro average, and the share of their words with several regions, at each cap.

    A smaller cap is a prefix of the stored sample, so nothing is encoded.
    """
    tables = {name: read_similarity(path) for name, path in files.items()}
    words, settings = pair_words(*tables.values()), list(systems.values())
    senses: dict[tuple[int, Setting], Senses] = {(cap, setting): {} for cap in caps for setting in settings}
    for vector_set in progress(read_vector_sets(groups, words), "words", len(words)):
        vectors = vector_set.vectors[: max(caps)].astype(np.float32)
        by_size = {
            size: cluster(vectors[:size], settings, seed) for size in {min(cap, len(vectors)) for cap in caps}
        }
        for (cap, setting), by_word in senses.items():
            by_word[vector_set.word] = sense_vectors(vectors[:cap], by_size[min(cap, len(vectors))][setting])
    rows = []
    for system, setting in systems.items():
        for cap in caps:
            by_word = senses[cap, setting]
            score = micro_average(
                [similarity.score(pairs, by_word, bootstrap, name) for name, pairs in tables.items()]
            )
            row = score.row("similarity", "micro", system, "spearman", score.scored)
            split = np.mean([len(vectors) > 1 for vectors in by_word.values()])
            rows.append((system, setting.describe(), cap, row.value, row.ci_low, row.ci_high, split))
    return pd.DataFrame(
        rows, columns=["system", "setting", "cap", "value", "ci_low", "ci_high", "split_share"]
    )
