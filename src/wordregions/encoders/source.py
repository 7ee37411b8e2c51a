"""The vectors of occurrences: from the store where it has them, and otherwise from the model."""

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import compress

import numpy as np

from wordregions.encoders import Encoder, EncoderSettings, Occurrence, load_encoder
from wordregions.encoders.models import check_unchanged, has_byte_level_bpe
from wordregions.encoders.store import MemoryStore, VectorStore, keys_of
from wordregions.files import StrPath
from wordregions.progress import progress

# A pack ends at either limit. It is the most work that an interruption loses.
PACK_ROWS = 4096
PACK_CHARACTERS = 600_000
FEWEST_PACKS = 16  # so that a small job also shows progress, and resumes
# oneDNN and torch's wrapper of it each keep 1,024 compiled kernels, one a shape: 2 GB over a long shard.
_KERNEL_CACHES = ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY")


def _packs(occurrences: Iterable[Occurrence], total: int) -> Iterator[list[Occurrence]]:
    """`total` counts the stored occurrences too, so a resumed job cuts the same packs, and rounds alike."""
    rows = min(PACK_ROWS, max(total // FEWEST_PACKS, PACK_ROWS // 32))
    pack: list[Occurrence] = []
    characters = 0
    for occurrence in occurrences:
        pack.append(occurrence)
        characters += len(occurrence.text)
        if len(pack) >= rows or characters >= PACK_CHARACTERS:
            yield pack
            pack, characters = [], 0
    if pack:
        yield pack


class VectorSource:
    """Vectors have the shape (occurrences, layers, dimensions), with the layers ascending.

    `store` is a folder; without one, they are kept in memory. The model is loaded only if one is missing.
    """

    def __init__(
        self,
        settings: EncoderSettings,
        store: StrPath | None = None,
        device: str = "auto",
        threads: int | None = None,
    ) -> None:
        self.settings, self.folder, self.device, self.threads = settings, store, device, threads
        self.store = MemoryStore() if store is None else VectorStore(store, settings)

    @cached_property
    def encoder(self) -> Encoder:
        check_unchanged(self.settings)
        for variable in _KERNEL_CACHES:
            os.environ.setdefault(variable, "128")
        return load_encoder(self.settings, self.device, self.threads)

    def __getstate__(self) -> dict:
        """A copy loads the encoder again, as its packed weights cannot be copied."""
        return {name: value for name, value in vars(self).items() if name != "encoder"}

    @cached_property
    def _needs_space(self) -> bool:
        check_unchanged(self.settings)
        return has_byte_level_bpe(self.settings)

    def _as_encoded(self, occurrence: Occurrence) -> Occurrence:
        """Without a space before it, byte-level BPE would cut a lone word as it cuts the end of another."""
        text, start, end = occurrence
        is_alone = (start, end) == (0, len(text))
        return Occurrence(f" {text}", 1, end + 1) if is_alone and self._needs_space else occurrence

    def keys(self, occurrences: Iterable[Occurrence]) -> np.ndarray:
        """Those under which the store holds `occurrences`."""
        return keys_of(map(self._as_encoded, occurrences))

    def lacking(self, keys: np.ndarray) -> np.ndarray:
        """A mask of the `keys` to encode: those that the store lacks, each once."""
        is_first = np.zeros(len(keys), dtype=bool)
        is_first[np.unique(keys, return_index=True)[1]] = True
        return is_first & self.store.find(keys)[1]

    def fill(self, occurrences: Iterable[Occurrence], keys: np.ndarray | None = None) -> int:
        """Encode and store what is lacking, and say how many. With their `keys`, `occurrences` can stream."""
        keys = self.keys(occurrences) if keys is None else keys
        new = self.lacking(keys)
        if total := int(new.sum()):
            encoder, wanted = self.encoder, map(self._as_encoded, compress(occurrences, new))
            for pack in progress(_packs(wanted, len(keys)), "Encoding", total, len):
                self.store.add(keys_of(pack), encoder.encode(pack), encoder.arithmetic)
        return total

    def read(self, occurrences: Iterable[Occurrence]) -> np.ndarray:
        """Stored vectors, in float16."""
        return self.store.read(self.keys(occurrences))

    def stored(self, occurrences: Sequence[Occurrence]) -> np.ndarray:
        """The same, after encoding and storing those that are lacking."""
        self.fill(occurrences)
        return self.read(occurrences)

    def vectors(self, occurrences: Sequence[Occurrence]) -> np.ndarray:
        """The vectors of passing occurrences, in float32. Those that have to be encoded are not stored."""
        occurrences = list(map(self._as_encoded, occurrences))
        missing = self.store.find(keys_of(occurrences))[1]
        if not missing.any():
            return self.read(occurrences).astype(np.float32)
        encoded = self.encoder.encode(list(compress(occurrences, missing))).swapaxes(0, 1)
        vectors = np.empty((len(occurrences), *encoded.shape[1:]), np.float32)
        vectors[missing] = encoded
        if not missing.all():
            vectors[~missing] = self.read(compress(occurrences, ~missing))
        return vectors
