"""Read sense-tagged usages from SemCor and WordNet's examples and definitions, in NLTK's data."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

import pandas as pd
from simplemma import lemmatize

from wordregions.errors import InputError
from wordregions.experiment.data.sense_sets import COLUMNS
from wordregions.files import StrPath

Tagged = tuple[str, str, int, int, str]  # word, text, start, end and WordNet's sense key
_DATA_FILES = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}  # by a sense key's first digit


def _semcor(folder: Path) -> Iterator[Tagged]:
    """Without proper names, and without the usages that were given two senses."""
    for path in sorted(folder.glob("*/tagfiles/*.xml")):
        for sentence in ElementTree.parse(path).iter("s"):
            forms = [(token.text or "").replace("_", " ") for token in sentence]
            text, start = " ".join(forms), 0
            for token, form in zip(sentence, forms, strict=True):
                lemma, sense = token.get("lemma"), token.get("lexsn")
                if lemma and sense and ";" not in sense and not token.get("pn") and form.strip():
                    yield lemma, text, start, start + len(form), f"{lemma}%{sense}"
                start += len(form) + 1


def _first_use(example: str, keys: dict[str, str]) -> Iterator[Tagged]:
    for token in re.finditer("[A-Za-z]+", example):
        form = token[0].lower()
        if (lemma := form if form in keys else lemmatize(form, lang="en")) in keys:
            yield lemma, example, token.start(), token.end(), keys[lemma]
            return


def _wordnet(folder: Path) -> Iterator[tuple[dict[str, str], str]]:
    """Each synset's sense keys, by lemma, and its gloss."""
    keys: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    for key, synset, *_ in map(str.split, (folder / "index.sense").read_text(encoding="utf-8").splitlines()):
        lemma, _, sense = key.partition("%")
        keys[_DATA_FILES[sense[0]], synset][lemma] = key
    for part in sorted(set(_DATA_FILES.values())):
        for line in (folder / f"data.{part}").read_text(encoding="utf-8").splitlines():
            yield keys[part, line[:8]], line.partition("|")[2]


def _examples(folder: Path) -> Iterator[Tagged]:
    for keys, gloss in _wordnet(folder):
        for example in re.findall('"([^"]+)"', gloss):
            yield from _first_use(example, keys)


def _definitions(folder: Path) -> Iterator[Tagged]:
    """Each as a usage: the word, a colon and the definition."""
    for keys, gloss in _wordnet(folder):
        definition = gloss.partition('"')[0].strip("; ")
        for lemma, key in keys.items():
            yield lemma, f"{lemma.replace('_', ' ')}: {definition}", 0, len(lemma), key


def read_tagged(nltk_data: StrPath) -> pd.DataFrame:
    """Columns word, text, start, end, `gold` and `source`."""
    semcor, wordnet = (Path(nltk_data, "corpora", name) for name in ("semcor", "wordnet"))
    if not (any(semcor.glob("*/tagfiles/*.xml")) and (wordnet / "index.sense").is_file()):
        raise InputError(
            f"agreement.nltk_data: {nltk_data} needs corpora/semcor and corpora/wordnet, unpacked"
        )
    sources = {"semcor": _semcor(semcor), "example": _examples(wordnet), "definition": _definitions(wordnet)}
    rows = [(*usage, source) for source, usages in sources.items() for usage in usages]
    return pd.DataFrame(rows, columns=[*COLUMNS, "gold", "source"])
