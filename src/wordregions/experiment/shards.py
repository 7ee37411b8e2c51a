"""Encode one shard of occurrences into the vector store."""

import logging
from collections.abc import Iterator

import pyarrow.parquet as pq

from wordregions.encoders import Occurrence
from wordregions.encoders.models import read_settings
from wordregions.encoders.source import VectorSource
from wordregions.encoders.store import VectorStore, keys_of
from wordregions.files import StrPath, write_json

log = logging.getLogger(__name__)


def read_occurrences(path: StrPath) -> Iterator[Occurrence]:
    with pq.ParquetFile(path) as table:
        for batch in table.iter_batches(batch_size=4096, columns=list(Occurrence._fields)):
            yield from map(Occurrence, *(batch[name].to_pylist() for name in Occurrence._fields))


def encode_shard(
    shard: StrPath,
    encoder: StrPath,
    store: StrPath,
    out: StrPath,
    device: str = "auto",
    threads: int | None = None,
) -> None:
    """Encode the occurrences that the store lacks, and list in `out` the packs that hold the shard."""
    settings, keys = read_settings(encoder), keys_of(read_occurrences(shard))
    encoded = VectorSource(settings, store, device, threads).fill(read_occurrences(shard), keys)
    log.info("%d occurrences, of which %d were encoded", len(keys), encoded)
    stored = VectorStore(store, settings)
    packs = stored.find(keys)[0]
    counts = {"occurrences": len(keys), "encoded": encoded}
    write_json(out, {"packs": packs, **counts, "arithmetic": stored.arithmetic(packs)})
