"""What the jobs of an annotation on a cluster do.

They cut the sentences and the usages into the batches of a run in one process, wherever a part or a shard
ends. So the ids, the types of the metadata and the rounding are those of that run.
"""

import json
import tempfile
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from wordregions.building.annotating import BATCH, label_all, write_output
from wordregions.building.annotating.journal import Journal
from wordregions.building.annotating.task import Task
from wordregions.corpus import sentences
from wordregions.corpus.search.corpus import Corpus
from wordregions.errors import InputError
from wordregions.files import StrPath, atomic, write_parquet
from wordregions.model.labeller import Labeller
from wordregions.model.regions import Regions
from wordregions.model.storage.reading import read
from wordregions.usages import Usages

Shard = list[tuple[int, int]]  # the table and the first row of each of its batches


def join_parts(parts: Sequence[StrPath], out: StrPath) -> None:
    """One file of sentences, as if all the parts had been read in turn."""
    batches = (batch for part in parts for batch in sentences.read_sentences(part))
    with atomic(out) as draft, pq.ParquetWriter(draft, sentences.SCHEMA) as writer:
        for batch in sentences.in_batches(batches):
            writer.write_table(batch)
        writer.add_key_value_metadata({"tally": json.dumps(vars(sentences.read_tally(parts)))})


def find_usages(regions: Regions, task: Task, corpus: StrPath, folder: StrPath) -> list[int]:
    """Write the usages as numbered tables, and give their sizes."""
    batches, sizes = Corpus(corpus, task.language).batches(task.options.words, regions.matching), []
    with atomic(folder) as draft:
        draft.mkdir()
        for number, usages in enumerate(batches):
            pq.write_table(usages.table, draft / f"{number}.parquet", compression="zstd")
            sizes.append(len(usages))
    return sizes


def plan_shards(sizes: Sequence[int], usages: int) -> list[Shard]:
    """Each shard takes whole batches until it has that many `usages`."""
    shards: list[Shard] = []
    room = 0
    for number, size in enumerate(sizes):
        for first in range(0, size, BATCH):
            if room <= 0:
                shards.append([])
                room = usages
            shards[-1].append((number, first))
            room -= min(BATCH, size - first)
    return shards


def _table(folder: StrPath, number: int) -> pa.Table:
    path = Path(folder, f"{number}.parquet")
    try:
        return pq.ParquetFile(path).read()
    except (OSError, pa.ArrowInvalid) as error:
        raise InputError(f"{path} is damaged or missing; delete {path.parent} and run again") from error


def labeller(model: StrPath, task: Task) -> Labeller:
    return Labeller(read(model, device=task.device), task.options.preset)


def label_shard(label: Labeller, usages: StrPath, shard: Shard, out: StrPath) -> None:
    with atomic(out) as draft, draft.open("wb") as stream:
        for number, batches in groupby(shard, lambda batch: batch[0]):
            table = _table(usages, number)
            stream.writelines(label(Usages(table.slice(first, BATCH))).tobytes() for _, first in batches)


def gather(
    regions: Regions,
    task: Task,
    corpus: StrPath,
    usages: StrPath,
    shards: Sequence[StrPath],
    out: StrPath,
    counts: StrPath,
) -> None:
    """End as a run in one process does whose journal has every label."""
    tables = len(list(Path(usages).glob("*.parquet")))
    batches = (Usages(_table(usages, number)) for number in range(tables))
    with atomic(out) as draft, tempfile.TemporaryFile(dir=draft.parent) as labels:
        labels.writelines(Path(shard).read_bytes() for shard in shards)
        labels.seek(0)
        journal = Journal(draft.parent, labels)
        write_parquet(counts, label_all(Labeller(regions.lexicon), batches, journal))
        write_output(regions.lexicon, task, Corpus(corpus, task.language), journal, draft)
