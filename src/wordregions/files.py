"""Atomic writes, locks, file hashes and JSON."""

import codecs
import errno
import hashlib
import json
import logging
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wordregions.errors import InputError

if TYPE_CHECKING:
    import pandas as pd
    from filelock import BaseFileLock

StrPath = str | Path
DRAFT = ".partial-wordregions-"  # starts the name of a folder in which a file is being written
_PATIENCE = 2  # seconds after which a wait for a lock is announced


class WriteError(OSError):
    """A failed write, with the name of the file that the user asked for."""


@contextmanager
def naming(path: StrPath) -> Iterator[None]:
    """Name `path` in a failure of this block. The system names no file, or else a draft."""
    try:
        yield
    except OSError as error:
        first = error.__cause__ if isinstance(error, WriteError) else error  # of a file inside `path`
        number = getattr(first, "errno", None)
        cause = os.strerror(number) if number else str(first)
        raise WriteError(f"{path} cannot be written: {cause}") from first


def keep_access(old: Path, new: Path) -> None:
    """Give `new` the mode and group of the file that it will replace, so that a private file stays so."""
    if old.exists() and old.is_dir() == new.is_dir():
        shutil.copymode(old, new)
        if (group := old.stat().st_gid) != new.stat().st_gid:
            with suppress(PermissionError):  # the user is not in that group
                shutil.chown(new, group=group)


@contextmanager
def atomic(path: StrPath) -> Iterator[Path]:
    """Yield a scratch path whose file or folder replaces `path` only if the block succeeds.

    This is for wordregions' own folders. Where the user chooses the name, use `outputs.writing`.
    """
    path = Path(path)
    with naming(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        scratch = Path(tempfile.mkdtemp(prefix=DRAFT, dir=path.parent))
        try:
            draft = scratch / path.name
            yield draft
            keep_access(path, draft)
            if draft.is_dir() and path.is_dir():
                path.rename(scratch / f"{path.name}.old")
            draft.replace(path)
        finally:
            shutil.rmtree(scratch)


def remove_drafts(drafts: Iterable[Path]) -> None:
    """Delete what killed writers left. The caller holds the lock on their folder."""
    for draft in [path for path in drafts if path.name.startswith(DRAFT)]:
        shutil.rmtree(draft, ignore_errors=True)


def _acquired(kind: type["BaseFileLock"], path: Path, wait: bool) -> "BaseFileLock":
    from filelock import Timeout

    held = kind(path)
    try:
        held.acquire(timeout=_PATIENCE if wait else 0)
    except Timeout:
        if not wait:
            raise BlockingIOError(f"{path} is locked") from None
        logging.getLogger(__name__).warning("Waiting for another command that holds %s", path)
        held.acquire()
    return held


@contextmanager
def lock(path: Path, wait: bool = True) -> Iterator[None]:
    """Keep other threads and processes out of this block. The lock ends with its process."""
    from filelock import FileLock, SoftFileLock  # slow to import, and only writers lock

    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        held = _acquired(FileLock, path, wait)
    except OSError as error:
        if error.errno not in (errno.ENOLCK, errno.EOPNOTSUPP):
            raise
        held = _acquired(SoftFileLock, path.with_suffix(".soft.lock"), wait)  # the mount has no flock
    try:
        yield
    finally:
        held.release()


def cache_folder() -> Path:
    """Beside the models in Hugging Face's cache, which the nodes of a cluster share."""
    from huggingface_hub import constants

    return Path(constants.HF_ASSETS_CACHE, "wordregions")


def check_encoding(name: str) -> str:
    try:
        "a".encode(name)
    except LookupError:
        raise InputError(f"{name!r} is no encoding; try utf-8, cp1252, utf-16 or cp932") from None
    return codecs.lookup(name).name


def sha256(path: StrPath) -> str:
    with Path(path).open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def hash64(*parts: object) -> int:
    """A hash that is the same in every process and on every machine."""
    data = "\x1f".join(map(str, parts)).encode(errors="surrogatepass")
    return int.from_bytes(hashlib.blake2b(data, digest_size=8).digest())


def read_json(path: StrPath) -> Any:
    return json.loads(Path(path).read_text(encoding="utf-8"))


def write_text(path: StrPath, text: str) -> None:
    with atomic(path) as draft:
        draft.write_text(text, encoding="utf-8")


def write_json(path: StrPath, value: Any) -> None:
    write_text(path, json.dumps(value, indent=1, ensure_ascii=False) + "\n")


def no_formula(value: object) -> object:
    """A spreadsheet would compute text that starts with one of these signs."""
    return f"'{value}" if isinstance(value, str) and value.startswith(tuple("=+-@")) else value


def write_csv(path: StrPath, table: "pd.DataFrame") -> None:
    write_text(path, table.to_csv(index=False, float_format="%.6g", lineterminator="\n"))


def write_parquet(path: StrPath, frame: "pd.DataFrame") -> None:
    with atomic(path) as draft:
        frame.to_parquet(draft, index=False)
