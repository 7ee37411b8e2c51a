"""Rank the senses that a corpus has and an inventory lacks."""

import numpy as np
import pandas as pd

from wordregions.errors import InputError
from wordregions.induction.vectors import unit
from wordregions.model.lexicon import Lexicon
from wordregions.model.word_senses import Summary
from wordregions.usages import Occurrence

_FEW = 5  # a sense of so many lines has half the score that it would have with many
_COLUMNS = ["word", "sense", "share", "example", "name", "size", "score"]


def _scores(summary: Summary) -> np.ndarray:
    """Each sense's cosine distance from the nearest listed one. NaN if the word has none."""
    senses, signatures = summary.senses.to_pylist(), unit(summary.signatures.astype(np.float32))
    owners = np.array([place for place, sense in enumerate(senses) for _ in sense["parts"]])
    is_listed = np.array([bool(sense["key"]) for sense in senses])[owners]
    if not is_listed.any():
        return np.full(len(senses), np.nan)
    distances = 1 - (signatures @ signatures[is_listed].T).max(axis=1)
    sizes = np.array([sense["size"] for sense in senses])
    return np.bincount(owners, distances) / np.bincount(owners) * sizes / (sizes + _FEW)


def unrecorded(lexicon: Lexicon) -> pd.DataFrame:
    """As `SenseModel.unrecorded`."""
    if not (lexicon.table["key"].null_count < len(lexicon.table) or lexicon.method.has_wordnet):
        raise InputError("none of this model's senses is from an inventory; build it with one")
    rows = []
    for summary in map(lexicon.summary, lexicon.words):
        for sense, score in zip(summary.senses.to_pylist(), _scores(summary).tolist(), strict=True):
            if not sense["key"]:
                example = "".join(Occurrence(**each).marked() for each in sense["examples"][:1])
                rows.append(
                    (sense["word"], sense["id"], sense["share"], example, sense["name"], sense["size"], score)
                )
    table = pd.DataFrame(rows, columns=_COLUMNS)
    return table.sort_values("score", ascending=False, kind="stable", ignore_index=True)
