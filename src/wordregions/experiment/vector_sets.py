"""The paper's vector sets: one layer of each word's vectors, with their labels at every setting."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from wordregions.experiment.encoded import SAMPLE_ORDER, Encoded, read_rows
from wordregions.files import StrPath, atomic, hash64
from wordregions.induction.clusterers import Setting, cluster
from wordregions.induction.vectors import largest_first
from wordregions.progress import progress

Senses = dict[str, np.ndarray]  # word → its sense vectors (regions, dimensions), largest region first


class VectorSet(NamedTuple):
    word: str
    frequency: int  # in the sampled articles; at 0, the one vector is the word encoded alone
    vectors: np.ndarray  # (occurrences, dimensions), float16, in the sample's order
    labels: dict[Setting, np.ndarray]


def gather_vectors(encoded: Encoded, group: int, groups: int, out: StrPath) -> None:
    """Write one group's words and their vectors to the folder `out`."""
    words = pd.read_parquet(encoded.inputs.counts)
    words = words[[hash64(word) % groups == group for word in words["word"]]].sort_values("word")
    rows = read_rows(encoded.inputs.shards, words["word"]).sort_by(SAMPLE_ORDER)
    frame = rows.select(["word", "text", "start", "end"]).to_pandas()
    words["size"] = frame.groupby("word").size().loc[words["word"]].to_numpy()
    with atomic(out) as draft:
        draft.mkdir()
        words.to_parquet(draft / "words.parquet", index=False)
        np.save(draft / "vectors.npy", encoded.vectors(frame)[:, 0])


def read_vector_sets(
    folders: Sequence[StrPath],
    words: Collection[str] | None = None,
    labels: Sequence[StrPath] = (),
    settings: Sequence[Setting] = (),
) -> Iterator[VectorSet]:
    """Stream the vector sets of `words`, or of all, with their `labels` at `settings`."""
    wanted = None if words is None else set(words)
    for index, folder in enumerate(map(Path, folders)):
        vectors, stop = np.asarray(np.load(folder / "vectors.npy", mmap_mode="r")), 0
        stored = {setting: np.load(labels[index])[setting.name] for setting in settings}
        for word, frequency, size in pd.read_parquet(folder / "words.parquet").itertuples(index=False):
            rows, stop = slice(stop, stop + size), stop + size
            if wanted is None or word in wanted:
                own = {setting: each[rows] for setting, each in stored.items()}
                yield VectorSet(word, frequency, vectors[rows], own)


def cluster_group(
    folder: StrPath, settings: Sequence[Setting], seed: int, out: StrPath, device: str = "cpu"
) -> None:
    """Write the labels of one group's occurrences at every setting."""
    sizes = pd.read_parquet(Path(folder) / "words.parquet")["size"]
    labels, start = {setting.name: np.empty(sizes.sum(), dtype=np.int32) for setting in settings}, 0
    for vector_set in progress(read_vector_sets([folder]), "Clustering", len(sizes)):
        for setting, values in cluster(vector_set.vectors, settings, seed, device).items():
            labels[setting.name][start : start + len(values)] = values
        start += len(vector_set.vectors)
    with atomic(out) as draft:
        np.savez_compressed(draft, allow_pickle=False, **labels)


def region_members(labels: np.ndarray) -> list[np.ndarray]:
    """Each region's rows, largest region first. If all is noise, the one region holds every row."""
    numbered = largest_first(labels)
    return [np.flatnonzero(numbered == number) for number in range(numbered.max() + 1)]


def sense_vectors(vectors: np.ndarray, labels: np.ndarray) -> np.ndarray:
    return np.stack([vectors[rows].mean(axis=0, dtype=np.float32) for rows in region_members(labels)])


def senses_at(vector_sets: Iterable[VectorSet], setting: Setting) -> Senses:
    return {
        each.word: sense_vectors(each.vectors.astype(np.float32), each.labels[setting])
        for each in vector_sets
    }
