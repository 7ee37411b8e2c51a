"""Check a user's own benchmarks, and copy them into the layouts of the known ones."""

import pandas as pd

from wordregions.config.catalog import SPLITS
from wordregions.errors import InputError
from wordregions.experiment.data.benchmarks import read_contexts, read_relations, read_similarity
from wordregions.files import StrPath, hash64, write_text

_SHARES = {"train": (0, 0.7), "val": (0.7, 0.8), "test": (0.8, 1)}
FEWEST_RELATIONS = 20


def _split(pairs: pd.DataFrame, path: StrPath, split: str, seed: int) -> pd.DataFrame:
    """A seeded share of the rows. A pair's repeats, in either order, stay in its split."""
    keys = [hash64(seed, *sorted(pair)) for pair in zip(pairs["word1"], pairs["word2"], strict=True)]
    distinct = sorted(set(keys))
    if len(distinct) < FEWEST_RELATIONS:
        raise InputError(f"{path} has {len(distinct)} different pairs; to split it takes {FEWEST_RELATIONS}")
    start, stop = (round(share * len(distinct)) for share in _SHARES[split])
    chosen = set(distinct[start:stop])
    return pairs[[key in chosen for key in keys]]


def _in_scws_layout(pairs: pd.DataFrame) -> pd.DataFrame:
    def marked(side: str) -> list[str]:
        spans = pairs[[f"text{side}", f"start{side}", f"end{side}"]].itertuples(index=False)
        return [f"{text[:start]}<b>{text[start:end]}</b>{text[end:]}" for text, start, end in spans]

    filled = pairs.assign(id=range(len(pairs)), pos1="-", pos2="-", text1=marked("1"), text2=marked("2"))
    return filled[["id", "word1", "pos1", "word2", "pos2", "text1", "text2", "score"]]


def import_benchmark(
    layout: str, files: list[str], split: str, encoding: str, seed: int, out: StrPath
) -> None:
    """Write the pairs, or one `split` of a relation set, as a clean file. Errors name the user's file."""
    if layout == "similarity":
        pairs = read_similarity(files[0], encoding=encoding)
    elif layout == "context":
        pairs = _in_scws_layout(read_contexts(files[0], encoding))
    else:
        path = files[list(SPLITS).index(split) % len(files)]
        pairs = read_relations(path, encoding)
        pairs = pairs if len(files) > 1 else _split(pairs, path, split, seed)
        if split == "train" and pairs["label"].nunique() < 2:
            raise InputError(f"{path}: the training pairs need two or more different labels")
    write_text(out, pairs.to_csv(sep="\t", index=False, lineterminator="\n"))
