"""Read the sets in which people have judged how far words changed between two periods."""

import tarfile
from lzma import LZMAError

import pandas as pd
from scipy.spatial.distance import jensenshannon

from wordregions.errors import InputError
from wordregions.experiment.data.sources import archive_files
from wordregions.experiment.data.usage_graphs import UNJUDGED, read_graphs
from wordregions.files import StrPath


def read_change_set(path: StrPath) -> pd.DataFrame:
    """Every usage, judged or not, in its own sentence: word, text, start, end, `period` and `gold`."""
    try:
        rows = read_graphs(archive_files(path))
    except (tarfile.TarError, LZMAError, EOFError, LookupError, ValueError, AttributeError) as error:
        raise InputError(f"{path} is not laid out as DWUG: {error!r}") from error
    if (count := rows["period"].nunique()) != 2:
        raise InputError(f"{path} is not laid out as DWUG: it has usages from {count} periods, not two")
    return rows


def distances(rows: pd.DataFrame, labels: str) -> pd.Series:
    """For each word that is in both periods, the Jensen–Shannon distance between their `labels`."""
    counts = {word: pd.crosstab(own["period"], own[labels]) for word, own in rows.groupby("word")}
    return pd.Series(
        {word: jensenshannon(*table.to_numpy(), base=2) for word, table in counts.items() if len(table) == 2}
    )


def graded_change(rows: pd.DataFrame) -> pd.Series:
    """As the sets' authors define it."""
    return distances(rows[rows["gold"] != UNJUDGED], "gold")
