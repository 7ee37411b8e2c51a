"""What the page is told of the senses and their lines. A `row` is a line's place among its word's lines."""

import base64
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from wordregions.analysis import collocates, timeline
from wordregions.analysis.concordance import typicality
from wordregions.induction.vectors import spread
from wordregions.model.corrections.steps import ANCHORS
from wordregions.model.lexicon import Lexicon
from wordregions.model.regions import Neighbour, Region
from wordregions.queries import Query
from wordregions.usages import Occurrence
from wordregions.views.explorer import corrections
from wordregions.views.explorer.sources import Sources

REACH = 400  # characters kept on each side of a word
DOTS = 500  # about as many of a word's lines are drawn
FEWEST_DOTS = 20  # of a sense that has as many lines


def _bytes(array: np.ndarray) -> dict:
    """Each row as signed bytes and a scale."""
    scales = np.abs(array).max(axis=1, initial=1e-9) / 127
    values = np.rint(array / scales[:, None]).astype(np.int8)
    return {
        "scales": [float(f"{x:.4g}") for x in scales],
        "bytes": base64.b64encode(values.tobytes()).decode(),
    }


def _rounded(values: np.ndarray) -> list[float | None]:
    """JSON has no NaN."""
    return np.where(np.isnan(values), np.array(None), values.astype(float).round(4)).tolist()


def drawn_rows(labels: np.ndarray) -> np.ndarray:
    """The rows that get a dot: a sample in which no small sense is lost."""
    is_drawn = np.zeros(len(labels), bool)
    for label in np.unique(labels):
        rows = np.flatnonzero(labels == label)
        is_drawn[rows[spread(len(rows), max(FEWEST_DOTS, DOTS * len(rows) // len(labels)))]] = True
    return np.flatnonzero(is_drawn)


def _direction(occurrences: Sequence[Occurrence]) -> str:
    """That of most letters in the first lines."""
    letters = Counter(map(unicodedata.bidirectional, "".join(each.text[:100] for each in occurrences[:20])))
    return "rtl" if letters["R"] + letters["AL"] > letters["L"] else "ltr"


def _card(sense: Region, near: list[Neighbour], row_of: dict[Occurrence, int]) -> dict:
    return {
        "id": sense.id,
        "name": sense.name,
        "size": sense.size,
        "examples": [{"row": row_of.get(each), "parts": each.parts(REACH)} for each in sense.examples],
        "near": [[each.word, each.id, each.name, round(each.similarity, 2)] for each in near],
    }


class Recorder:
    """Makes the summary of a page, and the record of each of its `words`."""

    def __init__(self, lexicon: Lexicon, words: Sequence[str]) -> None:
        self.regions, self.lexicon, self.words = lexicon.regions, lexicon, words
        self.sources = Sources(lexicon.usages, words)
        commonest = sorted(words, key=lambda word: -lexicon[word].frequency)[: corrections.PREVIEWED]
        self.previewed = {word for word in commonest if len(lexicon[word].sketch.codes)}
        self.counts = collocates.corpus_counts(lexicon)

    def summary(self) -> dict:
        regions, origin = self.regions, self.lexicon.usages.origin
        words = [
            {
                "word": word,
                "spellings": Query.parse(word).spellings,
                "frequency": origin.frequencies[word],
                "senses": len(regions.ids(word)),
            }
            for word in self.words
        ]
        return {
            "model": Path(regions.encoder.model).name,
            "language": regions.language,
            "words": words,
            "balance": origin.balance,
            "hasMap": bool(self.lexicon[self.words[0]].sketch.basis.any()),
            "collocates": {
                "window": collocates.WINDOW,
                "top": collocates.TOP,
                "fewest": collocates.FEWEST_SENTENCES,
            },
            "anchors": ANCHORS,
            "fewestToSplit": corrections.FEWEST_TO_SPLIT,
            "thin": timeline.THIN,
            **self.sources.summary(),
        }

    def records(self) -> Iterator[dict]:
        return map(self._record, self.words, self.regions.all_neighbours(self.words))

    def _collocates(self, word: str) -> list:
        """The page counts each one's rows by sense, so that its collocates follow the corrections."""
        found = collocates.company_of(
            self.lexicon[word], self.counts, self.regions.language, collocates.WINDOW
        )
        return [[lemma, each.rows, each.expected, sorted(each.forms)] for lemma, each in found.items()]

    def _record(self, word: str, neighbours: list[list[Neighbour]]) -> dict:
        """Lines come in three parts, since JavaScript counts some characters twice."""
        lexicon, senses, own = self.lexicon, self.regions[word], self.lexicon[word]
        positions, usages, labels = own.rows, own.usages, own.labels
        occurrences, ids, dots = usages.occurrences(), usages.table["id"].to_pylist(), drawn_rows(labels)
        row_of = {occurrence: row for row, occurrence in enumerate(occurrences)}
        parts = [each.parts(REACH) for each in occurrences]
        return {
            "direction": _direction(occurrences),
            "sampled": senses[0].lines,
            "senses": [_card(*pair, row_of) for pair in zip(senses, neighbours, strict=True)],
            "nextId": own.summary.unused_id,
            "splits": corrections.previews(lexicon, word) if word in self.previewed else None,
            "named": corrections.named(lexicon, word),
            "dots": dots.tolist(),
            "basis": _bytes(own.sketch.basis.astype(np.float32)),
            "coordinates": _bytes(own.sketch.coordinates[dots].T),
            "lines": {
                "id": list(map(str, ids)),
                "key": own.keys,
                **{name: [each[n] for each in parts] for n, name in enumerate(["before", "form", "after"])},
                "sense": labels.tolist(),
                "confidence": _rounded(own.confidence),
                "typicality": _rounded(typicality(own)),
                "fields": self.sources.fields_of(positions),
            },
            "collocates": self._collocates(word),
            **self.sources.timelines_of(word),
        }
