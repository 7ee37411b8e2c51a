"""A corpus that has been read, and can be searched again and again."""

import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cached_property
from heapq import nsmallest

import numpy as np
import pandas as pd
import pyarrow as pa

from wordregions.corpus.lemmas.counting import LemmaCounts
from wordregions.corpus.metadata import field_named
from wordregions.corpus.order import Ordered
from wordregions.corpus.reading import NO_ROW
from wordregions.corpus.search.census import Census
from wordregions.corpus.search.copies import CopyCounter
from wordregions.corpus.search.lemma_counts import count_lemmas
from wordregions.corpus.search.occurrences import (
    ROWS,
    Finder,
    as_usages,
    in_corpus_order,
    rows_in_batch,
    with_sentences,
)
from wordregions.corpus.search.sampling import caps_of, final_sample
from wordregions.corpus.search.variants import forms_by_word
from wordregions.corpus.search.vocabulary import (
    choose_background,
    content_words,
    forms_of,
    top_words,
    words_among,
)
from wordregions.corpus.sentences import (
    SentenceFile,
    metadata_of,
    read_sentences,
    read_tally,
    write_sentences,
)
from wordregions.corpus.tally import Tally
from wordregions.errors import InputError, some_of
from wordregions.files import hash64
from wordregions.queries import Matching
from wordregions.usages import Origin, Usages

SAMPLE_SENTENCES = 20_000  # from which a background is drawn, for an encoder that has no space


def require_sentences(files: Sequence[SentenceFile]) -> None:
    tally = read_tally(files)
    if not tally.read["sentence"]:
        skipped = [f". {line}" for line in tally.what_was_skipped()]
        raise InputError(f"the corpus holds no text{''.join(skipped)}")
    if tally.skipped[NO_ROW] >= tally.read["document"]:
        raise InputError(
            f"corpus.metadata: no row belongs to any document, such as {tally.examples[NO_ROW][0]}. A column "
            "`file` must name the files, or the first column must be a field of the documents"
        )


def find_field(name: str, files: Sequence[SentenceFile], is_needed: bool = True) -> str | None:
    """The documents' field that is `name` in any letter case."""
    fields: dict[str, object] = {}
    for batch in (batch for file in files for batch in read_sentences(file, "metadata")):
        for record in metadata_of(batch)[0]:
            fields |= record
        if found := field_named(name, fields):
            return found
    if not is_needed:
        return None
    others = f"they have {some_of(list(fields))}" if fields else "they have no metadata"
    raise InputError(f"no document has the field {name!r}; {others}")


def sample_sentences(files: Sequence[SentenceFile]) -> list[str]:
    """The first distinct sentences in the seeded order."""
    orders = np.empty(0, np.uint64)
    for batch in (batch for file in files for batch in read_sentences(file, "order")):
        orders = np.unique(np.concatenate([orders, batch["order"].to_numpy()]))[:SAMPLE_SENTENCES]
    batches = (batch for file in files for batch in read_sentences(file, "order", "text"))
    chosen = (batch.filter(batch["order"].to_numpy() <= orders[-1]) for batch in batches)
    rows = (row for batch in chosen for row in zip(*batch.to_pydict().values(), strict=True))
    return [text for _, text in nsmallest(SAMPLE_SENTENCES, set(rows))]


def sample_texts(texts: Iterable[str]) -> list[str]:
    """The same, for usages that came without their corpus."""
    return nsmallest(SAMPLE_SENTENCES, set(texts), key=hash64)


class Corpus:
    """Its sentences are in `file`. A large one is searched on so many `cores`, or with None on all."""

    def __init__(
        self, file: SentenceFile, language: str = "en", seed: int = 0, cores: int | None = 1
    ) -> None:
        require_sentences([file])
        self.file, self.language, self.seed, self.cores = file, language, seed, cores

    @classmethod
    @contextmanager
    def of(
        cls,
        documents: Iterable[Ordered],
        language: str,
        seed: int = 0,
        min_words: int | None = 1,
        tally: Tally | None = None,
        cores: int | None = 1,
    ) -> Iterator["Corpus"]:
        """The sentences wait in a temporary file, so memory does not grow with the corpus."""
        with tempfile.TemporaryFile() as file:
            write_sentences(documents, file, language, min_words, tally, cores)
            yield cls(file, language, seed, cores)

    @cached_property
    def _forms(self) -> pa.Table:
        return forms_of(self.file, self.language)

    @cached_property
    def counts(self) -> list[pd.DataFrame]:
        return [words_among(self._forms, self.language)]

    def find(
        self,
        words: Iterable[str],
        cap: int | None = None,
        top: int | None = None,
        distinct: bool = True,
        matching: Matching | None = None,
        balance: str | None = None,
        top_cap: int | None = None,
        over_time: bool = False,
    ) -> Usages:
        """At most `cap` usages of each of `words` and of the `top` content words, in the corpus's order.

        `top_cap` is for those that are only among the `top`. `over_time` holds where `balance` is not given.
        """
        matching, census = matching or Matching(), Census()
        over_time = over_time and not balance
        listed, commonest = {matching.entry(word, self.language) for word in words}, set[str]()
        if balance or over_time:
            balance = find_field(balance or "year", [self.file], is_needed=not over_time)
        if top:
            counts = [count_lemmas(self.file, self.language)] if matching.lemmas else self.counts
            commonest = set(top_words(counts, top, self.language)) - listed
        sought, over_time = sorted(listed | commonest), over_time and bool(balance)
        finder = Finder(sought, self.language, matching, balance, census, self._forms, over_time, self.cores)
        caps = caps_of(sought, cap, commonest, top_cap)
        found = finder.first(self.file, caps, distinct)
        found = final_sample(found, finder.counts, caps) if distinct else found
        rows = pa.concat_tables([ROWS.empty_table(), *with_sentences(found, self.file, finder.words)])
        origin = Origin(
            self.language,
            frequencies=dict(zip(finder.words, finder.counts.tolist(), strict=True)),
            vocabulary=content_words(self.counts, self.language).to_dict(),
            sentences=sample_sentences([self.file]),
            matching=matching,
            skipped=dict(read_tally([self.file]).skipped),
            balance=balance,
            census=census.table(),
            forms=forms_by_word(finder.written.items()),
            lemma_counts=LemmaCounts(self.counts, self.language),
        )
        return as_usages(in_corpus_order(rows), origin)

    def batches(self, words: Iterable[str], matching: Matching) -> Iterator[Usages]:
        """All the usages of the stored `words`, a batch of sentences at a time."""
        stored = sorted({matching.stored(word, self.language) for word in words})
        with closing(CopyCounter()) as seen:
            for batch, found in Finder(stored, self.language, matching, cores=self.cores).batches(self.file):
                if len(found):
                    rows = pa.concat_tables(rows_in_batch(batch, found, stored)).drop_columns("relations")
                    yield as_usages(in_corpus_order(rows), Origin(self.language, matching=matching), seen)

    def background(self, words: int, occurrences: int) -> Usages:
        """Usages of a seeded draw of content words."""
        return self.find(
            choose_background(self.counts, words, self.language, self.seed), occurrences, distinct=False
        )
