"""Saved models with random senses and vectors, of any size, for which nothing is encoded."""

import re
from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
import pyarrow as pa

from wordregions import Usages
from wordregions.encoders import EncoderSettings
from wordregions.induction.clusterers import Setting
from wordregions.induction.measures import Measures
from wordregions.induction.recipe import SLOTS, Recipe
from wordregions.induction.signatures import BUCKETS, Signer
from wordregions.induction.sketch import AXES, CODE_AXES, WIDTH, Sketch
from wordregions.induction.space import Space
from wordregions.model.labelling import Labelling
from wordregions.model.lexicon import Lexicon
from wordregions.model.method import Arguments, Method
from wordregions.model.storage.writing import write
from wordregions.model.summary import summarise
from wordregions.model.word_senses import SENSES, Encoded, Found, Summary, WordSenses
from wordregions.queries import Matching

LAYERS, DOCUMENTS = (2, 8, 10, 12), 5000


def random_usages(words, sentences, rng):
    """Each of `words` in place of a word of a real sentence, with a year, a genre and a document."""
    rows, spans_in = [], cache(lambda text: [match.span() for match in re.finditer(r"\S+", text)])
    for word, number, place in zip(
        words, rng.integers(len(sentences), size=len(words)), rng.random(len(words)), strict=True
    ):
        spans = spans_in(text := sentences[number])
        start, end = spans[int(place * len(spans))]
        rows.append((word, text[:start] + word + text[end:], start, start + len(word)))
    documents = np.sort(rng.integers(DOCUMENTS, size=len(words)))
    frame = pd.DataFrame(rows, columns=["word", "text", "start", "end"]).assign(
        document=[f"corpus.jsonl:{each}" for each in documents],
        year=1800 + documents * 220 // DOCUMENTS,
        genre=[f"genre {each % 6}" for each in documents],
    )
    return Usages.from_frame(frame)


def write_random_model(words, lines, senses, sentences, folder, dimensions=768, in_full=None):
    """So many words, `word00000` and on, with as many lines each. They all have the same vectors.

    Only `in_full` lines of a word have full vectors, if that is given.
    """
    in_full = in_full or lines
    rng, names = np.random.default_rng(0), [f"word{number:05}" for number in range(words)]
    usages = random_usages(rng.permutation(np.repeat(names, lines)).tolist(), sentences, rng)

    def normal(*shape):
        return rng.standard_normal(shape, np.float32) / np.float32(shape[-1] ** 0.5)

    centre, slots = normal(len(LAYERS), dimensions), normal(len(SLOTS), dimensions)
    space = Space(centre, centre + 1, normal(len(LAYERS), 7, dimensions), np.linspace(0, 1, 101), slots)
    judges = Measures(space, Recipe()), Signer(Recipe())
    method = Method(
        EncoderSettings("random", LAYERS),
        "en",
        Matching(),
        Setting("best"),
        *judges,
        Arguments("coarse", {}, None),
    )
    encoded = Encoded(
        normal(in_full, *centre.shape).astype("f2"),
        normal(in_full, BUCKETS).astype("f2"),
        rows=np.arange(in_full),
        prior=centre,
    )
    sketch = Sketch(
        normal(1 + AXES, WIDTH).astype("f2"), normal(lines, AXES), normal(lines, CODE_AXES).astype("f2")
    )
    named = dict.fromkeys(range(senses), ("one, two, three", False))
    found = Found(rng.permutation(lines) % senses, named, senses, clarity=rng.random(lines, np.float32))
    rows = usages.rows[names[0]]
    first = WordSenses(names[0], lines, usages[rows], rows, encoded, sketch, found, (), Summary.blank(slots))
    first = summarise(Labelling(first), method)

    def another(word, rows):
        own = usages[rows]
        records = [
            sense
            | {
                "word": word,
                "examples": [each._asdict() for each in own[found.labels == sense["id"]][:3].occurrences()],
            }
            for sense in first.summary.senses.to_pylist()
        ]
        summary = first.summary._replace(senses=pa.Table.from_pylist(records, SENSES))
        return replace(first, word=word, usages=own, rows=rows, summary=summary)

    write(Lexicon(method, usages, {word: another(word, rows) for word, rows in usages.rows.items()}), folder)
