"""Read HyperLex, WBLESS and BIBLESS as columns word1, word2, gold, and `is_validation`."""

from collections.abc import Mapping, Sequence

import pandas as pd

from wordregions.errors import InputError
from wordregions.experiment.data.rows import read_rows
from wordregions.files import StrPath
from wordregions.spelling import headword

HYPERNYMY_SETS = ("hyperlex", "wbless", "bibless")


def _read(path: StrPath, *columns: str) -> pd.DataFrame:
    header, *rows = (row.cells for row in read_rows(path, 2 + len(columns), lambda cells: False))
    table = pd.DataFrame(rows).rename(columns=dict(enumerate(map(str.lower, header))))
    if missing := [name for name in ("word1", "word2", *columns) if name not in table]:
        raise InputError(f"{path}: the header lacks the column {missing[0]}")
    table = table.map(headword, na_action="ignore")
    return table.assign(is_validation=table["fold"] == "val") if "fold" in columns else table


def _gold(path: StrPath, values: pd.Series) -> pd.Series:
    try:
        return values.replace({"true": "1", "false": "0"}).str.replace(",", ".").astype(float)
    except ValueError as error:
        raise InputError(f"{path}, column {values.name}: {error}") from error


def read_hypernymy(name: str, files: Mapping[str, Sequence[StrPath]]) -> pd.DataFrame:
    """Gold is HyperLex's rating of its nouns; else 1 if word2 is the hypernym, -1 if word1 is, or 0.

    BIBLESS has WBLESS's pairs, and takes its validation split.
    """
    [path] = files[name]
    if name == "hyperlex":
        table = _read(path, "pos", "score", "fold").query("pos == 'n'").rename(columns={"score": "gold"})
    elif name == "wbless":
        table = _read(path, "label", "fold").rename(columns={"label": "gold"})
    else:
        folds = read_hypernymy("wbless", files).groupby(["word1", "word2"])["is_validation"].any()
        table = _read(path, "label").rename(columns={"label": "gold"})
        table["is_validation"] = [
            folds.get(pair, False) for pair in zip(table["word1"], table["word2"], strict=True)
        ]
    table["gold"] = _gold(path, table["gold"])
    return table[["word1", "word2", "gold", "is_validation"]].reset_index(drop=True)
