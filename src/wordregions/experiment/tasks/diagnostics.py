"""Measurements that explain the scores: regions per word, and the effect of the occurrence cap.

They describe a run. No setting is chosen from them.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import product

import numpy as np
import pandas as pd

from wordregions.experiment.data.benchmarks import pair_words
from wordregions.experiment.systems.paper import Named, largest_cosines
from wordregions.experiment.tasks.metrics import Bootstrap
from wordregions.experiment.tasks.ranking import read_sets, score_sets
from wordregions.experiment.vector_sets import Senses, VectorSet, read_vector_sets, sense_vectors
from wordregions.files import StrPath
from wordregions.induction.clusterers import Setting, cluster
from wordregions.progress import progress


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


def _senses_by_cap(
    vector_sets: Iterable[VectorSet], settings: Sequence[Setting], caps: Sequence[int], seed: int
) -> dict[tuple[int, Setting], Senses]:
    senses: dict[tuple[int, Setting], Senses] = {(cap, setting): {} for cap in caps for setting in settings}
    for vector_set in vector_sets:
        vectors = vector_set.vectors[: max(caps)].astype(np.float32)
        sizes = {min(cap, len(vectors)) for cap in caps}
        labels = {size: cluster(vectors[:size], settings, seed) for size in sizes}
        for (cap, setting), by_word in senses.items():
            by_word[vector_set.word] = sense_vectors(vectors[:cap], labels[min(cap, len(vectors))][setting])
    return senses


def score_caps(
    files: Mapping[str, Mapping[str, StrPath]],
    systems: Named,
    caps: Sequence[int],
    groups: Sequence[StrPath],
    bootstrap: Bootstrap,
) -> pd.DataFrame:
    """Per split (`files` has the sets of `dev` and of `test`) and cap: the similarity sets' micro average,
    and the share of their words with several regions.

    A smaller cap is a prefix of the stored sample, so nothing is encoded.
    """
    rows = []
    for split, paths in files.items():
        pairs = read_sets(paths)
        words = pair_words(pairs)
        vector_sets = progress(read_vector_sets(groups, words), "Clustering", len(words))
        senses = _senses_by_cap(vector_sets, list(systems.values()), caps, bootstrap.seed)
        for (system, setting), cap in product(systems.items(), caps):
            by_word = senses[cap, setting]
            score = score_sets(pairs, largest_cosines(pairs, by_word), bootstrap)["micro"]
            row = score.row("similarity", split, system, "spearman", 0)
            several = np.mean([len(vectors) > 1 for vectors in by_word.values()])
            rows.append((split, system, setting.describe(), cap, row.value, row.ci_low, row.ci_high, several))
    columns = ["split", "system", "setting", "cap", "value", "ci_low", "ci_high", "several_regions"]
    return pd.DataFrame(rows, columns=columns)
