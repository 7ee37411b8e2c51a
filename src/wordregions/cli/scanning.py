"""The subcommand `scan`."""

import logging
import shlex
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import wordregions
from wordregions.cli.questions import BINS, FIELD, answer

if TYPE_CHECKING:
    import pandas as pd

SHOWN, SUGGESTED = 40, 10  # words that are printed, and that the suggested build has
# The options with which `build` finds the same lines.
_SHARED = "language", "format", "text_column", "encoding", "metadata", "metadata_encoding", "name_pattern"

log = logging.getLogger(__name__)


def add_command(command: Callable[..., ArgumentParser]) -> None:
    from wordregions.cli.arguments import add_device_flag, add_reading_flags

    sub = command("scan", "rank a corpus's commonest words by change", reads=False, answers=True)
    sub.set_defaults(run=scan)
    add = sub.add_argument
    add("corpus", nargs="+", metavar="CORPUS", help="files, folders and globs")
    add("--by", required=True, metavar="FIELD", help=FIELD)
    add("--bins", help=BINS)
    add("--top", type=int, metavar="N", help="the N commonest content words (default: 2,000)")
    add("--lemmas", action="store_true", help="let each word stand for all its inflected forms")
    add("--language", metavar="CODE", help="the corpus's language, such as fr or ja (default: en)")
    add("--out", metavar="FILE", help="save the whole table as .csv or .xlsx")
    add_reading_flags(sub)
    add_device_flag(sub)
    add("--work", metavar="DIR", help="keep the vectors here, so that a scan resumes or is repeated quickly")
    add("--cores", type=int, metavar="N", help="default: all")
    add(
        "--profile", metavar="DIR", help="a Snakemake profile, such as profiles/slurm, to encode on a cluster"
    )


def _next_steps(options: Namespace, table: "pd.DataFrame") -> str:
    from wordregions.analysis.permutation import LEVEL

    changed = table[table["q"] < LEVEL]
    if changed.empty:
        return f"No word has q < {LEVEL}."
    words = changed.sort_values("proper", kind="stable")["word"].head(SUGGESTED)
    build = ["wordregions", "build", *options.corpus, *(part for word in words for part in ("--word", word))]
    for name in _SHARED:
        build += [f"--{name.replace('_', '-')}={value}"] if (value := getattr(options, name)) else []
    build += [*["--lemmas"] * options.lemmas, "--out", "changed"]
    change = ["wordregions", "change", "changed", f"--by={options.by}"]
    change += [f"--bins={options.bins}"] if options.bins else []
    return (
        f"{len(changed):,} of {len(table):,} words have q < {LEVEL}. For the senses of the first:\n"
        f"  {shlex.join(build)}\n  {shlex.join(change)}"
    )


def scan(options: Namespace) -> None:
    from wordregions.building.settings import list_corpus
    from wordregions.outputs import ours_among
    from wordregions.views.tables import check_table_path
    from wordregions.views.terminal import scan_lines

    own = [Path(each).expanduser() for each in (options.work, options.metadata) if each]
    files = list_corpus(options.corpus, own)
    sources = ours_among([*files, *filter(Path.is_file, own)])
    if options.out:
        check_table_path(options.out, sources)
    names = *_SHARED, "by", "bins", "top", "lemmas", "device", "work", "cores", "profile"
    given = {name: getattr(options, name) for name in names if getattr(options, name) is not None}
    table = wordregions.scan(files, **given)
    rest = [f"The first {SHOWN} are shown; --out or --json gives all."] * (len(table) > SHOWN)
    answer(options, table, [*scan_lines(table.head(SHOWN)), *rest], sources)
    log.info("%s", _next_steps(options, table))
