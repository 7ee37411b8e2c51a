"""Give every occurrence of a model's words in a corpus its sense, and write them to a file."""

import logging
import shutil
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from wordregions.building.annotating import cluster, conllu, tables
from wordregions.building.annotating.journal import Journal, workplace
from wordregions.building.annotating.task import Options, Task
from wordregions.building.settings import list_corpus
from wordregions.building.workflow import find_profile
from wordregions.corpus.formats.readers import check_format
from wordregions.corpus.reading import Reading, file_names
from wordregions.corpus.search.corpus import Corpus
from wordregions.corpus.sentences import read_tally
from wordregions.errors import InputError, some_of
from wordregions.files import StrPath, check_encoding, naming
from wordregions.induction.presets import DEFAULT_PRESET, check_preset
from wordregions.model.estimator import SenseModel
from wordregions.model.labeller import Labeller
from wordregions.model.lexicon import Lexicon
from wordregions.model.method import check_device
from wordregions.model.regions import Regions
from wordregions.model.storage.folder import Folder
from wordregions.model.storage.reading import read
from wordregions.outputs import check_output, writing
from wordregions.progress import meter, showing
from wordregions.usages import Usages, with_labels

BATCH = 512  # usages that are encoded at once: the most work that a kill loses
SUFFIXES = (*tables.WRITERS, ".conllu")

log = logging.getLogger(__name__)


def _check_destination(out: Path, inputs: Iterable[Path], sources: Sequence[str]) -> None:
    if out.is_file() and any(path.exists() and out.samefile(path) for path in inputs):
        raise InputError(f"{out} is one of the files that are read; write to a file outside the corpus")
    check_output(out, sources)
    if out.suffix.lower() not in SUFFIXES:
        raise InputError(f"{out}: the name must end in {', '.join(SUFFIXES[:-1])} or {SUFFIXES[-1]}")


def _own_files(model: StrPath) -> list[Path]:
    """What a build wrote, which may lie among the corpus's files."""
    build = Path(model).expanduser()
    return [
        *(Folder(model).path / name for name in Folder(model).own_files()),
        build / "work",
        build / "word_counts.csv",
    ]


def _stored_words(regions: Regions, words: str | Iterable[str] | None) -> list[str]:
    listed = list(regions if words is None else [words] if isinstance(words, str) else words)
    if not listed:
        raise InputError("the word list is empty")
    if senses := [word for word in listed if regions.key(word) != regions.headword(word)]:
        raise InputError(f"{senses[0]} is one sense; give the word, and filter the result")
    return sorted(set(map(regions.headword, listed)))


def _by_sense(lexicon: Lexicon, column: str) -> dict[tuple, str]:
    rows = zip(*lexicon.table.select(["word", "id", column]).to_pydict().values(), strict=True)
    return {(word, sense): value for word, sense, value in rows if value is not None}


def _with_labels(
    usages: Usages, found: np.ndarray, names: dict[tuple, str], keys: dict[tuple, str]
) -> pa.Table:
    """The usages' own columns, then `sense`, `name`, `confidence` and any `key`, then the metadata."""
    senses = list(zip(usages.table["word"].to_pylist(), found["sense"].tolist(), strict=True))
    labels = {
        "sense": found["sense"],
        "name": pa.array(list(map(names.get, senses)), pa.string()),
        "confidence": pa.array(found["confidence"], from_pandas=True),
    }
    if keys:
        labels["key"] = pa.array(list(map(keys.get, senses)), pa.string())
    return with_labels(usages.table, labels)


def label_all(label: Labeller, batches: Iterable[Usages], journal: Journal) -> pd.DataFrame:
    """Leave the labelled usages in the journal, and count them. All are found first, to show the progress."""
    total, counts = 0, Counter[tuple[str, int]]()
    for number, usages in enumerate(batches):
        journal.keep(number, usages.table)
        total += len(usages)
    names, keys = _by_sense(label.lexicon, "name"), _by_sense(label.lexicon, "key")
    with meter("Labelling", total) as advance:
        for number, table in enumerate(journal.tables()):
            found = []
            for first in range(0, len(table), BATCH):
                found.append(journal.labels(Usages(table.slice(first, BATCH)), label))
                advance(len(found[-1]))
            journal.keep(number, labelled := _with_labels(Usages(table), np.concatenate(found), names, keys))
            counts.update(zip(table["word"].to_pylist(), labelled["sense"].to_pylist(), strict=True))
    rows = [(*sense, names.get(sense), count) for sense, count in sorted(counts.items())]
    return pd.DataFrame(rows, columns=["word", "sense", "name", "count"])


