"""The folder of a saved model. Its files are replaced all at once, and no other file in it is touched.

New files are written into a draft, and one rename makes that draft `NEXT`. From then on they count, and
readers take them from there until they have been moved into place. So a kill leaves the old model or the new.
"""

import os
import shutil
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import TypeVar

from wordregions.errors import InputError
from wordregions.files import StrPath, atomic, keep_access, lock, naming, read_json, remove_drafts
from wordregions.model.storage.layout import HEADER, VERSION, is_ours

NEXT = ".wordregions-next"
LOCK = ".wordregions-model.lock"
Content = TypeVar("Content")
_held: ContextVar[tuple[Path, ...]] = ContextVar(
    "held", default=()
)  # the folders that this thread has locked


def files_of(header: dict) -> set[str]:
    if header["format_version"] == VERSION:
        return {name for name in header.get("files", ()) if is_ours(name)}
    from wordregions.model.storage.migration import FILES  # which imports this module

    return FILES[header["format_version"]]


def stamp(path: Path) -> tuple[int, ...]:
    """It changes when the file is replaced."""
    with suppress(OSError):
        status = path.stat()
        return status.st_ino, status.st_mtime_ns, status.st_size
    return ()


class Folder:
    """`path` is a model's folder, or the folder of a build or run that holds one as `regions`."""

    def __init__(self, path: StrPath) -> None:
        self.path = Path(path).expanduser()
        if (self.path / "regions").is_dir():
            inner = Folder(self.path / "regions")
            is_headless = (inner / "regions.parquet").exists() and not self.has_model()
            if inner.has_model() or is_headless:
                self.path = inner.path

    def __truediv__(self, name: str) -> Path:
        pending = self.path / NEXT / name
        return pending if pending.exists() else self.path / name

    def has_model(self) -> bool:
        return (self / HEADER).is_file()

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keeps two writers apart. The locks taken inside it do nothing."""
        if (path := self.path.resolve()) in _held.get():
            yield
            return
        with naming(self.path), lock(path / LOCK):
            outer = _held.set((*_held.get(), path))
            try:
                yield
            finally:
                _held.reset(outer)

    def steadily(self, read: Callable[[], Content]) -> Content:
        """Read again if a writer came between. So a reader needs no lock, and no right to write."""

        def state() -> tuple:
            return stamp(self / HEADER), stamp(self.path / NEXT), stamp(self.path)

        while True:
            before = state()
            try:
                content = read()
            except (InputError, OSError):
                if state() == before:
                    raise
            else:
                if state()[0] == before[0]:
                    return content

    @contextmanager
    def reading(self, name: str) -> Iterator[Path]:
        """Yield a file's path, and name it in any error."""
        path = self / name
        if not path.is_file():
            cause = "a folder, where the model has a file" if path.is_dir() else "missing from the model"
            raise InputError(f"{path} is {cause}")
        if not os.access(path, os.R_OK):
            raise InputError(f"{path} cannot be read: permission denied")
        if not path.stat().st_size:
            raise InputError(f"{path} is damaged: it is empty")
        try:
            yield path
        except InputError:
            raise
        except Exception as error:  # each format's library has errors of its own
            raise InputError(f"{path} is damaged: {error}") from error

    def read(self, name: str, reader: Callable[[Path], Content]) -> Content:
        with self.reading(name) as path:
            try:
                return reader(path)
            except Exception as error:  # what the libraries say misleads: NumPy's advice is to unpickle it
                raise ValueError(f"it is cut short, or is no {path.suffix} file") from error

    def header(self) -> dict:
        if not (self / HEADER).exists():
            raise InputError(f"{self.path} is not a regions folder: it has no {HEADER}")
        header = self.read(HEADER, read_json)
        with self.reading(HEADER) as path:
            if not isinstance(header, dict) or "format_version" not in header:
                raise ValueError("it has no key `format_version`")
            if not isinstance(version := header["format_version"], int):
                raise ValueError(f"`format_version` cannot be {version!r:.80}")
            if not 1 <= version <= VERSION:
                raise InputError(f"{path} has format version {version}; this release reads 1 to {VERSION}")
        return header

    def sources(self) -> list[str]:
        """The hashes of the outputs of wordregions from which the model was built."""
        return self.header().get("sources", [])

    def own_files(self) -> set[str]:
        return {HEADER, *files_of(self.header())} if self.has_model() else set()

    def check_writable(self, names: Collection[str]) -> None:
        """Refuse to replace a file that wordregions did not write."""
        if self.path.exists() and not self.path.is_dir():
            raise InputError(f"{self.path} is a file; the senses need a folder")
        own = {name.partition("/")[0] for name in self.own_files()}
        if foreign := sorted(name for name in set(names) - own if (self.path / name).exists()):
            cause = "is no part of the model there" if own else "is in what is not a regions folder"
            raise InputError(
                f"{self.path / foreign[0]} {cause}, and would be replaced; move it, or choose another folder"
            )

    def _settle(self) -> None:
        """Move the files of `NEXT` into place. The header goes last, as it tells which old files are ours."""
        pending = self.path / NEXT
        if (pending / HEADER).exists():
            old = files_of(read_json(self.path / HEADER)) if (self.path / HEADER).exists() else set()
            for name in old - files_of(read_json(pending / HEADER)):
                with suppress(OSError):  # it is gone, or it is a folder that has other files
                    (self.path / name).unlink()
                    (self.path / name).parent.rmdir()
            for path in sorted(
                filter(Path.is_file, pending.rglob("*")), key=lambda path: path.name == HEADER
            ):
                (place := self.path / path.relative_to(pending)).parent.mkdir(exist_ok=True)
                path.replace(place)
        shutil.rmtree(pending, ignore_errors=True)

    @contextmanager
    def replacing(self, names: Collection[str]) -> Iterator[Path]:
        """Yield an empty folder, whose files go into the model if the block succeeds."""
        self.check_writable(names)
        with self.locked():
            remove_drafts(self.path.iterdir())
            self._settle()
            with atomic(self.path / NEXT) as draft:
                draft.mkdir()
                yield draft
                for new in draft.rglob("*"):  # a private model stays so, also in files that it had not had
                    old = self.path / new.relative_to(draft)
                    keep_access(old if old.exists() else self.path / HEADER, new)
            self._settle()
