"""The one writer of files whose names the user chooses. It replaces only its own, unchanged output.

A CSV file has no room for a mark of its maker. So each folder has a hidden list, in the format of
`sha256sum`, of what was written there. A file that the user has edited no longer fits its entry.
"""

import logging
import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from wordregions.errors import InputError
from wordregions.files import StrPath, atomic, sha256

LIST = ".wordregions-outputs"

log = logging.getLogger(__name__)


def _listed_digests(file: Path) -> set[str]:
    try:
        entries = (file.parent / LIST).read_bytes().splitlines()
    except OSError:  # nothing was written here, or only by someone else
        return set()
    pairs = (entry.partition(b"  ")[::2] for entry in entries)
    return {os.fsdecode(digest) for digest, name in pairs if name == os.fsencode(file.name)}


def digest_if_ours(path: StrPath) -> str | None:
    """The file's hash, if it is just as wordregions wrote it."""
    file = Path(path).expanduser().resolve()
    if not (file.is_file() and (listed := _listed_digests(file))):
        return None
    return digest if (digest := sha256(file)) in listed else None


def ours_among(inputs: Iterable[StrPath]) -> tuple[str, ...]:
    """The `sources` of a model that is built from these files: the hashes of those that are outputs."""
    return tuple(sorted(filter(None, map(digest_if_ours, inputs))))


def check_output(path: StrPath, sources: Collection[str] = ()) -> None:
    """Refuse a name that is taken, before the work is done. `sources` are those of the model at hand."""
    file = Path(path).expanduser()
    if file.is_dir():
        raise InputError(f"{path} is a folder; give a file's name")
    if not file.exists():
        return
    if not (digest := digest_if_ours(file)):
        raise InputError(
            f"{path} would be replaced, and is no earlier output or has been changed since; "
            "choose another name"
        )
    if digest in sources:
        raise InputError(f"{path} would be replaced, and the model was built from it; choose another name")


def _enter(file: Path, digest: str) -> None:
    if digest not in _listed_digests(file):
        try:
            with (file.parent / LIST).open("ab") as entries:
                entries.write(os.fsencode(f"{digest}  {file.name}\n"))
        except PermissionError:
            log.warning("%s is someone else's, so remove %s before you write it again.", LIST, file)


@contextmanager
def writing(path: StrPath, sources: Collection[str] = ()) -> Iterator[Path]:
    """Yield a draft, which becomes `path` if the block succeeds. A link is followed, and the mode is kept."""
    check_output(path, sources)
    file = Path(path).expanduser()
    file = file.resolve() if file.is_symlink() else file
    with atomic(file) as draft:
        yield draft
        check_output(path, sources)  # the user may have saved it meanwhile
        _enter(file, sha256(draft))  # first, so that a kill leaves either file listed
