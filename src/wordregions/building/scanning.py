"""Answer "which words changed?" without a word list."""

import logging
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from wordregions.analysis.cautions import about_scan
from wordregions.analysis.change import check_periods
from wordregions.analysis.metadata import field_of
from wordregions.analysis.periods import Bins, default_bins, group
from wordregions.analysis.scan import in_chosen_sentences, scan_table, testable
from wordregions.analysis.timeline import THIN
from wordregions.building import workflow
from wordregions.building.announcing import lacking
from wordregions.corpus.search.find import find
from wordregions.encoders import EncoderSettings, Occurrence
from wordregions.encoders.models import pin_model, write_settings
from wordregions.encoders.small import small_encoder_in
from wordregions.encoders.source import VectorSource
from wordregions.errors import InputError, some_of
from wordregions.files import StrPath, hash64, lock, write_json, write_parquet
from wordregions.induction.forms import for_encoder
from wordregions.model.method import check_device
from wordregions.progress import meter, showing
from wordregions.usages import Usages
from wordregions.views.frames import counted

TOP, MAX_OCCURRENCES = 2000, 300
SHARD_USAGES = 50_000  # that one job on a cluster encodes, roughly
_LONGEST = 128  # tokens of a sentence that are read at once
_ENGLISH_LAYER = 4  # it ranks words as well as the two above it

log = logging.getLogger(__name__)


def encoder_for(language: str) -> EncoderSettings:
    """The small encoder, on whole sentences, so that all the words of one share its pass."""
    small = small_encoder_in(language)
    layers = (_ENGLISH_LAYER,) if language == "en" else small.layers
    return replace(small, kind="transformer", layers=layers, max_tokens=_LONGEST)


def _say_time(source: VectorSource, items: Sequence[Occurrence]) -> None:
    from wordregions.encoders.forecast import in_words, weights_a_second, weights_for  # with torch

    speed = weights_a_second(source.settings.precision, source.device, source.threads)
    log.info("That takes %s on this machine.", in_words(weights_for(source.settings, items) / speed))


def _encode_on_cluster(source: VectorSource, items: Sequence[Occurrence], work: Path, profile: Path) -> None:
    """rules/scan.smk has the rule. The folder is named after its shards, so none can be stale."""
    folder, shards = (
        work / f"scan-{hash64(source.keys(items).tobytes()):016x}",
        len(items) // SHARD_USAGES + 1,
    )
    write_settings(folder / "encoder.json", pin_model(source.settings))  # compute nodes may have no network
    table = pd.DataFrame(items, columns=list(Occurrence._fields))
    of_text = table["text"].map(hash64).to_numpy(np.uint64) % shards
    for shard in range(shards):
        write_parquet(folder / f"occurrences/{shard}.parquet", table[of_text == shard])
    write_json(
        folder / "config.json", {"shards": shards, "store": str(source.folder), "device": source.device}
    )
    profiles = "--profile", str(profile), "--workflow-profile", str(workflow.ROOT / "profiles/default")
    line = workflow.command(["--configfile", "config.json", "--cores", "all", *profiles], "rules/scan.smk")
    done = 0
    with meter("Encoding", shards) as advance:

        def watch(_: float) -> None:
            nonlocal done
            advance(new := len(list(folder.glob("encoded/*.json"))) - done)
            done += new

        workflow.supervise(line, folder, folder / "logs", work / workflow.LOCK, watch)


@contextmanager
def _work_folder(work: StrPath | None, profile: Path | None) -> Iterator[Path]:
    """A cluster's nodes share the current folder, and not that for temporary files."""
    if work:
        with lock((folder := Path(work).expanduser().absolute()) / "build.lock"):
            workflow.wait_for_stopped(folder / workflow.LOCK)
            yield folder
    else:
        with tempfile.TemporaryDirectory(
            prefix=".wordregions-scan-", dir=Path.cwd() if profile else None
        ) as name:
            yield Path(name)


def chosen_usages(found: Usages, by: str, bins: Bins) -> Usages:
    """Those that are worth encoding."""
    periods = group(found, by, bins)
    check_periods(periods)
    usages = found[in_chosen_sentences(found, periods, np.flatnonzero(testable(found, periods)))]
    thin = f"no two periods have {THIN} usages each"
    if not len(usages):
        raise InputError(f"every word is too rare to test, as {thin}; try wider bins")
    if left_out := [word for word in found.rows if word not in usages.rows]:
        log.warning("Passed over %s, as %s: %s", counted(len(left_out), "word"), thin, some_of(left_out, 8))
    for caution in about_scan(found, periods):
        log.warning("%s", caution)
    return usages


def scan(
    corpus: Any,
    by: str = "year",
    bins: Bins = None,
    top: int | None = TOP,
    *,
    max_occurrences: int | None = MAX_OCCURRENCES,
    work: StrPath | None = None,
    profile: StrPath | None = None,
    device: str = "auto",
    cores: int | None = None,
    seed: int = 0,
    progress: bool = True,
    **options: Any,
) -> pd.DataFrame:
    """Rank the `top` content words of `corpus` by change. It finds no senses; `build` does, for the first.

    A row has the `word`, its `score`, `p` and `q` as in `SenseModel.change`, its `counts` in each period, and
    whether it is a `proper` name in one. A period with under 10 of a word's usages is left out of its test.

    `by` and `bins` are as for `change`. `corpus` and the further `options`, such as `language`, are those of
    `find`. In the folder `work`, the vectors are kept, and a call that was stopped resumes. `profile`,
    `device` and `cores` are as for `build`.
    """
    device, profile = check_device(device), workflow.find_profile(profile) if profile else None
    options |= {"top": top, "max_occurrences": max_occurrences, "seed": seed, "progress": progress}
    options.setdefault("balance", by)
    found = find(corpus, cores=cores, **options)
    if not len(found):
        raise InputError("none of the words occurs in the corpus")
    if bins is None and (bins := default_bins(field := field_of(found, by))):
        log.warning("%s has %d values, so bins of %s are used.", by, len(field.values), bins)
    usages = chosen_usages(found, by, bins)
    items = for_encoder(usages.table["word"].to_pylist(), usages.occurrences(), None)
    sentences = counted(len({each.text for each in items}), "sentence")
    log.info(
        "Reading %s of %s, in %s.", counted(len(items), "usage"), counted(len(usages.rows), "word"), sentences
    )
    with showing(progress), _work_folder(work, profile) as folder:
        source = VectorSource(encoder_for(found.origin.language or "en"), folder / "vectors", device, cores)
        if new := lacking(source, sorted(items)):
            if profile:
                _encode_on_cluster(source, new, folder, profile)
            else:
                _say_time(source, new)
                source.fill(sorted(items))
        return scan_table(usages, group(usages, by, bins), source.read(items)[:, 0], seed)
