"""Write and open a regions folder. docs/regions.md specifies the format."""

from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from wordregions.clustering import Setting
from wordregions.clustering.vectors import unit_vectors
from wordregions.encoders import EncoderSettings
from wordregions.encoders.models import settings_from
from wordregions.errors import InputError
from wordregions.files import StrPath, atomic, read_json, write_json
from wordregions.regions.query import Regions
from wordregions.regions.senses import region_members
from wordregions.regions.vector_sets import VectorSet

FORMAT_VERSION = 1
EXAMPLES = 3
SCHEMA = pa.schema(
    [
        ("word", pa.string()),
        ("frequency", pa.int64()),
        ("id", pa.int32()),
        ("size", pa.int64()),
        ("share", pa.float64()),
        (
            "examples",
            pa.list_(pa.struct([("text", pa.string()), ("start", pa.int32()), ("end", pa.int32())])),
        ),
    ]
)


def write_regions(
    vector_sets: Iterable[VectorSet], setting: Setting, encoder: EncoderSettings, layer: int, out: StrPath
) -> None:
    """Write the regions that `setting` gives. The vector sets need their labels and text."""
    records: list[dict] = []
    senses = []
    for word, frequency, vectors, labels, occurrences in vector_sets:
        for number, rows in enumerate(region_members(labels[setting])):
            members = vectors[rows].astype(np.float32)
            senses.append(members.mean(axis=0))
            typical = rows[np.argsort(-unit_vectors(members) @ senses[-1], kind="stable")]
            examples = list(dict.fromkeys(occurrences[row] for row in typical))[
                : EXAMPLES if frequency else 0
            ]
            records.append(
                {
                    "word": word,
                    "frequency": frequency,
                    "id": number,
                    "size": len(rows),
                    "share": len(rows) / len(vectors),
                    "examples": [example._asdict() for example in examples],
                }
            )
    order = sorted(range(len(records)), key=lambda row: records[row]["word"])
    with atomic(out) as draft:
        draft.mkdir()
        pq.write_table(pa.Table.from_pylist(records, SCHEMA).take(order), draft / "regions.parquet")
        np.save(draft / "vectors.npy", np.stack(senses)[order])
        write_json(
            draft / "regions.json",
            {
                "format_version": FORMAT_VERSION,
                "encoder": asdict(encoder),
                "layer": layer,
                "clustering": setting.fields(),
            },
        )


def load(folder: StrPath) -> Regions:
    """Open a regions folder, or the results folder of a run that holds one. Needs no corpus and no model."""
    folder = Path(folder)
    if (folder / "regions" / "regions.json").is_file():
        folder /= "regions"
    if not (folder / "regions.json").is_file():
        raise InputError(f"{folder} is not a regions folder: it has no regions.json")
    try:
        header = read_json(folder / "regions.json")
        if header["format_version"] != FORMAT_VERSION:
            raise InputError(
                f"{folder} has format version {header['format_version']}; this release reads {FORMAT_VERSION}"
            )
        table = pq.ParquetFile(folder / "regions.parquet").read()
        vectors = np.load(folder / "vectors.npy", mmap_mode="r")
        if len(vectors) != len(table):
            raise InputError(f"{folder} is damaged: {len(table)} regions but {len(vectors)} vectors")
        return Regions(
            table, vectors, settings_from(header["encoder"]), header["layer"], Setting(**header["clustering"])
        )
    except InputError:
        raise
    except (OSError, EOFError, ValueError, KeyError, TypeError) as error:
        raise InputError(f"{folder} is damaged: {error!r}") from error
