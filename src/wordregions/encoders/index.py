"""Which packs of the vector store hold a key.

The index is a cache of the packs' keys in SQLite. Writers of packs do not touch it: a look-up that misses
reads the packs that it lacks, and adds them if it can. A pack's name is a hash of its keys and layers, so an
entry is true whenever its pack exists.

SQLite does not notice a lost row, as after two writers on a file system without locks. So the keys lie in
buckets, and one summary lists the indexed packs with the checksum of every bucket.
"""

import json
import logging
import os
import re
import sqlite3
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import numpy as np

SUFFIX = ".safetensors"
BUCKETS = 2**16
ENTRY = np.dtype([("key", "<u8"), ("pack", "<u4")])  # a pack's number is its place in the summary
NEW_ENTRIES = 2**20  # that are indexed at once
STEP_BUCKETS = 512  # that are read at once
WAIT_SECONDS = 1.0  # for another job's lock
_PACK = re.compile(r"[0-9a-f]{24}\.safetensors")
# A journal on disk would guard only against damage, which the checksums find.
_SETUP = """
    PRAGMA journal_mode = MEMORY;
    PRAGMA synchronous = OFF;
    CREATE TABLE IF NOT EXISTS summary (id INTEGER PRIMARY KEY, data BLOB, checksum INTEGER);
    CREATE TABLE IF NOT EXISTS buckets (id INTEGER PRIMARY KEY, entries BLOB);
"""
_APPEND = """
    INSERT INTO buckets VALUES (?, ?)
    ON CONFLICT (id) DO UPDATE SET entries = CAST(entries || excluded.entries AS BLOB)
"""
_NOT_DAMAGE = ("SQLITE_BUSY", "SQLITE_CANTOPEN", "SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY")

Packs = dict[str, tuple[int, np.ndarray]]  # each one's layers, as a bit mask, and its keys

log = logging.getLogger(__name__)


