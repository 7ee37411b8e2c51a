"""Read WiC and SemEval-2010, whose words are lemmas that occur inflected."""

import tarfile
import zipfile
from xml.etree import ElementTree

import pandas as pd

from wordregions.corpus.text.segmenters import token_spans
from wordregions.errors import InputError
from wordregions.experiment.data.rows import read_rows
from wordregions.experiment.data.sources import xml_files
from wordregions.files import StrPath
from wordregions.spelling import fold, headword, shared_start

WIC_SPLITS = ("train", "dev", "test")
COLUMNS = ["word", "text", "start", "end"]  # of an occurrence
BOTH_SIDES = [name + side for side in "12" for name in COLUMNS]


def token_span(text: str, index: int) -> tuple[int, int]:
    words = text.split(" ")
    start = sum(len(word) + 1 for word in words[:index])
    return start, start + len(words[index])


def read_wic(path: StrPath, splits: tuple[str, ...] = WIC_SPLITS) -> pd.DataFrame:
    """Columns word, text, start and end for sides 1 and 2, then split, and `same` if one sense is meant."""
    rows = []
    try:
        with zipfile.ZipFile(path) as archive:
            for split in splits:
                data = archive.read(f"{split}/{split}.data.txt").decode().splitlines()
                gold = archive.read(f"{split}/{split}.gold.txt").decode().splitlines()
                for line, label in zip(data, gold, strict=True):
                    word, _, places, *texts = line.split("\t")
                    first, second = (
                        (headword(word), text, *token_span(text, int(place)))
                        for text, place in zip(texts, places.split("-"), strict=True)
                    )
                    rows.append((*first, *second, split, label == "T"))
    except (zipfile.BadZipFile, LookupError, ValueError) as error:
        raise InputError(f"{path} is not laid out as WiC_dataset.zip: {error}") from error
    return pd.DataFrame(rows, columns=[*BOTH_SIDES, "split", "same"])


def find_lemma(text: str, lemma: str) -> tuple[int, int]:
    """The span of the first English word that is `lemma` or a form of it; failing that, of the most alike."""
    from simplemma import lemmatize

    def likeness(span: tuple[int, int]) -> tuple[bool, int]:
        form = fold(text[slice(*span)])
        is_form = lemma in (form, lemmatize(form, lang="en"))
        return is_form, 0 if is_form else shared_start(form, lemma)

    return max(token_spans(text), key=likeness)


def read_semeval(path: StrPath) -> pd.DataFrame:
    """Columns item (`access.n`), instance, word, and text, start and end for the marked sentence."""
    rows = []
    try:
        for file, stream in xml_files(path):
            word = headword(file.name.split(".")[0])
            for instance in ElementTree.parse(stream).getroot():
                text = " ".join(instance.findtext("TargetSentence", "").split())
                rows.append((file.stem, instance.tag, word, text, *find_lemma(text, word)))
    except (tarfile.TarError, EOFError, ElementTree.ParseError, ValueError) as error:
        raise InputError(f"{path} is not laid out as SemEval-2010's test_data.tar.gz: {error}") from error
    table = pd.DataFrame(rows, columns=["item", "instance", *COLUMNS])
    return table.sort_values("item", kind="stable", ignore_index=True)


def read_key(path: StrPath) -> pd.Series:
    """A SemEval key: each instance's sense."""
    return pd.Series({row.cells[1]: row.cells[2] for row in read_rows(path, 3, lambda cells: False)})


def as_headwords(rows: pd.DataFrame) -> pd.DataFrame:
    """Rows (word, text, start, end) with each word written in place of its inflected form."""
    texts, ends = [], []
    for word, text, start, end in rows[COLUMNS].itertuples(index=False):
        form = text[start:end] if fold(text[start:end]) == word else word
        texts.append(text[:start] + form + text[end:])
        ends.append(start + len(form))
    return rows.assign(text=texts, end=ends)
