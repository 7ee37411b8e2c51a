"""Read the sets in which people have given each usage of a word its sense.

A reader gives the columns word, text, start, end and `gold`. Where people rated pairs instead, each pair is
two rows that follow one another, and `gold` is its rating.
"""

import tarfile
from collections.abc import Callable, Sequence
from functools import partial
from lzma import LZMAError

import pandas as pd

from wordregions.config.catalog import COMEDI_LANGUAGES
from wordregions.corpus.text.segmenters import token_spans
from wordregions.errors import InputError
from wordregions.experiment.data.sense_sets import COLUMNS, read_key, read_semeval, token_span
from wordregions.experiment.data.sources import archive_files, archive_table
from wordregions.experiment.data.usage_graphs import DEFINED_SENSES, GRAPHS, UNJUDGED, read_graphs
from wordregions.files import StrPath, hash64
from wordregions.spelling import fold, headword, shared_start

LABELLED = [*COLUMNS, "gold"]
COARSEWSD_CAP = 200  # usages a word; the commonest has over 6,000


def read_coarsewsd(path: StrPath, split: str, cap: int | None = COARSEWSD_CAP) -> pd.DataFrame:
    """A seeded sample of each word's usages."""
    files, rows = archive_files(path), []
    for word in sorted({name.split("/")[0] for name in files}):
        lines = files[f"{word}/{split}.data.txt"].decode().strip().split("\n")
        pairs = zip(lines, files[f"{word}/{split}.gold.txt"].decode().split(), strict=True)
        for line, label in sorted(pairs, key=lambda pair: hash64(pair[0]))[:cap]:
            place, text = line.split("\t")
            rows.append((word, text, *token_span(text, int(place)), label))
    return pd.DataFrame(rows, columns=LABELLED)


def _read_semcor_wsi(path: StrPath) -> pd.DataFrame:
    """A lemma is one word, whatever its parts of speech."""
    table = pd.read_csv(path, dtype=str, keep_default_na=False)
    spans = table["position"].str.extract(r"(\d+), (\d+)").astype(int)
    words, texts = table["lemma"].map(headword), table["sentence"].str.replace("_", " ")
    columns = words, texts, spans[0], spans[1], table["pos"] + table["wnsn"]
    return pd.DataFrame(dict(zip(LABELLED, columns, strict=True)))


def _read_usage_graphs(path: StrPath, clusters: str = GRAPHS) -> pd.DataFrame:
    """Those that nobody could judge are left out."""
    rows = read_graphs(archive_files(path), clusters)
    return rows.loc[rows["gold"] != UNJUDGED, LABELLED].reset_index(drop=True)


def _read_other_german_words(path: StrPath) -> pd.DataFrame:
    """DWUG DE without the words of DWUG DE Sense, which is a development set."""
    rows, development = _read_usage_graphs(path), _read_usage_graphs(path, DEFINED_SENSES)
    return rows[~rows["word"].isin(development["word"])].reset_index(drop=True)


def _russe_span(text: str, word: str, positions: str) -> tuple[int, int]:
    """The token at the first of the `positions`, whose ends are unreliable; else that most like the word."""
    spans = list(token_spans(text))
    if positions:
        marked = int(positions.partition("-")[0])
        spans = [span for span in spans if span[0] <= marked < span[1]] or spans
    return max(spans, key=lambda span: shared_start(fold(text[slice(*span)]), word))


def _read_russe(path: StrPath, part: str) -> pd.DataFrame:
    rows = []
    for use in archive_table(archive_files(path), f"{part}/train.csv").itertuples():
        word = headword(use.word)
        rows.append((word, use.context, *_russe_span(use.context, word, use.positions), use.gold_sense_id))
    return pd.DataFrame(rows, columns=LABELLED)


def _read_comedi(path: StrPath, folder: str) -> pd.DataFrame:
    files, rows = archive_files(path), []
    uses = {use.identifier: use for use in archive_table(files, f"{folder}/uses.tsv").itertuples()}
    for pair in archive_table(files, f"{folder}/labels.tsv").itertuples():
        for use in (uses[pair.identifier1], uses[pair.identifier2]):
            start, end = map(int, use.indices_target_token.split(":"))
            rows.append((headword(use.lemma), use.context, start, end, float(pair.median_cleaned)))
    return pd.DataFrame(rows, columns=LABELLED)


def _read_semeval(path: StrPath, key_file: StrPath) -> pd.DataFrame:
    instances, key = read_semeval(path), read_key(key_file)
    if missing := set(instances["instance"]) - set(key.index):
        raise InputError(f"SemEval's key lacks {len(missing)} instances, such as {min(missing)}")
    return instances.assign(gold=instances["instance"].map(key))[LABELLED]


READERS: dict[str, Callable[..., pd.DataFrame]] = {
    "coarsewsd": partial(read_coarsewsd, split="test"),
    "coarsewsd_dev": partial(read_coarsewsd, split="train"),
    "semcor_wsi": _read_semcor_wsi,
    "semcor_wsi_dev": _read_semcor_wsi,
    "dwug_en": _read_usage_graphs,
    "nordiachange": _read_usage_graphs,
    "semeval2010": _read_semeval,
    "dwug_de_sense": partial(_read_usage_graphs, clusters=DEFINED_SENSES),
    "dwug_de": _read_other_german_words,
    "russe_bts": partial(_read_russe, part="bts-rnc"),
    "russe_active_dev": partial(_read_russe, part="active-dict"),
    "russe_active": partial(_read_russe, part="active-rnc"),
    "russe_wiki": partial(_read_russe, part="wiki-wiki"),
    **{
        f"comedi_{code}{suffix}": partial(_read_comedi, folder=f"{split}/{language.lower()}")
        for code, language in COMEDI_LANGUAGES.items()
        for suffix, split in [("", "test_hidden1"), ("_dev", "dev")]
    },
}


def read_labelled(name: str, files: Sequence[StrPath]) -> pd.DataFrame:
    try:
        rows = READERS[name](*files)
    except InputError:
        raise
    except (tarfile.TarError, LZMAError, EOFError, LookupError, ValueError, AttributeError) as error:
        raise InputError(f"{files[0]} is not laid out as {name}: {error!r}") from error
    if rows.empty:
        raise InputError(f"{files[0]} is not laid out as {name}: it has no usages")
    return rows