def match(wanted: np.ndarray, keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Where the keys that both hold stand in the sorted `wanted` and in `keys`."""
    places = wanted.searchsorted(keys)
    rows = np.flatnonzero(places < len(wanted))
    rows = rows[wanted[places[rows]] == keys[rows]]
    return places[rows], rows


def _grouped(entries: np.ndarray, labels: np.ndarray) -> Iterator[tuple[int, np.ndarray]]:
    order = labels.argsort()
    distinct, starts = np.unique(labels[order], return_index=True)
    return zip(distinct.tolist(), np.split(entries[order], starts)[1:], strict=True)


def _checked(data: object, checksum: int) -> bytes:
    if not isinstance(data, bytes) or zlib.crc32(data) != checksum:
        raise sqlite3.DatabaseError("wrong checksum")
    return data


def _summary(database: sqlite3.Connection) -> tuple[dict[str, int], np.ndarray]:
    """The indexed packs with their layers, and each bucket's checksum."""
    row = database.execute("SELECT data, checksum FROM summary").fetchone()
    if row is None:
        return {}, np.zeros(BUCKETS, "<u4")
    data = _checked(*row)
    checksums = np.frombuffer(data, "<u4", BUCKETS).copy()
    return json.loads(data[checksums.nbytes :]), checksums


def _look_up(database: sqlite3.Connection, wanted: np.ndarray) -> tuple[dict[str, int], np.ndarray]:
    """The indexed packs with their layers, and the entries of the keys `wanted`."""
    database.execute("BEGIN")
    indexed, checksums = _summary(database)
    buckets, found = np.unique(wanted % BUCKETS).tolist(), [np.empty(0, ENTRY)]
    for first in range(0, len(buckets), STEP_BUCKETS):
        step = buckets[first : first + STEP_BUCKETS]
        rows = dict(
            database.execute(f"SELECT * FROM buckets WHERE id IN ({','.join('?' * len(step))})", step)
        )
        data = b"".join(_checked(rows.get(bucket, b""), checksums[bucket]) for bucket in step)
        entries = np.frombuffer(data, ENTRY)
        found.append(entries[match(wanted, entries["key"])[1]])
    return indexed, np.concatenate(found)


def _add(database: sqlite3.Connection, packs: Packs) -> None:
    database.execute("BEGIN IMMEDIATE")
    indexed, checksums = _summary(database)
    parts = [np.empty(0, ENTRY)]
    for name, (layers, keys) in packs.items():
        if name not in indexed:  # another job may have been faster
            parts.append(np.rec.fromarrays([keys, np.full(len(keys), len(indexed))], ENTRY))
            indexed[name] = layers
    entries = np.concatenate(parts)
    rows = [(bucket, own.tobytes()) for bucket, own in _grouped(entries, entries["key"] % BUCKETS)]
    database.executemany(_APPEND, rows)
    for bucket, data in rows:
        checksums[bucket] = zlib.crc32(data, checksums[bucket])
    summary = checksums.tobytes() + json.dumps(indexed).encode()
    database.execute("REPLACE INTO summary VALUES (0, ?, ?)", (summary, zlib.crc32(summary)))
    database.commit()


class Index:
    """Of the packs in `folder`, for one look-up. `read_pack` gives one's layers and keys."""

    def __init__(self, folder: Path, read_pack: Callable[[Path], tuple[int, np.ndarray]]) -> None:
        self.folder, self.path, self.read_pack = folder, folder / "index.sqlite", read_pack
        self.is_usable = True

    def find(self, wanted: np.ndarray, layers: int) -> dict[str, np.ndarray]:
        """For existing packs with all the `layers`, the places of their keys in the sorted `wanted`."""
        indexed: dict[str, int] = {}
        entries = np.empty(0, ENTRY)
        with self._tolerating_failure(), self._connect() as database:
            indexed, entries = _look_up(database, wanted)
        names, found, is_found = list(indexed), {}, np.zeros(len(wanted), bool)
        for number, own in _grouped(entries, entries["pack"]):
            name = names[number]
            if indexed[name] & layers == layers and (self.folder / name).exists():
                found[name] = wanted.searchsorted(own["key"])
                is_found[found[name]] = True
        if is_found.all():
            return found
        for packs in self._read_other_packs(indexed):
            for name, (own_layers, keys) in packs.items():
                if own_layers & layers == layers:
                    found[name] = match(wanted, keys)[0]
            if self.is_usable:
                with self._tolerating_failure(), self._connect() as database:
                    _add(database, packs)
        return found

    def _read_other_packs(self, indexed: dict[str, int]) -> Iterator[Packs]:
        """Some at a time, to bound the memory."""
        names = os.listdir(self.folder) if self.folder.exists() else []  # noqa: PTH208 (a Path each is slow)
        packs: Packs = {}
        held = 0
        for name in sorted(filter(_PACK.fullmatch, names - indexed.keys())):
            packs[name] = _, keys = self.read_pack(self.folder / name)
            if (held := held + len(keys)) >= NEW_ENTRIES:
                yield packs
                packs, held = {}, 0
        if packs:
            yield packs

    @contextmanager
    def _connect(self) -> Iterator[sqlite3.Connection]:
        with suppress(OSError):
            self.path.touch(exist_ok=False)  # SQLite would not let the group of a shared store write to it
        with closing(sqlite3.connect(self.path, WAIT_SECONDS, isolation_level=None)) as database:
            database.executescript(_SETUP)
            yield database

    @contextmanager
    def _tolerating_failure(self) -> Iterator[None]:
        """The packs can answer whatever the database cannot."""
        try:
            yield
        except (sqlite3.Error, UnicodeDecodeError) as error:  # SQLite's message may quote damaged bytes
            if getattr(error, "sqlite_errorname", "").startswith(_NOT_DAMAGE):
                log.debug("Cannot use %s, so the packs are read: %s", self.path, error)
                self.is_usable = False
            else:
                log.warning("%s is damaged, so the packs are indexed again.", self.path)
                with suppress(OSError):
                    self.path.unlink()
