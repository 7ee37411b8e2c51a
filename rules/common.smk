# The checked config, and the paths that several stages use.

import os
import re
import sys
from contextlib import ExitStack
from pathlib import Path

from snakemake.exceptions import WorkflowError
from snakemake.io import strip_wildcard_constraints

from wordregions.config import validate
from wordregions.config.catalog import BENCHMARKS, SPLITS
from wordregions.config.file import read_config
from wordregions.encoders import adapters
from wordregions.errors import InputError
from wordregions.experiment.data.sources import ELMO_ORIGINAL, Sources
from wordregions.experiment.jobs import PACKAGE, code_digest
from wordregions.files import DRAFT, lock, remove_drafts
from wordregions.induction.dbscan import BLOCK_ENTRIES
from wordregions.induction.samples import MOST_UNSAMPLED

try:
    for path in workflow.configfiles:  # Snakemake has read them, and let a repeated key pass
        read_config(path)
    cfg = validate(config)
    DOWNLOADS = f"{cfg.work_dir}/downloads"
    sources = Sources(cfg.data_dir, DOWNLOADS)
    CORPUS = sources.corpus(cfg.corpus.source)
    OWN = cfg.own_benchmarks()
    OWN_FILES = {name: list(map(sources.own, each.files)) for name, each in OWN.items()}
    FILES = {
        name: list(map(sources.path, BENCHMARKS[name].files)) for name in cfg.benchmarks() if name not in OWN
    }
    WORD_LISTS = [sources.own(path) for path in cfg.words.files]
except InputError as error:
    raise WorkflowError(str(error)) from None

IS_BEST = cfg.regions == "best"
# Whether the common words of a build are encoded word by word, as only some of their usages need it.
IN_STAGES = IS_BEST and not cfg.score and cfg.best.preset != "exact"
IN_STAGES &= (cfg.max_occurrences or 10**9) > MOST_UNSAMPLED
ADAPTERS = list(adapters.shipped())  # a job that pins a model runs again when these change
STORE = f"{cfg.work_dir}/vectors"
WORK = f"{cfg.work_dir}/runs/{cfg.run}"
RESULTS = f"{cfg.results_dir}/{cfg.run}"
BOOTSTRAP = {"resamples": cfg.bootstrap, "seed": cfg.seed}
DESCRIPTION = {
    "corpus": cfg.corpus.source,
    "local": cfg.data_dir is not None,
    "cap": cfg.max_occurrences,
    "model": cfg.encoder.model,
    "layer": sorted(cfg.encoder.layers) if IS_BEST else cfg.encoder.layer,
}

GPU = int(cfg.encoder.device == "cuda")
# Only a word with thousands of vectors is clustered on a GPU, and only with CUDA.
HAS_LARGE_WORDS = (cfg.max_occurrences or 10**9) ** 2 > BLOCK_ENTRIES
CLUSTERING_DEVICE = cfg.encoder.device if HAS_LARGE_WORDS and cfg.encoder.device != "mps" else "cpu"

# Each encoder is a branch: a prefix of the paths from encoding on. elmo.smk adds its own.
ENCODER_NAMES = {"": cfg.encoder.name}

# A user's own benchmark is read from a checked copy.
CATALOG = BENCHMARKS | OWN
for name, each in OWN.items():
    FILES[name] = [
        f"{WORK}/own/{name}/{split}.tsv" for split in (SPLITS if each.layout == "relations" else ["all"])
    ]

# Every value that each wildcard takes.
WILDCARDS = {
    "part": range(min(cfg.shards.corpus, len(CORPUS))),
    "shard": range(cfg.shards.encode),
    "group": range(cfg.shards.words),
    "slice": range(min(cfg.shards.sweep, len(cfg.sweep.settings()))),
    "task": ["similarity", "relations"],
    "relation": cfg.sets("relations.datasets"),
    "context": cfg.sets("context.datasets"),
    "sense_set": ["wic"] if "wic" in cfg.scored_by_best() else [],
    "hypernymy": [name for name in ("hyperlex", "wbless", "bibless") if name in cfg.scored_by_best()],
    "baseline": cfg.baselines.systems,
}


wildcard_constraints:
    branch="(?:elmo/)?",
    part=r"\d+",
    shard=r"\d+",
    group=r"\d+",
    slice=r"\d+",
    task="[a-z]+",
    relation=r"\w+",
    context="|".join(cfg.sets("context.datasets")) or "none",
    sense_set="wic",
    trial=r"[\w.@-]+",
    listing=r"\w+",
    batch=r"\d+",
    space=r"\d+",
    variant=r"[\w-]+",
    baseline=r"\w+",


