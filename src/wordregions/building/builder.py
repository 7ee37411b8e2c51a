"""Build the senses of a user's corpus, and save them."""

import dataclasses
import logging
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from wordregions import corpus as corpus_package
from wordregions.building import workflow
from wordregions.building.announcing import announce
from wordregions.building.earlier import earlier_model, save_over, settings_to_keep
from wordregions.building.inventories import inventory_files, inventory_for, with_inventory
from wordregions.building.settings import TOP, list_corpus, make_config, merged
from wordregions.config import Config
from wordregions.config.catalog import SENSE_SETS
from wordregions.corpus.order import sample_documents
from wordregions.corpus.own_files import BUILD_LOCK
from wordregions.corpus.reading import file_names, read_files
from wordregions.corpus.search.advice import advise
from wordregions.corpus.search.corpus import Corpus
from wordregions.corpus.search.variants import forms_by_word, report_forms
from wordregions.corpus.search.word_lists import read_entries
from wordregions.corpus.sentences import count_sentences, read_tally, write_sentences
from wordregions.corpus.tally import Tally
from wordregions.errors import InputError, some_of
from wordregions.files import (
    StrPath,
    atomic,
    check_encoding,
    hash64,
    lock,
    no_formula,
    read_json,
    remove_drafts,
    write_csv,
)
from wordregions.induction.recipe import changes_from
from wordregions.inventory.inventory import Inventory, as_inventory
from wordregions.model.estimator import SenseModel
from wordregions.model.lexicon import Lexicon
from wordregions.model.method import Arguments
from wordregions.model.sense_regions import SenseRegions
from wordregions.model.storage.folder import Folder
from wordregions.model.storage.layout import FILES, HEADER
from wordregions.model.storage.reading import load_senses
from wordregions.outputs import ours_among
from wordregions.progress import showing
from wordregions.queries import Matching
from wordregions.usages import Usages

FEW = 20  # occurrences; with fewer, a word's senses are seldom told apart
SHARD_USAGES = 10_000  # that one job on a cluster encodes, at most and roughly
MOST_SHARDS = 256
MANY = 1000  # usages that a word is taken to have, before they are counted
_COUNTS_HEADER = b"word,count,status\n"

log = logging.getLogger(__name__)


def _check_destination(out: Path, inputs: Sequence[Path]) -> None:
    """A build replaces only what an earlier build wrote."""
    if out.exists() and not out.is_dir():
        raise InputError(f"{out} is a file; the regions need a folder")
    if (out / HEADER).exists():
        raise InputError(f"{out} is itself a regions folder; give the folder above it, or a new one")
    folder = Folder(out / "regions")
    folder.check_writable(FILES)
    if (counts := out / "word_counts.csv").exists():
        is_read = any(path.exists() and counts.samefile(path) for path in inputs)
        if is_read or not (folder.has_model() and counts.read_bytes().startswith(_COUNTS_HEADER)):
            raise InputError(f"{counts} would be replaced; move it, or choose another folder")


def _is_whole(sentences: Path) -> bool:
    with suppress(OSError, ValueError):
        return count_sentences([sentences]) >= 0
    return False


def _read_corpus(files: Sequence[Path], cfg: Config, work: Path, cores: int | None) -> Corpus:
    """The sentences are kept, and serve the next build unless the files, settings or readers change."""
    read = [*files, *map(Path, filter(None, [cfg.corpus.metadata]))]
    stamps = [(file, file.stat().st_size, file.stat().st_ctime_ns) for file in read]
    code = [path.read_bytes() for path in sorted(Path(corpus_package.__file__).parent.rglob("*.py"))]
    kept = work / f"wordregions-{hash64(stamps, cfg.corpus, cfg.seed, code):016x}.sentences"
    if not _is_whole(kept):
        names, articles, tally = file_names(files), cfg.corpus.articles, Tally()
        documents = read_files(names, tally=tally, **cfg.reading())
        if articles:
            orders = np.fromiter((each.order for each in read_files(names, **cfg.reading())), np.uint64)
            highest = sample_documents(orders, articles)["highest"]
            documents = (each for each in documents if each.order <= highest)
        for stale in work.glob(f"wordregions-{'[0-9a-f]' * 16}.sentences"):
            stale.unlink()
        with atomic(kept) as draft:
            write_sentences(documents, draft, cfg.corpus.language, cfg.corpus.min_words, tally, cores)
    corpus = Corpus(kept, cfg.corpus.language, cfg.seed, cores)
    read_tally([kept]).report()
    return corpus


