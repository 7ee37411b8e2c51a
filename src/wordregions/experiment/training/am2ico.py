"""Read AM2iCo's pairs of usages that mean the same, one in English and one in another language."""

import re
from collections.abc import Mapping

import pandas as pd

from wordregions.experiment.data.sense_sets import COLUMNS
from wordregions.experiment.data.sources import archive_table

REACH, UNSPACED_REACH = 70, 30  # characters on each side of the word; a context is a whole paragraph
UNSPACED = ("ja", "zh")


def _usage(context: str, language: str) -> tuple[str, str, int, int]:
    before, word, after = re.split("</?word>", " ".join(context.split()))
    if language in UNSPACED:
        before, word, after = (part.replace(" ", "") for part in (before, word, after))
        before, after = before[-UNSPACED_REACH:], after[:UNSPACED_REACH]
    else:  # whole words only
        before = before[-REACH:].partition(" ")[2] if len(before) > REACH else before
        after = after[:REACH].rpartition(" ")[0] if len(after) > REACH else after
    return word, before + word + after, len(before), len(before) + len(word)


def read_translations(files: Mapping[str, bytes]) -> pd.DataFrame:
    """Columns word, text, start, end, `language`, and `gold`, which only the two usages of a pair share."""
    rows = []
    for name in sorted(files):
        other, table = name.partition("/")[0], archive_table(files, name)
        for pair in table[table["label"] == "T"].itertuples():
            for context, language in [(pair.context1, other), (pair.context2, "en")]:
                rows.append((*_usage(context, language), language, f"{name}:{pair.Index}"))
    return pd.DataFrame(rows, columns=[*COLUMNS, "language", "gold"]).assign(source="am2ico")
