"""The files of today's format, and the keys of its header."""

import re
from collections.abc import Callable
from dataclasses import MISSING, dataclass, fields, is_dataclass
from operator import attrgetter
from pathlib import Path
from types import UnionType
from typing import Any, cast, get_args, get_origin

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from wordregions.encoders import EncoderSettings
from wordregions.induction.clusterers import Setting
from wordregions.induction.recipe import Recipe
from wordregions.model.method import Arguments
from wordregions.model.word_senses import SENSES, WordSenses
from wordregions.queries import Matching

VERSION = 5
HEADER, CORRECTIONS, USAGES, WORDS = "regions.json", "corrections.jsonl", "usages.parquet", "words.parquet"
PART_USAGES = 20_000  # a model with more has its usages in several files, so that a correction writes one
GROUP_WORDS = 128  # in a row group of WORDS

# Each file holds an array of each word, end to end. No correction changes them.
ARRAYS: dict[str, Callable[[WordSenses], np.ndarray]] = {
    "usage_rows.npy": attrgetter("rows"),
    "usage_vectors.npy": attrgetter("encoded.vectors"),
    "usage_substitutes.npy": attrgetter("encoded.substitutes"),
    "small_vectors.npy": attrgetter("encoded.small"),
    "encoded_rows.npy": attrgetter("encoded.rows"),
    "usage_groups.npy": attrgetter("encoded.groups"),
    "found_labels.npy": attrgetter("found.labels"),
    "usage_weights.npy": attrgetter("found.weights"),
    "usage_clarity.npy": attrgetter("found.clarity"),
    "listed_points.npy": attrgetter("encoded.listed_points"),
    "listed_signatures.npy": attrgetter("encoded.listed_signatures"),
    "priors.npy": attrgetter("encoded.prior"),
    "slots.npy": attrgetter("summary.slots"),
    "bases.npy": attrgetter("sketch.basis"),
    "coordinates.npy": attrgetter("sketch.coordinates"),
    "codes.npy": attrgetter("sketch.codes"),
}
FILES = {
    *(HEADER, CORRECTIONS, USAGES, WORDS, *ARRAYS, "regions.parquet", "vectors.npy", "signatures.npy"),
    *("space.safetensors", "lens.safetensors", "census.parquet", "vocabulary.parquet", "lemmas.parquet"),
}
_GIVEN = {"labels": pa.list_(pa.int32()), "confidence": pa.list_(pa.float32())}
_GIVEN |= {"senses": pa.list_(pa.struct(list(SENSES))), "vectors": pa.binary(), "signatures": pa.binary()}
_LISTED = {
    "id": pa.int32(),
    **dict.fromkeys(["word", "key", "definition", "pos", "label", "parent"], pa.string()),
}
_LISTED |= {"examples": SENSES.field("examples").type, "synonyms": pa.list_(pa.string())}
WORD_COLUMNS = pa.schema(
    {
        "word": pa.string(),
        "part": pa.int32(),
        "lengths": pa.list_(pa.int64()),  # in each of ARRAYS
        "names": pa.list_(pa.struct({"id": pa.int32(), "name": pa.string(), "proper": pa.bool_()})),
        "unused_id": pa.int32(),
        "listed": pa.list_(pa.struct(_LISTED)),
        "guesses": pa.list_(pa.string()),
        "given": pa.list_(pa.struct(_GIVEN)),
    }
)


def part_name(part: int, parts: int) -> str:
    return USAGES if parts == 1 else f"{USAGES}/{part:05d}.parquet"


def is_ours(name: str) -> bool:
    """A header's list of files may name no other."""
    return name in FILES or bool(re.fullmatch(rf"{USAGES}/[0-9]{{5}}\.parquet", name))


@dataclass
class Header:
    format_version: int
    encoder: EncoderSettings
    model_nearby: str | None  # the path from the folder to a local model
    language: str
    matching: Matching
    clustering: Setting
    recipe: Recipe | None
    arguments: Arguments
    balance: str | None
    sources: list[str]
    unused_ids: dict[str, int]  # of the words whose highest id was given up
    moved: dict[str, dict[str, int]]
    corrections: list[dict[str, Any]]
    files: dict[str, list[int]]  # an array's shape or a table's rows, by which another model's file is told
    own_forms: dict[str, list[str]] | None = None
    has_wordnet: bool = False


def shape_of(path: Path) -> list[int]:
    if path.suffix == ".parquet":
        return [pq.read_metadata(path).num_rows]
    return list(np.load(path, mmap_mode="r").shape) if path.suffix == ".npy" else []


def checked(kind: Any, value: Any, key: str = "") -> Any:
    """A value from JSON as the annotation `kind`. A fault is a ValueError, and `Folder` names the file."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is UnionType:  # with None
        return None if value is None else checked(parts[0], value, key)
    if is_dataclass(kind) and isinstance(value, dict):
        values, prefix = {}, f"{key}." * bool(key)
        for each in fields(kind):
            if each.name in value:
                values[each.name] = checked(each.type, value[each.name], prefix + each.name)
            elif each.default is MISSING:
                raise ValueError(f"it has no key `{prefix}{each.name}`")
        return cast(Callable, kind)(**values)
    if origin in (list, tuple) and isinstance(value, list):
        return origin(checked(parts[0], each, key) for each in value)
    if origin is dict and isinstance(value, dict):
        return {name: checked(parts[1], each, key) for name, each in value.items()}
    if kind is Any or (not origin and isinstance(value, int | float if kind is float else kind)):
        return value
    raise ValueError(f"`{key}` cannot be {value!r:.80}")
