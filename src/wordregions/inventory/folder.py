"""The folder of a saved model. Its files are replaced all at once, and no other file in it is touched.

New files are written into a draft, and one rename makes that draft `NEXT`. From then on they count, and
readers take them from there until they have been moved into place. So a kill leaves the old model or the new.
"""

import fcntl
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import TypeVar

from wordregions.errors import InputError
from wordregions.files import StrPath, atomic, keep_access, naming, read_json

HEADER, CORRECTIONS, NEXT = "regions.json", "corrections.jsonl", ".wordregions-next"
_FIRST = {HEADER, "regions.parquet", "vectors.npy"}
_SECOND = _FIRST | {"slots.npy", "space.safetensors", "bases.npy"}
_THIRD = _SECOND | {"usages.parquet", "coordinates.npy", "signatures.npy", "lens.safetensors"}
_CORPUS = {"census.parquet", "vocabulary.parquet"}
_TRACES = {"codes.npy", "residuals.npy", "substitutes.parquet"}
_FOURTH = _THIRD | _CORPUS | _TRACES | {CORRECTIONS, "uncorrected.parquet", "overrides.parquet"}
FILES = {1: _FIRST, 2: _SECOND | {"occurrences.parquet"}, 3: _THIRD, 4: _FOURTH}
VERSION = max(FILES)
Content = TypeVar("Content")
_held: ContextVar[tuple[Path, ...]] = ContextVar(
    "held", default=()
)  # the folders that this thread has locked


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
    def locked(self, mode: int = fcntl.LOCK_SH) -> Iterator[None]:
        """Keeps a reader from seeing files of two models, and two writers apart.

        To change a model, hold `LOCK_EX` from loading to saving. The locks taken inside it do nothing.
        """
        with ExitStack() as stack:
            with suppress(OSError):  # the folder may be missing, and some file systems cannot lock one
                if (path := self.path.resolve()) not in _held.get():
                    stack.callback(os.close, descriptor := os.open(path, os.O_RDONLY))
                    fcntl.flock(descriptor, mode)
                    stack.callback(_held.reset, _held.set((*_held.get(), path)))
            yield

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
            if version not in FILES:
                raise InputError(f"{path} has format version {version}; this release reads 1 to {VERSION}")
        return header

    def sources(self) -> list[str]:
        """The hashes of the outputs of wordregions from which the model was built."""
        return self.header().get("sources", [])

    def check_writable(self) -> None:
        """Refuse to replace a file that wordregions did not write."""
        if self.path.exists() and not self.path.is_dir():
            raise InputError(f"{self.path} is a file; the senses need a folder")
        own = FILES[self.header()["format_version"]] if self.has_model() else set()
        if foreign := sorted(name for name in FILES[VERSION] - own if (self.path / name).exists()):
            cause = "is no part of the model there" if own else "is in what is not a regions folder"
            raise InputError(
                f"{self.path / foreign[0]} {cause}, and would be replaced; move it, or choose another folder"
            )

    def _settle(self) -> None:
        """Move the files of `NEXT` into place. The header goes last, as it tells which old files are ours."""
        if not (self.path / NEXT).is_dir():
            return
        if (self.path / HEADER).exists():
            for name in FILES[read_json(self.path / HEADER)["format_version"]] - FILES[VERSION]:
                (self.path / name).unlink(missing_ok=True)
        for path in sorted((self.path / NEXT).iterdir(), key=lambda path: path.name == HEADER):
            path.replace(self.path / path.name)
        (self.path / NEXT).rmdir()

    @contextmanager
    def replacing(self) -> Iterator[Path]:
        """Yield an empty folder, whose files become the model if the block succeeds."""
        if not self.path.exists():
            self.path.mkdir(parents=True, exist_ok=True)
        with self.locked(fcntl.LOCK_EX):
            self.check_writable()
            self._settle()
            with naming(self.path), atomic(self.path / NEXT) as draft:
                draft.mkdir()
                yield draft
                for new in draft.iterdir():
                    keep_access(self.path / new.name, new)
            self._settle()
