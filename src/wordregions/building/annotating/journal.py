"""The work that an annotation has done so far. It lies in a hidden folder beside the output."""

import hashlib
import logging
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import IO

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from wordregions.building.workflow import LOCK, wait_for_stopped
from wordregions.errors import InputError
from wordregions.files import hash64, lock, read_json, write_json
from wordregions.model.labeller import LABEL
from wordregions.model.lexicon import Lexicon
from wordregions.usages import Usages

log = logging.getLogger(__name__)


def _stamps(lexicon: Lexicon, files: Sequence[Path], options: object) -> dict[str, int]:
    """All that the labels depend on, under the names that a message gives it."""
    arrays = [hashlib.blake2b(each.ravel().data).digest() for each in (lexicon.vectors, lexicon.signatures)]
    senses = lexicon.table.select(["word", "id", "size", "name"]).to_pydict()
    method, corrections = lexicon.method, [each.id for each in lexicon.corrections]
    settings = method.recipe, method.encoder, method.matching, method.language
    return {
        "the model": hash64(arrays, senses, corrections, *settings),
        "the corpus": hash64([(file, file.stat().st_size, file.stat().st_ctime_ns) for file in files]),
        "the options": hash64(options),
        "the release of wordregions": hash64(version("wordregions")),
    }


@dataclass(frozen=True)
class Workplace:
    """A run in this process has its journal in `folder`, and a run on a cluster has `sharded`.

    That is named after the stamps, so a job that outlived a run with other stamps cannot write into it.
    Snakemake locks `held`, so a new run waits until a stopped one has cancelled its jobs.
    """

    folder: Path
    sharded: Path
    held: Path

    def is_worth_keeping(self) -> bool:
        labels = self.folder / "labels"
        return self.sharded.exists() or (labels.exists() and labels.stat().st_size > 0)


@contextmanager
def workplace(out: Path, lexicon: Lexicon, files: Sequence[Path], options: object) -> Iterator[Workplace]:
    """The hidden folder is removed at the end, unless a failure leaves work in it."""
    hidden = out.with_name(f".{out.name}.wordregions")
    stamps, work = _stamps(lexicon, files, options), hidden / "work"
    with ExitStack() as locks:
        try:
            locks.enter_context(lock(hidden / "lock", wait=False))
        except BlockingIOError:
            raise InputError(f"another annotation is writing {out}") from None
        wait_for_stopped(held := hidden / LOCK)
        earlier = read_json(work / "stamps.json") if (work / "stamps.json").exists() else {}
        if changed := [name for name in stamps if earlier.get(name) != stamps[name]]:
            if earlier:
                log.warning("Starting again, as %s changed since it was stopped.", " and ".join(changed))
            shutil.rmtree(work, ignore_errors=True)

        def clear() -> None:
            (work / "stamps.json").unlink(missing_ok=True)  # first, or half a folder might be resumed
            shutil.rmtree(work, ignore_errors=True)
            locks.close()  # neither Windows nor NFS lets go of a file that is open
            with suppress(OSError):  # it holds a file that is not ours
                for name in (LOCK, "lock"):
                    (hidden / name).unlink(missing_ok=True)
                hidden.rmdir()

        place = Workplace(work, work.absolute() / f"{hash64(stamps):016x}", held)
        try:
            if changed:
                write_json(work / "stamps.json", stamps)
            yield place
        except BaseException:
            if not place.is_worth_keeping():
                clear()
            raise
        clear()


class Journal:
    """Only the sentences and the labels serve a second run. It finds the usages again, in the same order."""

    def __init__(self, folder: Path, labels: IO[bytes]) -> None:
        self.folder, self._labels, self._tables = folder, labels, 0

    @classmethod
    @contextmanager
    def open(cls, folder: Path) -> Iterator["Journal"]:
        with (folder / "labels").open("a+b") as labels:
            if done := labels.tell() // LABEL.itemsize:
                log.info("Resuming after %s usages.", f"{done:,}")
            labels.seek(0)
            yield cls(folder, labels)

    def labels(self, batch: Usages, label: Callable[[Usages], np.ndarray]) -> np.ndarray:
        """Those of the next batch. One that was cut short is done again whole, so that it rounds alike."""
        place, size = self._labels.tell(), len(batch) * LABEL.itemsize
        if len(data := self._labels.read(size)) < size:
            data = label(batch).tobytes()
            self._labels.truncate(self._labels.seek(place))
            self._labels.write(data)
            self._labels.flush()
        return np.frombuffer(data, LABEL)

    def keep(self, number: int, table: pa.Table) -> None:
        pq.write_table(table, self.folder / f"{number}.parquet", compression="zstd")
        self._tables = max(self._tables, number + 1)

    def tables(self) -> Iterator[pa.Table]:
        return (pq.ParquetFile(self.folder / f"{number}.parquet").read() for number in range(self._tables))
