"""Save senses and their usages in the latest format, which docs/format.md specifies."""

import logging
import os
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from safetensors.numpy import save as as_safetensors

from wordregions.files import StrPath, hash64, write_json
from wordregions.inventory import overrides, word_senses
from wordregions.inventory.correction import as_lines, changed_by_hand
from wordregions.inventory.discretion import needed_census, needed_vocabulary
from wordregions.inventory.folder import CORRECTIONS, HEADER, VERSION, Folder
from wordregions.inventory.labelled import Labelled
from wordregions.inventory.regions import Regions
from wordregions.inventory.sense_regions import SenseRegions
from wordregions.inventory.traces import SUBSTITUTES, Traces

_VOCABULARY = pa.schema({"word": pa.string(), "count": pa.int64()})

log = logging.getLogger(__name__)


def _by_word(values: Mapping[str, Any], schema: pa.Schema) -> pa.Table:
    return pa.Table.from_pylist([{"word": word, **values[word].record()} for word in sorted(values)], schema)


def save(regions: Regions, labelled: Labelled, path: StrPath) -> None:
    folder, model = Folder(path), Path(regions.encoder.model)
    header: dict[str, Any] = {
        "format_version": VERSION,
        "encoder": asdict(regions.encoder),
        "model_nearby": os.path.relpath(model, folder.path.resolve()) if model.is_absolute() else None,
        "language": regions.language,
        "matching": asdict(regions.matching),
        "layer": regions.layer,
        "clustering": regions.clustering.fields(),
        "unused_ids": regions.unused_ids,
        "balance": labelled.usages.origin.balance,
        "sources": list(labelled.usages.origin.sources),
        "corrections": [each.record() for each in labelled.corrections],
    }
    slots, space, lens = np.empty((len(regions), 0, 0), np.float16), {}, as_safetensors({})
    if isinstance(regions, SenseRegions):
        header["recipe"], slots = asdict(regions.measures.recipe), regions.slots
        space = {name: np.ascontiguousarray(array) for name, array in vars(regions.measures.space).items()}
        if regions.signer and regions.signer.lens:
            lens = regions.signer.lens.to_bytes(regions.encoder)
    none = np.empty((len(labelled.usages), 0), np.uint8)
    traces = labelled.traces or Traces(none.astype(np.float16), none, SUBSTITUTES.empty_table())
    substitutes = pc.list_flatten(traces.substitutes["substitutes"]).to_pylist()
    vocabulary = needed_vocabulary(labelled.usages, regions.language, substitutes)
    tables = {
        "usages": labelled.table(),
        "census": needed_census(labelled.usages),
        "vocabulary": pa.table([list(vocabulary), list(vocabulary.values())], schema=_VOCABULARY),
        "substitutes": traces.substitutes,
        "uncorrected": _by_word(labelled.uncorrected, word_senses.SCHEMA),
        "overrides": _by_word(regions.overrides, overrides.SCHEMA),
    }
    arrays = {
        "vectors": regions.vectors,
        "slots": slots,
        "signatures": regions.signatures,
        "coordinates": labelled.coordinates,
        "bases": labelled.bases,
        "codes": traces.codes,
        "residuals": traces.residuals,
    }
    with folder.replacing() as draft:
        if content := changed_by_hand(folder):
            (copy := draft / f"corrections_{hash64(content):016x}.jsonl").write_bytes(content)
            log.warning("The file that was changed by hand is kept as %s.", folder.path / copy.name)
        pq.write_table(regions.table, draft / "regions.parquet")
        for name, table in tables.items():
            pq.write_table(table, draft / f"{name}.parquet", compression="zstd")
        for name, array in arrays.items():
            np.save(draft / f"{name}.npy", array)
        (draft / "space.safetensors").write_bytes(as_safetensors(space))
        (draft / "lens.safetensors").write_bytes(lens)
        (draft / CORRECTIONS).write_text(as_lines(header["corrections"]), encoding="utf-8")
        write_json(draft / HEADER, header)