def write_output(lexicon: Lexicon, task: Task, corpus: Corpus, journal: Journal, draft: Path) -> None:
    if task.suffix == ".conllu":
        conllu.write(
            journal.tables(), corpus, task.files, task.options.reading, _by_sense(lexicon, "key"), draft
        )
    else:
        tables.write(journal.tables, draft, task.suffix)


def _annotate_here(label: Labeller, task: Task, folder: Path) -> tuple[pd.DataFrame, Path]:
    """The counts, and the finished output in `folder`."""
    sentences, draft = folder / "sentences.parquet", folder / "output"
    with Journal.open(folder) as journal:
        if not sentences.exists():
            task.read(list(task.files), sentences, cores=None)
        corpus = Corpus(sentences, task.language, cores=None)
        read_tally([sentences]).report()
        batches = corpus.batches(task.options.words, label.regions.matching)
        counts = label_all(label, batches, journal)
        write_output(label.lexicon, task, corpus, journal, draft)
    return counts, draft


def annotate(
    model: StrPath | SenseModel,
    corpus: StrPath | Sequence[StrPath],
    out: StrPath,
    words: str | Iterable[str] | None = None,
    *,
    format: str = "auto",
    text_column: str = "text",
    encoding: str = "utf-8",
    metadata: StrPath | None = None,
    name_pattern: str | None = None,
    metadata_encoding: str | None = None,
    encoder: StrPath | None = None,
    preset: str = DEFAULT_PRESET,
    device: str | None = None,
    profile: StrPath | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """Label all the occurrences of `words`, or of all the model's, in `corpus` (files, folders and globs).

    `out` ends in .csv, .jsonl, .parquet or .conllu. A call that was stopped resumes. The reading options are
    those of `build`, and `encoder` is the new place of a local model that has moved. `preset` is `exact`,
    `balanced` or `fast`. `profile` is a Snakemake profile's folder, with which the work is sharded over a
    cluster. `device` is as for `SenseModel`. Gives the `count` of each `word` and `sense`, with its `name`.
    """
    out, inputs = Path(out).expanduser(), [Path(metadata).expanduser()] if metadata else []
    if inputs and not inputs[0].is_file():
        raise InputError(f"corpus.metadata: no file at {metadata}")
    table = str(inputs[0].absolute()) if inputs else None
    preset, profile = check_preset(preset), find_profile(profile) if profile else None
    table_encoding = metadata_encoding and check_encoding(metadata_encoding)
    reading = Reading(
        check_format(format), text_column, check_encoding(encoding), table, name_pattern, table_encoding
    )
    own = [] if isinstance(model, SenseModel) else _own_files(model)
    paths = list_corpus([corpus] if isinstance(corpus, str | Path) else corpus, [*inputs, *own])
    files = dict(sorted(file_names(paths).items(), key=lambda file: file[1]))  # as `find` orders them
    sources = model.usages_.origin.sources if isinstance(model, SenseModel) else Folder(model).sources()
    _check_destination(out, [*paths, *inputs, *own], sources)
    lexicon = model._lexicon if isinstance(model, SenseModel) else read(model, encoder)
    if device:
        runtime = replace(lexicon.method.runtime, device=check_device(device))
        lexicon = replace(lexicon, method=replace(lexicon.method, runtime=runtime))
    regions = lexicon.regions
    options = Options(_stored_words(regions, words), reading, preset)
    task = Task(files, regions.language, out.suffix.lower(), options, lexicon.method.runtime.device)
    with showing(progress), naming(out), workplace(out, lexicon, [*paths, *inputs], options) as place:
        if profile:
            counts, finished = cluster.annotate(lexicon, task, place, profile)
        else:
            counts, finished = _annotate_here(Labeller(lexicon, preset), task, place.folder)
        with writing(out, sources) as draft:
            shutil.move(finished, draft)
    if absent := sorted(set(options.words) - set(counts["word"])):
        log.warning("Absent from the corpus: %s", some_of(absent))
    return counts