def _report(frequencies: Mapping[str, int]) -> Mapping[str, int]:
    """Warn of absent and rare words."""
    if absent := [word for word, count in frequencies.items() if not count]:
        log.warning("Absent from the corpus, so without regions: %s", some_of(absent))
    if rare := [f"{word} ({count})" for word, count in frequencies.items() if 0 < count < FEW]:
        log.warning("Too rare for reliable senses, with under %d occurrences: %s", FEW, some_of(rare))
    if len(absent) == len(frequencies):
        raise InputError("none of the words occurs in the corpus")
    return frequencies


def _report_language(language: str) -> None:
    scored = {each.language for each in SENSE_SETS.values()} | {"nb"}  # NorDiaChange is mostly in Bokmål
    if language not in scored:
        log.warning(
            "Senses in the language %r have not been scored against people's. Read their lines before you "
            "rely on them.",
            language,
        )


def _fit_here(model: SenseModel, corpus: Corpus, cfg: Config, dry_run: bool) -> Mapping[str, int]:
    listed = [word for path in cfg.words.files for word in read_entries(path, cfg.words.encoding)]
    words, matching = cfg.words.extra + listed, Matching(**cfg.words.matching())
    sampling: dict[str, Any] = {
        "balance": cfg.balance,
        "top_cap": cfg.words.top_occurrences,
        "over_time": True,
    }
    usages = corpus.find(words, cfg.max_occurrences, cfg.words.top, matching=matching, **sampling)
    report_forms(usages.origin, corpus.counts)
    advise(usages.origin, cfg.max_occurrences if cfg.balance else None)
    counts, background = _report(usages.origin.frequencies), cfg.best.background
    if background.source == "corpus":
        model.space = corpus.background(background.words, background.occurrences)
    announce(model, usages)
    if not dry_run:
        model.fit(usages)
    return counts


