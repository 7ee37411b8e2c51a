"""The benchmarks that the workflow knows, whose files are paths inside a `data_dir`, and a user's own."""

import re
from pathlib import Path
from typing import NamedTuple

from wordregions.errors import InputError


class Benchmark(NamedTuple):
    label: str
    layout: str  # which reader takes its files
    role: str  # which config list may name it; `words.benchmarks` may name any
    files: tuple[str, ...]


def _similarity(label: str, stem: str, role: str = "similarity.test") -> Benchmark:
    return Benchmark(label, "similarity", role, (f"word-sim/EN-{stem}.txt",))


def _relations(label: str, folder: str) -> Benchmark:
    files = tuple(f"{folder}/{split}.tsv" for split in ("train", "val", "test"))
    return Benchmark(label, "relations", "relations.datasets", files)


BENCHMARKS = {
    "ws353": _similarity("WS-353", "WS-353-ALL", "similarity.dev"),
    "simlex": _similarity("SimLex", "SIMLEX-999"),
    "men": _similarity("MEN", "MEN-TR-3k"),
    "mc": _similarity("MC", "MC-30"),
    "rg": _similarity("RG", "RG-65"),
    "yp": _similarity("YP", "YP-130"),
    "mturk287": _similarity("MTurk-287", "MTurk-287"),
    "mturk771": _similarity("MTurk-771", "MTurk-771"),
    "rw": _similarity("RW", "RW-STANFORD"),
    "bless": _relations("BLESS", "lexnet/BLESS"),
    "root09": _relations("ROOT09", "lexnet/ROOT09"),
    "evalution": _relations("EVALution", "lexnet/EVALution"),
    "relation_sample": _relations("Relation sample", "samples/relations"),
    "scws": Benchmark("SCWS", "context", "context.datasets", ("scws/ratings.txt",)),
    "context_sample": Benchmark("Context sample", "context", "context.datasets", ("samples/contexts.tsv",)),
    "simverb_dev": Benchmark("SimVerb-dev", "simverb", "best.benchmarks", ("word-sim/SimVerb-500-dev.txt",)),
    "hyperlex": Benchmark("HyperLex", "relations", "best.benchmarks", ("hypernymy/hyperlex_rnd.tsv",)),
    "wbless": Benchmark("WBLESS", "relations", "best.benchmarks", ("hypernymy/wbless.tsv",)),
    "bibless": Benchmark("BIBLESS", "relations", "best.benchmarks", ("hypernymy/bibless.tsv",)),
    "wic": Benchmark("WiC", "wic", "best.benchmarks", ("wic/WiC_dataset.zip",)),
    "semeval2010": Benchmark("SemEval-2010", "semeval", "best.benchmarks", ("semeval2010/test_data.tar.gz",)),
}
SEMEVAL_KEY = "semeval2010/all.key"  # needed only to score it


class SenseSet(NamedTuple):
    """Usages to which people have given senses, or pairs of usages that they have rated."""

    label: str
    files: tuple[str, ...]
    metric: str  # its headline
    granularity: str = "coarse"  # the one that aims at its senses
    is_test: bool = True
    language: str = "en"

    @property
    def has_pairs(self) -> bool:
        return self.metric == "spearman"


