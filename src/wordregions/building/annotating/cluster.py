"""Run an annotation through Snakemake. rules/annotate.smk has the rules, and `jobs` what they do.

Snakemake runs twice, as the number of shards is known only when the usages have been found.
"""

import logging
from collections.abc import Sequence
from itertools import accumulate, pairwise
from pathlib import Path

import pandas as pd

from wordregions.building import workflow
from wordregions.building.annotating.journal import Workplace
from wordregions.building.annotating.task import Task
from wordregions.corpus.sentences import read_tally
from wordregions.encoders import EncoderSettings
from wordregions.encoders.models import check_unchanged, pin_model
from wordregions.encoders.small import fetch_small_encoder
from wordregions.errors import InputError
from wordregions.files import atomic, read_json, write_json
from wordregions.model.lexicon import Lexicon
from wordregions.model.storage.writing import write
from wordregions.progress import meter
from wordregions.views.frames import counted

PART_BYTES = 20_000_000  # of files that one job reads, roughly
MOST_PARTS = 256
SHARD_USAGES = 10_000  # that one job labels, roughly: the most work that a stopped job loses

log = logging.getLogger(__name__)


def _parts(paths: Sequence[str]) -> dict:
    """The `bounds` of runs of files with about as many bytes each, and the megabytes of the largest run."""
    offsets = [0, *accumulate(Path(path).stat().st_size for path in paths)]
    size, bounds = max(PART_BYTES, offsets[-1] / MOST_PARTS), [0]
    for file in range(1, len(paths) + 1):
        if offsets[file] - offsets[bounds[-1]] >= size or file == len(paths):
            bounds.append(file)
    largest = max(offsets[last] - offsets[first] for first, last in pairwise(bounds))
    return {"bounds": bounds, "part_mb": largest / 1e6}


def _fetch(encoder: EncoderSettings) -> None:
    """Here, as compute nodes may have no network."""
    check_unchanged(encoder)
    if encoder.kind == "transformer":
        pin_model(encoder)


def _make(target: str, config: dict, place: Workplace, profile: Path, label: str, outputs: list[str]) -> None:
    """Run Snakemake up to the rule `target`. The progress is the share of the `outputs` that exist."""
    work, waiting = place.sharded, {name for name in outputs if not (place.sharded / name).exists()}
    write_json(work / "config.json", config)
    profiles = "--profile", str(profile), "--workflow-profile", str(workflow.ROOT / "profiles/default")
    arguments = [target, "--configfile", "config.json", "--cores", "all", *profiles]
    with meter(label, len(waiting)) as advance:

        def watch(_: float) -> None:
            present = {str(path.relative_to(work)) for path in work.glob(str(Path(outputs[0]).parent / "*"))}
            advance(len(waiting & present))
            waiting.difference_update(present)

        line = workflow.command(arguments, "rules/annotate.smk")
        try:
            workflow.supervise(line, work, work / "logs", place.held, watch)
        except InputError as error:  # a job names its files from its own folder
            raise InputError(f"{error} (the jobs' folder is {work})") from None


def annotate(lexicon: Lexicon, task: Task, place: Workplace, profile: Path) -> tuple[pd.DataFrame, Path]:
    """The counts, and the finished output. The jobs read a copy of the model, which no correction reaches."""
    work = place.sharded
    if lexicon.method.runtime.own:
        raise InputError("a cluster's jobs cannot load your own encoder; leave out `profile`")
    _fetch(lexicon.method.encoder)
    if task.options.preset != "exact" and lexicon.method.signer:
        fetch_small_encoder(lexicon.method.encoder, lexicon.method.language)
    task.save(work / "task.json")
    if not (work / "model").exists():
        with atomic(work / "model") as draft:
            write(lexicon, draft)
    config: dict = _parts(list(task.files)) | {
        "shard_usages": SHARD_USAGES,
        "shards": 0,
        "device": task.device,
    }
    parts = [f"parts/{part}.parquet" for part in range(len(config["bounds"]) - 1)]
    _make("find_usages", config, place, profile, "Reading the corpus", [*parts, "plan.json"])
    read_tally([work / "sentences.parquet"]).report()

    shards = [f"labels/{shard}" for shard in range(len(read_json(work / "plan.json")))]
    if done := sum((work / name).exists() for name in shards):
        log.info("Resuming after %s of %s.", f"{done:,}", counted(len(shards), "shard"))
    _make("write_output", config | {"shards": len(shards)}, place, profile, "Labelling", [*shards, "output"])
    return pd.read_parquet(work / "counts.parquet"), work / "output"
