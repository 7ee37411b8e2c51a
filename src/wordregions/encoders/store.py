"""The vector store: each occurrence is encoded once per encoder, whatever run asks for it.

A vector's key is a hash of its text and span, in a folder named after the encoder's settings, so a
stored vector cannot go stale. Vectors lie in packs: immutable safetensors files with the `keys`, one
float16 matrix per layer, and their checksums.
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
from wordregions.errors import InputError
from wordregions.files import StrPath, atomic, hash64

VERSION = 1  # raise it when the same settings come to give other vectors
_RERUN = "--forcerun encode encode_contexts"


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
        raise InputError(
            f"{path} is damaged or missing ({error}); delete it and run again with {_RERUN}"
        ) from error


def _read(pack: Any, name: str) -> np.ndarray:
    array = pack.get_tensor(name)
    if _checksum(array) != pack.metadata()[name]:
        raise SafetensorError(f"wrong checksum for {name}")
    return array


class VectorStore:
    def __init__(self, root: StrPath, settings: EncoderSettings) -> None:
        identity = hash64(VERSION, settings.kind, settings.revision, settings.max_tokens, settings.precision)
        self.folder = Path(root) / f"{Path(settings.model).name}-{identity:016x}"
        self.names = [f"layer{layer}" for layer in settings.layers]

    def find(self, keys: np.ndarray) -> tuple[list[str], np.ndarray]:
        """The packs that hold any of `keys` with all the layers, and a mask of the keys in none."""
        wanted, inverse = np.unique(keys, return_inverse=True)
        packs, missing = [], np.ones(len(wanted), dtype=bool)
        for path in sorted(self.folder.glob("*.safetensors")):
            with _open(path) as pack:
                if set(self.names) <= set(pack.keys()):
                    places = _match(wanted, _read(pack, "keys"))[0]
                    if missing[places].any():
                        missing[places] = False
                        packs.append(path.name)
        return packs, missing[inverse]

    def add(self, keys: np.ndarray, vectors: np.ndarray, arithmetic: str) -> str:
        """Store `vectors` (layers, keys, dimensions) as a new pack, and return its name."""
        if not np.abs(vectors).max() <= np.finfo(np.float16).max:
            raise InputError("the model's states do not fit float16; choose other encoder.layers")
        arrays = {"keys": keys, **dict(zip(self.names, vectors.astype(np.float16), strict=True))}
        name = (
            hashlib.sha256(keys.tobytes() + " ".join(self.names).encode()).hexdigest()[:24] + ".safetensors"
        )
        checksums = {key: _checksum(array) for key, array in arrays.items()}
        with atomic(self.folder / name) as draft:
            draft.write_bytes(save(arrays, {"arithmetic": arithmetic, **checksums}))
        return name

    def arithmetic(self, packs: Sequence[str]) -> list[str]:
        """The precisions and devices that `packs` record; `precision: auto` leaves them to the machine."""
        found = set()
        for name in packs:
            with _open(self.folder / name) as pack:
                found.add(pack.metadata().get("arithmetic"))
        return sorted(found - {None})

    def read(self, packs: Sequence[str], keys: np.ndarray, layer: int) -> np.ndarray:
        """One layer's float16 vectors for `keys`, in their order. One pack is in memory at a time."""
        wanted, inverse = np.unique(keys, return_inverse=True)
        vectors, missing = np.empty((0, 0), np.float16), np.ones(len(wanted), dtype=bool)
        for name in packs:
            with _open(self.folder / name) as pack:
                places, rows = _match(wanted, _read(pack, "keys"))
                if missing[places].any():
                    matrix = _read(pack, f"layer{layer}")
                    if not vectors.size:
                        vectors = np.empty((len(wanted), matrix.shape[1]), np.float16)
                    vectors[places], missing[places] = matrix[rows], False
        if missing.any():
            raise InputError(f"{self.folder} lacks {missing.sum()} vectors; run again with {_RERUN}")
        return vectors[inverse]


def _match(wanted: np.ndarray, keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Where the keys that both hold stand in the sorted `wanted` and in `keys`."""
    places = wanted.searchsorted(keys)
    rows = np.flatnonzero(places < len(wanted))
    rows = rows[wanted[places[rows]] == keys[rows]]
    return places[rows], rows
