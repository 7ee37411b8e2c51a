"""Encode one shard of occurrences into the vector store."""

import logging
from collections.abc import Iterator, Sequence

import pyarrow.compute as pc
import pyarrow.parquet as pq

from wordregions.encoders import Occurrence
from wordregions.encoders.models import read_settings
from wordregions.encoders.source import VectorSource
from wordregions.encoders.store import VectorStore
from wordregions.files import StrPath, write_json
from wordregions.induction.cue import forms_for
from wordregions.induction.forms import PlainForms, for_encoder

log = logging.getLogger(__name__)


def read_occurrences(
    path: StrPath, forms: PlainForms | None = None, left_out: Sequence[str] = ()
) -> Iterator[Occurrence]:
    with pq.ParquetFile(path) as table:
        for batch in table.iter_batches(
            batch_size=4096, columns=[*Occurrence._fields, *["word"] * bool(forms)]
        ):
            if left_out:
                batch = batch.filter(~pc.field("word").isin(left_out))
            written = map(Occurrence, *(batch[name].to_pylist() for name in Occurrence._fields))
            yield from for_encoder(batch["word"].to_pylist(), written, forms) if forms else written


def encode_shard(
    shard: StrPath,
    encoder: StrPath,
    store: StrPath,
    out: StrPath,
    device: str = "auto",
    threads: int | None = None,
    plain_forms_in: str | None = None,
    left_out: Sequence[str] = (),
) -> None:
    """Encode the occurrences that the store lacks, and list in `out` the packs that hold the shard.

    With a language for `plain_forms_in`, they are rewritten as `SenseModel` rewrites them, and those
    of the words that are `left_out` are passed over.
    """
    settings = read_settings(encoder)
    forms = forms_for(settings, plain_forms_in) if plain_forms_in else None
    source = VectorSource(settings, store, device, threads)
    keys = source.keys(read_occurrences(shard, forms, left_out))
    encoded = source.fill(read_occurrences(shard, forms, left_out), keys)
    log.info("%d occurrences, of which %d were encoded", len(keys), encoded)
    stored = VectorStore(store, settings)
    packs = stored.find(keys)[0]
    counts = {"occurrences": len(keys), "encoded": encoded}
    write_json(out, {"packs": packs, **counts, "arithmetic": stored.arithmetic(packs)})
