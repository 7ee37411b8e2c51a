"""Models whose senses are given, so that questions about them need no encoder."""

import json

import numpy as np
import pandas as pd
import pyarrow as pa

from wordregions import SenseModel, Usages
from wordregions.encoders import EncoderSettings
from wordregions.induction.clusterers import Setting
from wordregions.induction.sketch import AXES, WIDTH, Sketch
from wordregions.model.labelling import Labelling
from wordregions.model.lexicon import Lexicon
from wordregions.model.method import Arguments, Method
from wordregions.model.summary import summarise
from wordregions.model.word_senses import Encoded, Found, Summary, WordSenses
from wordregions.queries import Matching
from wordregions.usages import CENSUS, Origin


def census_of(corpus, fields, words_a_usage=100):
    """The true counts of `corpus`, which has a row for each usage."""
    rows = []
    for field in fields:
        for (value, word), count in corpus.groupby([field, "word"]).size().items():
            rows.append((field, json.dumps(value), word, count))
        for value, count in corpus.groupby(field).size().items():
            rows.append((field, json.dumps(value), "", count * words_a_usage))
    return pa.Table.from_pandas(pd.DataFrame(rows, columns=CENSUS.names), CENSUS)


def model_of(columns, corpus=None, balance=None, language="en"):
    """`columns` has `sense`, metadata, and perhaps `word` and a `line` with the form in [brackets].

    `corpus` is the frame from which they were sampled.
    """
    frame = pd.DataFrame(columns).reset_index(drop=True)
    frame["word"] = frame.get("word", "bank")
    lines = frame.pop("line") if "line" in frame else "the [" + frame["word"] + "] here"
    frame["start"], frame["end"] = (
        [each.index("[") for each in lines],
        [each.index("]") - 1 for each in lines],
    )
    frame["text"] = [each.replace("[", "", 1).replace("]", "", 1) for each in lines]
    senses = frame.pop("sense").to_numpy(copy=True)
    frequencies = (frame if corpus is None else corpus)["word"].value_counts().to_dict()
    fields = [] if corpus is None else corpus.columns.difference(["word", "sense", "document", "line"])
    census = CENSUS.empty_table() if corpus is None else census_of(corpus, fields)
    usages = Usages.from_frame(frame, Origin(language, frequencies, balance=balance, census=census))

    coordinates = (
        np.random.default_rng(0).normal(size=(len(frame), AXES)) / 9 + np.eye(AXES)[senses] / 2
    ).astype("f4")
    method = Method(
        EncoderSettings("none", (0,)),
        language,
        Matching(),
        Setting("given"),
        None,
        None,
        Arguments("coarse", {}, None),
    )
    words = {}
    for word, rows in usages.rows.items():
        ids = pd.Series(senses[rows]).value_counts().drop(-1, errors="ignore").index.tolist()
        found = Found(senses[rows], {sense: (f"name {sense}", False) for sense in ids}, max(ids) + 1)
        sketch = Sketch(np.zeros((1 + AXES, WIDTH), "f2"), coordinates[rows], np.empty((0, 0)))
        encoded, blank = (
            Encoded(coordinates[rows, None], rows=np.arange(len(rows))),
            Summary.blank(np.empty((0, AXES))),
        )
        own = WordSenses(word, frequencies[word], usages[rows], rows, encoded, sketch, found, (), blank)
        words[word] = summarise(Labelling(own), method)
    model = SenseModel()
    model._lexicon = Lexicon(method, usages, words)
    return model