_COARSEWSD, _SEMCOR_WSI = "senses/CoarseWSD-20.tar.xz", "senses/semcorwsi_dataset_all_{}.csv.xz"
_DWUG_DE, _RUSSE, _COMEDI = (
    ("senses/dwug_de.tar.xz",),
    ("senses/russe.tar.xz",),
    ("senses/comedi.tar.xz",),
)
COMEDI_LANGUAGES = {"zh": "Chinese", "es": "Spanish", "sv": "Swedish"}
SENSE_SETS = {
    "coarsewsd": SenseSet("CoarseWSD-20", (_COARSEWSD,), "ari"),
    "semcor_wsi": SenseSet("SemCor-WSI", (_SEMCOR_WSI.format("test"),), "bcubed"),
    "dwug_en": SenseSet("DWUG EN", ("senses/dwug_en.tar.xz",), "ari"),
    "semeval2010": SenseSet(
        "SemEval-2010", (*BENCHMARKS["semeval2010"].files, SEMEVAL_KEY), "fv_mean", "fine"
    ),
    "coarsewsd_dev": SenseSet("CoarseWSD-20 train", (_COARSEWSD,), "ari", is_test=False),
    "semcor_wsi_dev": SenseSet("SemCor-WSI dev", (_SEMCOR_WSI.format("dev"),), "bcubed", is_test=False),
    "nordiachange": SenseSet(
        "NorDiaChange", ("senses/nordiachange_subset1.tar.xz",), "ari", is_test=False, language="no"
    ),
    "dwug_de_sense": SenseSet("DWUG DE Sense", _DWUG_DE, "ari", is_test=False, language="de"),
    "dwug_de": SenseSet("DWUG DE", _DWUG_DE, "ari", language="de"),
    "russe_bts": SenseSet("RUSSE bts-rnc", _RUSSE, "ari", is_test=False, language="ru"),
    "russe_active_dev": SenseSet("RUSSE active-dict", _RUSSE, "ari", is_test=False, language="ru"),
    "russe_active": SenseSet("RUSSE active-rnc", _RUSSE, "ari", language="ru"),
    "russe_wiki": SenseSet("RUSSE wiki-wiki", _RUSSE, "ari", language="ru"),
    **{
        f"comedi_{code}": SenseSet(f"CoMeDi {name}", _COMEDI, "spearman", language=code)
        for code, name in COMEDI_LANGUAGES.items()
    },
    **{
        f"comedi_{code}_dev": SenseSet(
            f"CoMeDi {name} dev", _COMEDI, "spearman", is_test=False, language=code
        )
        for code, name in COMEDI_LANGUAGES.items()
    },
}
NOAD, AM2ICO = "training/noad.tar.xz", "training/am2ico.tar.xz"  # the adapters learn from these
# The config lists that also take the path of a user's own benchmark.
LAYOUTS = {
    "similarity.dev": "similarity",
    "similarity.test": "similarity",
    "relations.datasets": "relations",
    "context.datasets": "context",
}
SPLITS = {"train": "train(ing)?", "val": "val(id(ation)?)?|dev", "test": "test"}
# Names of other rows, files and columns, and those that a CSV reader would not keep as text.
_RESERVED = re.compile(
    r"micro|(background|probes)_\d+|\d.*|nan|null|inf(inity)?|true|false|system|settings|source"
)


def is_sample(name: str) -> bool:
    return name in BENCHMARKS and BENCHMARKS[name].files[0].startswith("samples/")


def dataset_name(entry: str) -> str:
    """What metrics.csv calls a config entry: a known name itself, and a path by its last part."""
    if entry in BENCHMARKS:
        return entry
    name = re.sub(r"\W+", "_", Path(entry).absolute().stem.lower())
    return f"own_{name}" if name in BENCHMARKS or _RESERVED.fullmatch(name) else name


def own_benchmark(entry: str, role: str) -> Benchmark:
    """Its `files` are the user's: one, or a relation folder's three."""
    path, layout = Path(entry), LAYOUTS[role]
    if not path.is_dir():
        return Benchmark(path.stem, layout, role, (entry,))
    if layout != "relations":
        raise InputError(f"{entry} is a folder; name the file")
    files = []
    for split, pattern in SPLITS.items():
        found = [str(file) for file in path.iterdir() if re.fullmatch(pattern, file.stem, re.I)]
        if len(found) != 1:
            raise InputError(
                f"{entry} must hold one file named {split}, such as {split}.csv; it has {len(found)}"
            )
        files += found
    return Benchmark(path.name, layout, role, tuple(files))
