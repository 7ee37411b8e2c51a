"""Read the sets in DWUG's layout: usages from two periods, clustered by people's judgements."""

import re
from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from wordregions.experiment.data.sources import archive_table
from wordregions.spelling import headword

GRAPHS, DEFINED_SENSES = "clusters/opt/", "misc/dwug_de_sense/clusters/maj_2/"
UNJUDGED = "-1"  # the cluster of the usages that people could not judge


def read_graphs(files: Mapping[str, bytes], clusters: str = GRAPHS) -> pd.DataFrame:
    """Every usage, judged or not, in its own sentence: word, text, start, end, `period` and `gold`."""
    rows = []
    for name in sorted(name for name in files if name.startswith(clusters)):
        item, suffix = Path(name).stem, Path(name).suffix
        word = headword(re.sub("_(nn|vb)$", "", item))
        gold = archive_table(files, name).set_index("identifier")["cluster"]
        for use in archive_table(files, f"data/{item}/uses{suffix}").itertuples():
            spans = f"{use.indexes_target_token}:{use.indexes_target_sentence}"
            start, end, first, last = map(int, spans.split(":"))
            first, last = min(first, start), max(last, end)
            place = use.context[first:last], start - first, end - first
            rows.append((word, *place, use.grouping, gold.get(use.identifier, UNJUDGED)))
    return pd.DataFrame(rows, columns=["word", "text", "start", "end", "period", "gold"])
