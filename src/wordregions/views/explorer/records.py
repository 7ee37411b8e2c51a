"""What the page is told of the words. A `row` is a line's place among its word's lines.

A word's record has parts, so that the workbench can send only those that a view needs.
"""

import base64
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from wordregions.analysis import collocates, timeline
from wordregions.analysis.concordance import typicality
from wordregions.induction.vectors import spread
from wordregions.model.lexicon import Lexicon
from wordregions.model.regions import Neighbour, Region
from wordregions.model.word_senses import WordSenses
from wordregions.queries import Query
from wordregions.usages import Occurrence
from wordregions.views.explorer.sources import Sources

REACH = 400  # characters kept on each side of a word
DOTS = 500  # about as many of a word's lines are drawn
FEWEST_DOTS = 20  # of a sense that has as many lines
_ON_A_CARD = ("id", "name", "size", "share", "key", "definition", "pos", "label", "parent", "pinned")


def _bytes(array: np.ndarray) -> dict:
    """Each row as signed bytes and a scale."""
    scales = np.abs(array).max(axis=1, initial=1e-9) / 127
    values = np.rint(array / scales[:, None]).astype(np.int8)
    return {
        "scales": [float(f"{x:.4g}") for x in scales],
        "bytes": base64.b64encode(values.tobytes()).decode(),
    }


def _rounded(values: np.ndarray, digits: int) -> list[float | None]:
    """JSON has no NaN."""
    return np.where(np.isnan(values), np.array(None), values.astype(float).round(digits)).tolist()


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


def summary_of(lexicon: Lexicon, words: Sequence[str]) -> dict:
    """What the page knows before it shows a word."""
    regions, forms = lexicon.regions, lexicon.forms()
    frequencies = dict(zip(*lexicon.table.select(["word", "frequency"]).to_pydict().values(), strict=True))
    senses = Counter(lexicon.table["word"].to_pylist())
    return {
        "model": Path(regions.encoder.model).name,
        "language": regions.language,
        "words": [
            {
                "word": word,
                "spellings": Query.parse(word).spellings,
                "forms": sorted({form.lower() for form in forms.get(word, [])} - {word}),
                "frequency": frequencies[word],
                "senses": senses[word],
            }
            for word in words
        ],
        "balance": lexicon.origin.balance,
        "hasMap": bool(lexicon[words[0]].sketch.basis.any()),
        "window": collocates.WINDOW,
        "thin": timeline.THIN,
    }


def lines_of(word: WordSenses, sources: Sources) -> dict:
    """What no correction changes. A line is cut in three, as JavaScript counts some letters twice."""
    parts = [each.parts(REACH) for each in word.lines]
    return {
        "direction": _direction(word.lines),
        "isBalanced": bool((word.found.weights != 1).any()),
        "basis": _bytes(word.sketch.basis.astype(np.float32)),
        "id": list(map(str, word.ids)),
        **{name: [each[n] for each in parts] for n, name in enumerate(["before", "form", "after"])},
        "fields": sources.fields_of(word.word),
    }


def _card(sense: Region) -> dict:
    facts = {name: getattr(sense, name) for name in _ON_A_CARD}
    return facts | {"examples": [each.parts(REACH) for each in sense.examples]}


def senses_of(word: WordSenses, senses: Sequence[Region]) -> dict:
    dots = drawn_rows(word.labels)
    return {
        "sampled": senses[0].lines,
        "cards": list(map(_card, senses)),
        "labels": word.labels.tolist(),
        "confidence": _rounded(
            word.confidence, 6
        ),  # by which `edit --apply` knows a table that is up to date
        "typicality": _rounded(typicality(word), 4),
        "dots": dots.tolist(),
        "coordinates": _bytes(word.sketch.coordinates[dots].T),
    }


def nearest_of(neighbours: Sequence[Sequence[Neighbour]]) -> list:
    """For each card."""
    return [
        [[each.word, each.id, each.name, round(each.similarity, 2)] for each in own] for own in neighbours
    ]


def company_of(lexicon: Lexicon, word: str) -> dict[str, collocates.Company]:
    counts = collocates.corpus_counts(lexicon)
    return collocates.company_of(lexicon[word], counts, lexicon.method.language, collocates.WINDOW)


def collocates_of(word: WordSenses, company: Mapping[str, collocates.Company]) -> dict:
    """Each card's `best`, and the lines of all the `company`, by which the concordance is filtered."""
    best = [collocates.ranked(word, company, sense)[: collocates.TOP] for sense in word.summary.ids]
    return {
        "best": [[[lemma, len(rows), f"{score:.1f}"] for lemma, rows, score in own] for own in best],
        "company": [[lemma, each.rows, sorted(each.forms)] for lemma, each in company.items()],
    }
