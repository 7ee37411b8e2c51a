"""Start the Snakemake workflow, from a checkout or from an installed package."""

import argparse
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from wordregions.errors import InputError
from wordregions.files import StrPath, lock, write_json
from wordregions.progress import meter

# A wheel carries the workflow's files; an editable install finds them in the checkout.
_PACKED = Path(__file__).parent / "files"
ROOT = _PACKED if _PACKED.is_dir() else Path(__file__).parents[3]
LOCK = "workflow.lock"  # is held for as long as Snakemake runs
_JOB_ERROR = re.compile(r"^[\d:]{8} \S+: Error: (.*)", re.M | re.S)


def command(arguments: Sequence[str], snakefile: str = "Snakefile") -> list[str]:
    return [sys.executable, "-m", "snakemake", "--snakefile", str(ROOT / snakefile), *arguments]


def _environment(directory: Path) -> dict[str, str]:
    """Keeps Snakemake's and matplotlib's caches below `directory`, and the model cache where it is."""
    from huggingface_hub.constants import HF_HOME

    cache = directory.absolute() / ".snakemake" / "cache"
    places = {"HF_HOME": HF_HOME, "XDG_CACHE_HOME": str(cache), "MPLCONFIGDIR": str(cache / "matplotlib")}
    return os.environ | places


def shipped(argument: str) -> str:
    """`configs/paper.yaml` and `profiles/slurm` are the package's own, unless the user has such a path."""
    flag, equals, path = argument.rpartition("=")
    is_ours = (
        path.startswith(("configs/", "profiles/")) and not Path(path).exists() and (ROOT / path).exists()
    )
    return flag + equals + str(ROOT / path) if is_ours else argument


def find_profile(profile: StrPath) -> Path:
    folder = Path(shipped(str(profile))).expanduser().absolute()
    if not any(folder.glob("*.yaml")):
        raise InputError(f"no Snakemake profile at {folder}; it is a folder with a config.yaml")
    return folder


def _check_system() -> None:
    if os.name != "posix":
        raise InputError("the workflow and --profile need Linux or macOS; on Windows, use WSL for them")


def wait_for_stopped(held: Path) -> None:
    """A Snakemake whose command was killed still has to cancel its jobs."""
    with lock(held):
        pass


def run(arguments: Sequence[str]) -> None:
    """Become Snakemake, on all cores unless the arguments or a profile say otherwise."""
    _check_system()
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--directory", "-d", type=Path, default=Path())
    parser.add_argument(
        "--cores", "-c", "--jobs", "-j", "--profile", "--workflow-profile", nargs="?", const=""
    )
    given = parser.parse_known_args(arguments)[0]
    line = command([*(["--cores", "all"] if given.cores is None else []), *map(shipped, arguments)])
    os.execve(line[0], line, _environment(given.directory))


def _failure(logs: Path, since: float, output: Path) -> Exception:
    for log in logs.glob("*.log"):
        if log.stat().st_mtime >= since and (match := _JOB_ERROR.search(log.read_text(encoding="utf-8"))):
            return InputError(match[1].strip())
    return RuntimeError(f"the workflow failed; see {output}")


def supervise(
    line: Sequence[str], work: Path, logs: Path, held: Path, watch: Callable[[float], object]
) -> None:
    """Run Snakemake in `work`. It locks `held`, and ends when this process does.

    `watch` is called now and then with the time of the start. A failure is explained from the jobs' `logs`.
    """
    _check_system()
    output = work / "wordregions.log"
    with output.open("wb") as stream:
        started = output.stat().st_mtime
        guard = subprocess.Popen(
            [
                sys.executable,
                "-m",
                "wordregions.building.guard",
                held.absolute(),
                *line,
                "--scheduler",
                "greedy",
            ],
            cwd=work,
            env=_environment(work),
            stdin=subprocess.PIPE,
            stdout=stream,
            stderr=stream,
            start_new_session=True,
        )
        with guard:  # closes the pipe, and waits
            while guard.poll() is None:
                time.sleep(0.5)
                with suppress(FileNotFoundError):  # Snakemake removes an output before it makes it again
                    watch(started)
    if guard.returncode:
        raise _failure(logs, started, output)


def make(config: dict, options: Sequence[str], work: Path) -> None:
    """Run a build's workflow."""
    settings, run, done = work / "wordregions-config.json", work / "runs" / config["run"], 0
    write_json(settings, config)
    with meter("Running the workflow", config["shards"]["encode"] + 1) as advance:

        def watch(started: float) -> None:
            nonlocal done
            encoded = sum(path.stat().st_mtime >= started for path in run.glob("encoded/*.json"))
            advance(encoded - done)
            done = encoded

        supervise(command(["--configfile", settings.name, *options]), work, run / "logs", work / LOCK, watch)