def every(pattern, branch=""):
    """The paths of `pattern` for all values of its wildcards, in the main branch or in those given."""
    return expand(strip_wildcard_constraints(str(pattern)), branch=branch, **WILDCARDS)


def in_branch(pattern):
    """The same, in the job's own branch."""
    return every(pattern, "{branch}")


def log(name):
    return f"{WORK}/logs/{name}.log"


def timing(log_file):
    """The benchmark file that goes with a log file."""
    name = strip_wildcard_constraints(str(log_file)).removeprefix(f"{WORK}/logs/").removesuffix(".log")
    return f"{WORK}/benchmarks/{name}.tsv"


def stamps(paths):
    """Sizes and times of the user's files: Snakemake misses a file that is replaced by an older one."""
    own = [Path(path) for path in paths if not path.startswith((DOWNLOADS, f"{WORK}/own/"))]
    return [(path.stat().st_size, int(path.stat().st_mtime)) for path in own]


def corpus_part(wildcards):
    return CORPUS[int(wildcards.part) :: len(WILDCARDS["part"])]


def development_files(task):
    """Each development set's files. A relation set gives its train and val splits, never its test split."""
    if task == "similarity":
        return {name: FILES[name] for name in cfg.sets("similarity.dev")}
    return {name: FILES[name][:2] for name in cfg.sets("relations.datasets")}


def files_by_layout():
    layouts = {}
    for name, files in FILES.items():
        layouts.setdefault(CATALOG[name].layout, []).extend(files)
    return layouts


def corpus_and(files):
    """The corpus's data files and these, by their names in a record of provenance."""
    return {name: path for name, path in sources.used.items() if path in {*CORPUS, *files}}


def for_method(best, paper):
    """What differs between a run of `best` and one of the paper's methods."""
    return best if IS_BEST else paper


def shown(path, category, label, caption=None):
    """Put an output into `snakemake --report`, by default with the caption that has its name."""
    caption = f"captions/{caption or Path(path).stem}.rst"
    return report(path, caption=caption, category=category, labels={"Name": label})


def job_records():
    """The benchmark and log files of the rules defined so far that jobs.csv lists."""
    unlisted = {"fetch", "import_benchmark", "generate_elmo", "pin_elmo", "space", "ship_space"}
    unlisted |= {"lens", "ship_lens", "lessons", "states", "adapter", "ship_adapter"}
    unlisted |= {"own_forms", "ship_own_forms", "encode_common"}
    unlisted |= {"change_table", "inventory_table", "fetch_wordnet", "study_caps", "show_cap_study"}
    unlisted |= {"baseline_text", "train_baseline", "test_baseline", "baselines"}
    unlisted |= {"sweep_distances", "distances", "reference_distances"}
    unlisted |= {"encode_allennlp", "encode_contexts_allennlp"}  # counted as `encode`
    listed = [rule for rule in workflow.rules if rule.log and rule.name not in unlisted]
    logs = {rule.name: sorted(set(every(rule.log[0], list(ENCODER_NAMES)))) for rule in listed}
    return {name: {"benchmarks": list(map(timing, paths)), "logs": paths} for name, paths in logs.items()}


def time_every_job():
    """Give a `benchmark` to each rule that has a `log`. One without outputs must always run, so gets none."""
    for each in workflow.rules:
        if each.log and each.output:
            each.benchmark_modifier = each.log_modifier
            each.benchmark = timing(each.log[0])


def rerun_after_edits():
    """Give each rule a digest of its script and of all that this imports. Downloads are pinned, and stay."""
    for each in workflow.rules:
        is_download = each.name.startswith("fetch") or re.fullmatch(r"pin_(\w+_)?model", each.name)
        if each.script and not is_download:
            each.set_params(code=code_digest(Path(str(each.basedir), each.script)))


def claim_run():
    """Lock the run for as long as the result is kept, and delete the drafts that a killed one left."""
    held = ExitStack()
    try:
        held.enter_context(lock(Path(WORK, "run.lock"), wait=False))
    except BlockingIOError:
        raise WorkflowError(
            f"another Snakemake is using {WORK}; wait for it, or choose another `run`"
        ) from None
    remove_drafts([*Path(WORK).rglob(f"{DRAFT}*"), *Path(RESULTS).rglob(f"{DRAFT}*")])
    return held
