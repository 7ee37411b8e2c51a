"""The vector store: each occurrence is encoded once per encoder, whatever run asks for it.

A vector's key is a hash of its text and span, in a folder named after the encoder's settings, so a
stored vector cannot go stale. Vectors lie in packs: immutable safetensors files with the `keys`, one
float16 matrix per layer, and their checksums. `index` says which pack holds a key.
"""

import hashlib
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from wordregions.encoders import EncoderSettings, Occurrence
from wordregions.encoders.index import SUFFIX, Index, match
from wordregions.errors import InputError
from wordregions.files import StrPath, atomic, hash64

VERSION = 1  # raise it when the same settings come to give other vectors
_RERUN = "run again, in the workflow with --forcerun encode encode_contexts"


def keys_of(occurrences: Iterable[Occurrence]) -> np.ndarray:
    return np.fromiter((hash64(*occurrence) for occurrence in occurrences), dtype=np.uint64)


def _checksum(array: np.ndarray) -> str:
    return str(zlib.crc32(array.data))


@contextmanager
def _open(path: Path) -> Iterator[Any]:
    try:
        with safe_open(path, "numpy") as pack:
            yield pack
    except (SafetensorError, FileNotFoundError) as error:
        raise InputError(f"{path} is damaged or missing ({error}); delete it and {_RERUN}") from error


def _read(pack: Any, name: str) -> np.ndarray:
    array = pack.get_tensor(name)
    if _checksum(array) != pack.metadata()[name]:
        raise SafetensorError(f"wrong checksum for {name}")
    return array


def _bit(name: str) -> int:
    """Layer -1 has the highest. An adapter's lies above those of any model's layers."""
    if name.startswith("adapter"):
        return 128 + hash64(name) % 127
    return int(name.removeprefix("layer")) % 256


def _as_mask(names: Iterable[str]) -> int:
    """A bit for each layer among the names of a pack's arrays."""
    return sum({1 << _bit(name) for name in names if name != "keys"})


def _layers_and_keys(path: Path) -> tuple[int, np.ndarray]:
    with _open(path) as pack:
        return _as_mask(pack.keys()), _read(pack, "keys")


def _halved(vectors: np.ndarray) -> np.ndarray:
    if not np.abs(vectors).max() <= np.finfo(np.float16).max:
        raise InputError("the model's states do not fit float16; choose other encoder.layers")
    return vectors.astype(np.float16)


class MemoryStore:
    """As `VectorStore`, for as long as the program runs."""

    def __init__(self) -> None:
        self.vectors: dict[int, np.ndarray] = {}

    def find(self, keys: np.ndarray) -> tuple[list[str], np.ndarray]:
        return [], np.array([key not in self.vectors for key in keys.tolist()], bool)

    def add(self, keys: np.ndarray, vectors: np.ndarray, arithmetic: str) -> None:
        self.vectors.update(zip(keys.tolist(), _halved(vectors).swapaxes(0, 1), strict=True))

    def read(self, keys: np.ndarray) -> np.ndarray:
        return np.array([self.vectors[key] for key in keys.tolist()])


class VectorStore:
    def __init__(self, root: StrPath, settings: EncoderSettings) -> None:
        identity = hash64(VERSION, settings.kind, settings.revision, settings.max_tokens, settings.precision)
        self.folder = Path(root).expanduser() / f"{Path(settings.model).name}-{identity:016x}"
        adapted = [f"adapter{settings.adapter}"] if settings.adapter else []
        self.names = [*adapted, *(f"layer{layer}" for layer in settings.layers)]

    def find(self, keys: np.ndarray) -> tuple[list[str], np.ndarray]:
        """The packs that hold any of `keys` with all the layers, and a mask of the keys in none."""
        wanted, inverse = np.unique(keys, return_inverse=True)
        holders = Index(self.folder, _layers_and_keys).find(wanted, _as_mask(self.names))
        packs, missing = [], np.ones(len(wanted), bool)
        for name, places in sorted(holders.items()):
            if missing[places].any():
                packs.append(name)
                missing[places] = False
        return packs, missing[inverse]

    def add(self, keys: np.ndarray, vectors: np.ndarray, arithmetic: str) -> None:
        """Store `vectors` (layers, keys, dimensions) as a new pack."""
        arrays = {"keys": keys, **dict(zip(self.names, _halved(vectors), strict=True))}
        name = hashlib.sha256(keys.tobytes() + " ".join(self.names).encode()).hexdigest()[:24] + SUFFIX
        checksums = {key: _checksum(array) for key, array in arrays.items()}
        with atomic(self.folder / name) as draft:
            draft.write_bytes(save(arrays, {"arithmetic": arithmetic, **checksums}))

    def arithmetic(self, packs: Sequence[str]) -> list[str]:
        """The precisions and devices that `packs` record; `precision: auto` leaves them to the machine."""
        found = set()
        for name in packs:
            with _open(self.folder / name) as pack:
                found.add(pack.metadata().get("arithmetic"))
        return sorted(found - {None})

    def read(self, keys: np.ndarray) -> np.ndarray:
        """The float16 vectors (keys, layers, dimensions). One layer of one pack is in memory at a time."""
        wanted, inverse = np.unique(keys, return_inverse=True)
        (packs, missing), vectors = self.find(wanted), np.empty((0, len(self.names), 0), np.float16)
        if missing.any():
            raise InputError(f"{self.folder} lacks {missing.sum()} vectors; {_RERUN}")
        is_read = np.zeros(len(wanted), bool)
        for name in packs:
            with _open(self.folder / name) as pack:
                places, rows = match(wanted, _read(pack, "keys"))
                is_read[places] = True
                for layer, matrix in enumerate(_read(pack, each) for each in self.names):
                    if not vectors.size:
                        vectors = np.empty((len(wanted), len(self.names), matrix.shape[1]), np.float16)
                    vectors[places, layer] = matrix[rows]
        if not is_read.all():
            raise InputError(f"{self.folder} has packs under the names of others; delete it and {_RERUN}")
        return vectors[inverse]
