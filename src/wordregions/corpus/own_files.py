"""Tell what wordregions has written from the corpus among which it lies."""

import logging
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from itertools import islice
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from wordregions.corpus.formats.source import Source
from wordregions.corpus.formats.tables.sheets import is_workbook, read_sheets
from wordregions.errors import InputError, some_of
from wordregions.outputs import digest_if_ours

BUILD_LOCK = ".wordregions.lock"  # lies in the folder of every build
# What builds write into the folders of the regions and of the work.
WRITTEN = re.compile(
    r"(vectors|runs|results|downloads)/|wordregions|\w+\.(jsonl?|parquet|npy|safetensors|lock|log)$"
)

# How outputs start, so that they are known after they were renamed, edited or saved by a spreadsheet.
_HEADERS = (
    "id word form text start end document offset sense",  # a concordance, or an annotation
    "id word sense sense_name confidence left form right",  # lines from the explorer
    "sense collocate count score usages",
    "period sense count share low high",
    "sense pattern count score usages",
    "sense key definition pos share",
    "word sense share example name size",
    "word score p (?:q )?gained lost",
    "word score p q counts proper",
    "sense word name size share example",  # for the projector
)
_TABLE_START = re.compile(r"\W*(" + "|".join(header.replace(" ", r"\W+") for header in _HEADERS) + r")\b")
_OTHER_START = re.compile(
    r'[\[\s]*\{\s*"id": "u[0-9a-f]{16}",\s*"word": |'  # usages as JSON
    r'\{"word": ?"[^"]*", ?"edit": ?"|'  # corrections
    r"\d+ \d+\s+\S+#\d+ -?\d|"  # word2vec
    r"<!doctype html>.{0,600}<title>Word senses</title>",
    re.S,
)
_SUFFIXES = {".csv", ".tsv", ".txt", ".json", ".jsonl", ".html"}

log = logging.getLogger(__name__)


def _start_of(source: Source) -> str:
    """Of a table, its headings."""
    if is_workbook(source):
        for _, rows in read_sheets(source):
            return " ".join(cell for row in islice(rows, 1) for cell in row)
    if source.path.suffix.lower() == ".parquet":
        return " ".join(pq.read_schema(source.path).names)
    return source.head if _SUFFIXES.intersection(source.suffixes[-1:]) else ""


def _looks_like_output(file: Path) -> bool:
    with suppress(InputError, OSError, pa.ArrowException):  # its reader will say what is wrong with it
        start = _start_of(Source(file))
        return bool(_TABLE_START.match(start) or _OTHER_START.match(start))
    return False


def without_outputs(files: Sequence[Path]) -> list[Path]:
    """An output repeats the corpus's lines, so it is read only where the corpus has nothing else."""
    is_build = cache(lambda folder: (folder / BUILD_LOCK).exists())

    def is_of_a_build(file: Path) -> bool:
        inside = (file.relative_to(folder).as_posix() for folder in file.parents if is_build(folder))
        parts = (path.partition("/") for path in inside)
        return any(
            top == "word_counts.csv" or (top in ("regions", "work") and WRITTEN.match(rest))
            for top, _, rest in parts
        )

    ours = {file for file in files if is_of_a_build(file) or digest_if_ours(file) or _looks_like_output(file)}
    if len(ours) == len(files):
        return list(files)
    if ours:
        names = some_of(sorted(map(str, ours)), 5)
        log.warning("Skipped files that wordregions wrote: %s (%s)", f"{len(ours):,}", names)
    return [file for file in files if file not in ours]
