"""Read MASC with the New Oxford American Dictionary's senses, and the map from WordNet's senses to those."""

from collections.abc import Iterator, Mapping
from xml.etree import ElementTree

import pandas as pd

from wordregions.experiment.data.sense_sets import COLUMNS

_NEW_SENTENCE = ("SENTENCE_BREAK", "PARAGRAPH_BREAK")


def _sentences(document: bytes) -> Iterator[list[ElementTree.Element]]:
    sentence: list[ElementTree.Element] = []
    for token in ElementTree.fromstring(document):
        if sentence and token.get("break_level") in _NEW_SENTENCE:
            yield sentence
            sentence = []
        sentence.append(token)
    yield sentence


def _tagged(sentence: list[ElementTree.Element]) -> list[tuple[str, str, int, int, str]]:
    text, targets = "", []
    for token in sentence:
        if text and token.get("break_level") != "NO_BREAK":
            text += " "
        start, text = len(text), text + token.attrib["text"]
        if token.get("sense") and token.get("lemma"):
            targets.append((token.attrib["lemma"], start, len(text), token.attrib["sense"]))
    return [(lemma, text, start, end, sense) for lemma, start, end, sense in targets]


def read_masc(files: Mapping[str, bytes]) -> pd.DataFrame:
    """Columns word, text, start, end, `gold` and `source`. The set's other half repeats SemCor."""
    documents = [files[name] for name in sorted(files) if name.startswith("masc/")]
    rows = [usage for document in documents for each in _sentences(document) for usage in _tagged(each)]
    return pd.DataFrame(rows, columns=[*COLUMNS, "gold"]).assign(source="masc")


def read_map(files: Mapping[str, bytes]) -> dict[str, list[str]]:
    """The WordNet sense keys that each of the dictionary's senses covers."""
    lines = (line.split("\t") for line in files["manual_map.txt"].decode().splitlines())
    return {sense: keys.split(",") for sense, keys in lines}
