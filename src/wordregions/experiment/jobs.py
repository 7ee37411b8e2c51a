"""What every workflow job shares: its log, its files' checksums, and a digest of the code that it runs."""

import ast
import hashlib
import logging
import re
import resource
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from wordregions.errors import InputError
from wordregions.files import read_json, write_json

PACKAGE = Path(__file__).parents[1]


@cache
def _imported(path: Path) -> set[Path]:
    """The files of wordregions that `path` imports, anywhere in it, or names in a table as `module:class`."""
    names = []
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.ImportFrom):
            names += [f"{node.module}.{alias.name}" for alias in node.names]
        elif isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.Constant) and re.fullmatch(r"wordregions[\w.]+:\w+", str(node.value)):
            names.append(str(node.value).partition(":")[0])
    ours = [name.split(".")[1:] for name in names if name.startswith("wordregions.")]
    places = [PACKAGE.joinpath(*parts[: depth + 1]) for parts in ours for depth in range(len(parts))]
    files = [file for place in places for file in (place.with_suffix(".py"), place / "__init__.py")]
    return set(filter(Path.is_file, files))


def code_digest(*files: Path) -> str:
    """A hash of these files and of all that they come to import."""
    found, waiting = set(files), list(files)
    while waiting:
        new = _imported(waiting.pop()) - found
        found |= new
        waiting += new
    return hashlib.sha256(b"".join(sorted(path.read_bytes() for path in found))).hexdigest()[:16]


def _crc(path: Path) -> int:
    value = 0
    with path.open("rb") as stream:
        while block := stream.read(2**20):
            value = zlib.crc32(block, value)
    return value


def _checksum_files(run: Path, paths: Iterable[str]) -> list[tuple[Path, Path]]:
    """Those of `paths` that lie in the run's work folder, each with the file of its checksums."""
    own = [path for path in map(Path, paths) if path.is_relative_to(run)]
    return [(path, run / "checksums" / f"{path.relative_to(run)}.json") for path in own]


@contextmanager
def _checked(run: Path, inputs: Iterable[str], outputs: Iterable[str]) -> Iterator[None]:
    """So that damage to a file that one job left for another is named, not used."""
    for path, sums in _checksum_files(run, inputs):
        for name, expected in read_json(sums).items() if sums.exists() else ():
            if not (path / name).is_file() or _crc(path / name) != expected:
                raise InputError(f"{path / name} is damaged or missing; delete {path} and run again")
    yield
    for path, sums in _checksum_files(run, outputs):
        files = path.iterdir() if path.is_dir() else [path]
        write_json(sums, {str(file.relative_to(path)): _crc(file) for file in files})


@contextmanager
def job(snakemake: Any) -> Iterator[tuple[Any, Any, Any]]:
    """Yield the job's inputs, outputs and params, and log to the terminal and to its log file.

    Bad input ends the job with its message and no traceback.
    """
    log_file = Path(snakemake.log[0])
    run = next((each.parent for each in log_file.parents if each.name == "logs"), log_file)
    log = logging.getLogger("wordregions")
    log.setLevel(logging.DEBUG)
    log.propagate = logging.raiseExceptions = False  # on a full disk, the log file cannot be written either
    terminal = logging.StreamHandler()
    terminal.setLevel(logging.INFO)
    for handler in (terminal, logging.FileHandler(log_file, "w", encoding="utf-8")):
        handler.setFormatter(logging.Formatter(f"%(asctime)s {log_file.stem}: %(message)s", "%H:%M:%S"))
        log.addHandler(handler)
    try:
        with _checked(run, snakemake.input, snakemake.output):
            yield snakemake.input, snakemake.output, snakemake.params
    except InputError as error:
        log.error("Error: %s", error)
        sys.exit(1)
    except OSError as error:
        log.debug("Failed", exc_info=True)
        log.error(
            "Error: %s. If the disk is full, free some space and run again; finished work is kept", error
        )
        sys.exit(1)
    except Exception:
        log.exception("Failed")
        sys.exit(1)
    # Snakemake's benchmarks sample memory every 30 seconds, and so miss short peaks.
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    log.debug("peak memory %d MB", peak / 1e6)


def peak_memory(log_file: str) -> int | None:
    """The megabytes that a finished job logged."""
    path = Path(log_file)
    match = path.is_file() and re.search(r"peak memory (\d+) MB$", path.read_text(encoding="utf-8"))
    return int(match[1]) if match else None


def by_stem(paths: Iterable[str]) -> dict[str, list[Path]]:
    """A table's or figure's name, and its file in each format."""
    files = list(map(Path, paths))
    return {path.stem: [each for each in files if each.stem == path.stem] for path in files}
