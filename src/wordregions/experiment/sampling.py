"""Merge what the corpus's parts have found, and deal it into shards for encoding."""

from collections.abc import Sequence
from contextlib import ExitStack

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from wordregions.corpus.search.corpus import require_sentences
from wordregions.corpus.search.occurrences import ROWS, with_sentences
from wordregions.corpus.search.sampling import Cap, final_sample, first_of_each_word
from wordregions.files import StrPath, atomic, hash64, write_parquet


def sample_occurrences(
    found: Sequence[StrPath],
    sentences: Sequence[StrPath],
    words: Sequence[str],
    cap: Cap,
    shards: Sequence[StrPath],
    vocabulary: StrPath,
    distinct: bool = False,
    over_time: bool = False,
) -> np.ndarray:
    """`found` and `sentences` list the parts in the same order. `vocabulary` receives each word's count.

    A word that the corpus lacks gets one row without a `file`, whose text is the word alone.
    Gives how many rows each word keeps.
    """
    require_sentences(sentences)
    counts = np.sum([np.load(path)["counts"] for path in found], axis=0)
    parts = (np.load(path)["found"] for path in found)
    sizes = counts
    if cap is not None:  # without one the parts need no merging, so only one is in memory
        kept = first_of_each_word(parts, cap, distinct, over_time)
        kept = final_sample(kept, counts, cap) if distinct else kept
        sizes = np.bincount(kept["word"], minlength=len(words))
        parts = (kept[kept["part"] == part] for part in range(len(found)))

    with ExitStack() as stack:
        writers = [
            stack.enter_context(pq.ParquetWriter(stack.enter_context(atomic(path)), ROWS)) for path in shards
        ]

        def deal(rows: pa.Table) -> None:
            # By text, so that a repeated sentence is encoded in one shard only.
            shard = np.array([hash64(text) % len(shards) for text in rows["text"].to_pylist()])
            for index in np.unique(shard):
                writers[index].write_table(rows.filter(shard == index))

        for own, path in zip(parts, sentences, strict=True):
            for rows in with_sentences(own, path, words):
                deal(rows)
        unseen = [word for word, count in zip(words, counts, strict=True) if not count]
        alone = [{"word": word, "text": word, "start": 0, "end": len(word), "order": 0} for word in unseen]
        deal(pa.Table.from_pylist(alone, ROWS))
    write_parquet(vocabulary, pd.DataFrame({"word": words, "count": counts}))
    return sizes
