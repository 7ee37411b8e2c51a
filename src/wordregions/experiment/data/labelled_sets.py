"""Read the sets in which people have given each usage of a word its sense.

A reader gives the columns word, text, start, end and `gold`.
"""

import csv
import io
import re
import tarfile
from collections.abc import Callable, Sequence
from functools import partial
from lzma import LZMAError
from pathlib import Path

import pandas as pd

from wordregions.errors import InputError
from wordregions.experiment.data.sense_sets import COLUMNS, read_key, read_semeval, token_span
from wordregions.experiment.data.sources import archive_files
from wordregions.files import StrPath, hash64
from wordregions.spelling import headword

LABELLED = [*COLUMNS, "gold"]
COARSEWSD_CAP = 200  # usages a word; the commonest has over 6,000


def _read_coarsewsd(path: StrPath, split: str) -> pd.DataFrame:
    """A seeded sample of each word's usages."""
    files, rows = archive_files(path), []
    for word in sorted({name.split("/")[0] for name in files}):
        lines = files[f"{word}/{split}.data.txt"].decode().strip().split("\n")
        pairs = zip(lines, files[f"{word}/{split}.gold.txt"].decode().split(), strict=True)
        for line, label in sorted(pairs, key=lambda pair: hash64(pair[0]))[:COARSEWSD_CAP]:
            place, text = line.split("\t")
            rows.append((word, text, *token_span(text, int(place)), label))
    return pd.DataFrame(rows, columns=LABELLED)


def _read_semcor_wsi(path: StrPath) -> pd.DataFrame:
    """A lemma is one word, whatever its parts of speech."""
    table = pd.read_csv(path, dtype=str, keep_default_na=False)
    spans = table["position"].str.extract(r"(\d+), (\d+)").astype(int)
    words, texts = table["lemma"].map(headword), table["sentence"].str.replace("_", " ")
    columns = words, texts, spans[0], spans[1], table["pos"] + table["wnsn"]
    return pd.DataFrame(dict(zip(LABELLED, columns, strict=True)))


def _read_usage_graphs(path: StrPath) -> pd.DataFrame:
    """DWUG's layout. A usage's text is its own sentence, and those that nobody could judge are left out."""
    files, rows = archive_files(path), []

    def table(name: str) -> pd.DataFrame:
        return pd.read_table(io.BytesIO(files[name]), quoting=csv.QUOTE_NONE, dtype=str)

    for name in sorted(name for name in files if name.startswith("clusters/")):
        item, suffix = Path(name).stem, Path(name).suffix
        uses = table(f"data/{item}/uses{suffix}").merge(table(name), on="identifier")
        for use in uses[uses["cluster"] != "-1"].itertuples():
            start, end = map(int, use.indexes_target_token.split(":"))
            first, last = map(int, use.indexes_target_sentence.split(":"))
            first, last = min(first, start), max(last, end)
            word = headword(re.sub("_(nn|vb)$", "", item))
            rows.append((word, use.context[first:last], start - first, end - first, use.cluster))
    return pd.DataFrame(rows, columns=LABELLED)


def _read_semeval(path: StrPath, key_file: StrPath) -> pd.DataFrame:
    instances, key = read_semeval(path), read_key(key_file)
    if missing := set(instances["instance"]) - set(key.index):
        raise InputError(f"SemEval's key lacks {len(missing)} instances, such as {min(missing)}")
    return instances.assign(gold=instances["instance"].map(key))[LABELLED]


READERS: dict[str, Callable[..., pd.DataFrame]] = {
    "coarsewsd": partial(_read_coarsewsd, split="test"),
    "coarsewsd_dev": partial(_read_coarsewsd, split="train"),
    "semcor_wsi": _read_semcor_wsi,
    "semcor_wsi_dev": _read_semcor_wsi,
    "dwug_en": _read_usage_graphs,
    "nordiachange": _read_usage_graphs,
    "semeval2010": _read_semeval,
}


def read_labelled(name: str, files: Sequence[StrPath]) -> pd.DataFrame:
    try:
        rows = READERS[name](*files)
    except InputError:
        raise
    except (tarfile.TarError, LZMAError, EOFError, LookupError, ValueError, AttributeError) as error:
        raise InputError(f"{files[0]} is not laid out as {name}: {error!r}") from error
    if rows.empty:
        raise InputError(f"{files[0]} is not laid out as {name}: it has no usages")
    return rows
