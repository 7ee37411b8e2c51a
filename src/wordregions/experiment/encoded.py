"""What a run has encoded, as the usages and vectors that `SenseModel` takes."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from wordregions.corpus.lemmas.counting import LemmaCounts
from wordregions.corpus.search.census import Census
from wordregions.corpus.search.corpus import sample_sentences
from wordregions.corpus.search.occurrences import ROWS, as_usages, in_corpus_order
from wordregions.corpus.search.vocabulary import content_words
from wordregions.encoders import Occurrence
from wordregions.encoders.models import read_settings
from wordregions.encoders.source import VectorSource
from wordregions.files import StrPath, read_json
from wordregions.induction.background import Background, background_for
from wordregions.induction.recipe import Recipe
from wordregions.induction.samples import Sample, Sampler, templates_for
from wordregions.induction.signatures import Signer, signer_for
from wordregions.model.estimator import SenseModel
from wordregions.queries import Matching
from wordregions.usages import Origin, Usages

SAMPLE_ORDER = [(name, "ascending") for name in ("word", "order", "start")]


def read_rows(shards: Sequence[StrPath], words: Collection[str] | None = None) -> pa.Table:
    wanted = None if words is None else pc.field("word").isin(pa.array(list(words), pa.string()))
    return pa.concat_tables([ROWS.empty_table(), *(pq.read_table(path, filters=wanted) for path in shards)])


class Encoded:
    """`inputs` are those that rules/encode.smk calls ENCODED. `options` are arguments of `SenseModel`.
    With a `layer`, only that one is read."""

    def __init__(self, inputs: Any, options: Mapping[str, Any], layer: int | None = None) -> None:
        self.inputs, self.options, settings = inputs, options, read_settings(inputs.encoder)
        layers = tuple(sorted(settings.layers)) if layer is None else (layer,)
        self.source = VectorSource(
            replace(settings, layers=layers), options["store"], options.get("device", "auto")
        )

    def vectors(self, rows: pd.DataFrame) -> np.ndarray:
        """Of rows (text, start, end): (rows, layers, dimensions), in float16."""
        return self.source.read(map(Occurrence, *(rows[name].tolist() for name in Occurrence._fields)))

    @cached_property
    def origin(self) -> Origin:
        language, inputs = self.options["language"], self.inputs
        frequencies = pd.read_parquet(inputs.counts).set_index("word")["count"].to_dict()
        counts = list(map(pd.read_parquet, inputs.word_counts))
        search = read_json(inputs.search)
        return Origin(
            language,
            frequencies,
            content_words(counts, language).to_dict(),
            sample_sentences(inputs.sentences),
            Matching(**search["matching"]),
            balance=search["balance"],
            census=Census.of_parts([search["census"]]).table(),
            lemma_counts=LemmaCounts(counts, language),
        )

    @cached_property
    def templates(self) -> dict[str, str]:
        return templates_for(self.source.settings, self.options["language"], self.options["templates"])

    def absent(self, words: Collection[str] | None = None) -> list[str]:
        counts = self.origin.frequencies
        return [word for word, count in counts.items() if not count and (words is None or word in words)]

    def usages(self, words: Collection[str] | None = None, as_sampled: bool = False) -> Usages:
        """In the corpus's order, as `find` gives them, or word by word in the sample's."""
        rows = read_rows(self.inputs.shards, words).filter(pc.field("file").is_valid())
        return as_usages(rows.sort_by(SAMPLE_ORDER) if as_sampled else in_corpus_order(rows), self.origin)

    def signer(self, recipe: Recipe, words: Collection[str]) -> Signer:
        return signer_for(recipe, self.source.settings, self.options["language"], self.usages(words))

    def samples(self, words: Collection[str], signer: Signer) -> Iterator[Sample]:
        usages, forms = self.usages(words, as_sampled=True), signer.forms
        sampler = Sampler(usages, self.templates, self.absent(words), forms)
        return sampler.samples(self.source)

    def background_usages(self) -> Usages | None:
        """None if the run takes the encoder's own space."""
        shards = self.inputs.background
        return as_usages(in_corpus_order(read_rows(shards)), Origin()) if shards else None

    def background(self, recipe: Recipe) -> Background:
        if usages := self.background_usages():
            return Background.of(usages, self.source, recipe, self.templates)
        return background_for(self.usages([]), self.source, self.options["language"], recipe, self.templates)

    def model(self, **changes: Any) -> SenseModel:
        return SenseModel(self.source.settings, **{**self.options, "progress": False, **changes})