def _fit_by_workflow(
    files: Sequence[Path], cfg: Config, options: list[str], work: Path
) -> tuple[SenseModel, Mapping[str, int]]:
    named = len(cfg.words.extra) or (0 if cfg.words.top else TOP)  # a guess, if only files list them
    cap = min(cfg.max_occurrences or MANY, MANY)
    usages = named * cap + (cfg.words.top or 0) * (cfg.words.top_occurrences or cap)
    jobs = min(2 + usages // SHARD_USAGES, MOST_SHARDS)
    shards = {"corpus": MOST_SHARDS, "encode": jobs, "words": jobs}
    changes = {
        "corpus": {"source": list(map(str, files))},
        "shards": shards | cfg.shards.model_dump(exclude_unset=True),
    }
    settings = merged(cfg.model_dump(), changes)
    workflow.make(settings, options, work)
    run, model = work / "runs" / cfg.run, SenseModel.load(work / cfg.results_dir / cfg.run)
    parts = range(min(settings["shards"]["corpus"], len(files)))
    read_tally(run / "sentences" / f"{part}.parquet" for part in parts).report()
    frequencies = pd.read_parquet(run / "counts.parquet").set_index("word")["count"].to_dict()
    forms = forms_by_word(read_json(run / "search.json")["forms"])
    origin = dataclasses.replace(model.usages_.origin, frequencies=frequencies, forms=forms)
    report_forms(origin, [pd.read_parquet(run / "word_counts" / f"{part}.parquet") for part in parts])
    advise(origin, cfg.max_occurrences if cfg.balance else None)
    return model, _report(frequencies)


def _as_built(lexicon: Lexicon, granularity: str, sources: Sequence[str]) -> Lexicon:
    """A config has the whole recipe, and no granularity. `sources` are the outputs that were read."""
    method, usages = lexicon.method, lexicon.usages
    assert method.recipe
    arguments = Arguments(
        granularity,
        changes_from(granularity, method.recipe),
        method.arguments.templates,
        method.arguments.preset,
    )
    usages = Usages(usages.table, dataclasses.replace(usages.origin, sources=sources))
    return Lexicon(
        dataclasses.replace(method, arguments=arguments), usages, {each.word: each for each in lexicon}
    )


def _write_counts(frequencies: Mapping[str, int], out: Path) -> None:
    rows = [(word, n, "absent" if not n else "rare" if n < FEW else "ok") for word, n in frequencies.items()]
    write_csv(
        out / "word_counts.csv", pd.DataFrame(rows, columns=["word", "count", "status"]).map(no_formula)
    )


def build(
    corpus: StrPath | Sequence[StrPath],
    out: StrPath,
    words: StrPath | Sequence[StrPath] | None = None,
    top: int | None = None,
    model: str | None = None,
    language: str | None = None,
    *,
    inventory: Inventory | StrPath | None = None,
    granularity: str | None = None,
    replace: bool = False,
    device: str | None = None,
    precision: str | None = None,
    preset: str | None = None,
    max_occurrences: int | None = None,
    lemmas: bool = False,
    case_sensitive: bool = False,
    balance: str | None = None,
    metadata: StrPath | None = None,
    name_pattern: str | None = None,
    format: str | None = None,
    text_column: str | None = None,
    encoding: str | None = None,
    words_encoding: str | None = None,
    metadata_encoding: str | None = None,
    work: StrPath | None = None,
    cores: int | None = None,
    profile: StrPath | None = None,
    config: Mapping[str, Any] | None = None,
    dry_run: bool = False,
    progress: bool = True,
) -> SenseRegions | None:
    """Find the senses of `words` (a list, or a word list's path) or of the `top` content words of `corpus`
    (files, folders and globs), and save them in `out`. A second call resumes the first.

    The words that `out` has already are kept, and so are its `inventory` and `granularity`, unless `replace`
    is set. `inventory` is as for `SenseModel`. Without `words` or `top`, a file's headwords are the words.
    `find` describes the words, and the arguments that it shares with this. `precision` is the encoder's:
    `auto`, `float32`, `bfloat16` or `int8`, and `preset` is as for `SenseModel`. `max_occurrences` is by
    default 5,000, and 100 for the `top` words. Past it, a word's lines are spread over the years.
    `profile` is a Snakemake profile's folder, with which the work is sharded over a cluster. `config` sets
    any other key of config.yaml. With `dry_run`, it stops before encoding and returns None.
    """
    out = Path(out).expanduser().absolute()
    work = Path(work).expanduser().absolute() if work else out / "work"
    if cores is not None and cores < 1:
        raise InputError("cores must be 1 or more")
    profile = profile and workflow.find_profile(profile)
    entries = [Path(words)] if isinstance(words, str | Path) else list(() if words is None else words)
    if words is not None and not entries:
        raise InputError("the word list is empty")
    lists = [each.expanduser() for each in entries if isinstance(each, Path)]
    inputs = [*lists, *([Path(metadata).expanduser()] if metadata else []), *inventory_files(inventory)]
    _check_destination(out, inputs)
    asked = [each for each in entries if not isinstance(each, Path)]
    for path in lists:
        asked += read_entries(path, check_encoding(words_encoding or encoding or "utf-8"))
    listed = None if inventory is None else as_inventory(inventory, words_encoding or encoding or "utf-8")
    if listed and not (asked or top or listed.has_wordnet or (config or {}).get("words")):
        asked += listed.words
    own = [out / "regions", out / "word_counts.csv", work, *inputs]
    files = list_corpus([corpus] if isinstance(corpus, str | Path) else corpus, own)
    earlier = None if replace else earlier_model(out)
    granularity = granularity or (earlier.method.arguments.granularity if earlier else "coarse")
    kept = merged(settings_to_keep(earlier, asked, language) if earlier else {}, config or {})
    reading = {
        "format": format,
        "text_field": text_column,
        "encoding": encoding,
        "name_pattern": name_pattern,
        "metadata_encoding": metadata_encoding,
    }
    matching = {"lemmas": lemmas or None, "case_sensitive": case_sensitive or None}
    given = {
        "corpus": reading | {"language": language, "metadata": metadata and str(Path(metadata).expanduser())},
        "words": matching | {"extra": sorted(asked) or None, "top": top},
        "balance": balance,
        "best": {"preset": preset},
        "encoder": {"model": model and str(model), "precision": precision, "device": device},
        "max_occurrences": max_occurrences,
    }
    cfg, encoder = make_config(given, kept, granularity)
    if cfg.corpus.metadata:  # it may lie among the corpus's files
        files = [file for file in files if not file.samefile(cfg.corpus.metadata)] or files
    _report_language(cfg.corpus.language)
    listed = inventory_for(listed, cfg, earlier)

    with showing(progress), lock(out / BUILD_LOCK), lock(work / "build.lock"):
        workflow.wait_for_stopped(work / workflow.LOCK)
        remove_drafts([*out.iterdir(), *work.iterdir()])
        if (profile or cfg.words.benchmarks) and not dry_run:  # only the workflow fetches benchmarks
            options = ["--cores", str(cores or "all"), *(["--profile", str(profile)] if profile else [])]
            fitted, counts = _fit_by_workflow(files, with_inventory(cfg, listed, work), options, work)
        else:
            arguments: dict[str, Any] = cfg.model_options() | {"inventory": listed}
            fitted = SenseModel(
                encoder, **arguments, store=work / "vectors", threads=cores, progress=progress
            )
            counts = _fit_here(fitted, _read_corpus(files, cfg, work, cores), cfg, dry_run)
        if dry_run:
            return None
        built = _as_built(fitted._lexicon, granularity, ours_among([*files, *inputs, *cfg.words.files]))
        saved = save_over(built, Folder(out / "regions"), fitted, keeps_words=not replace)
        _write_counts({**counts, **saved.origin.frequencies}, out)
        return load_senses(out, "build", device=cfg.encoder.device)
