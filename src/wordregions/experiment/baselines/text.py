"""The corpus as the static baselines read it: a line of case-folded words for each sentence."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import numpy as np

from wordregions.corpus.sentences import count_sentences, read_sentences
from wordregions.corpus.text.segmenters import tokens
from wordregions.errors import InputError
from wordregions.files import StrPath, atomic
from wordregions.progress import progress
from wordregions.spelling import fold


def words_of(text: str, language: str = "en") -> list[str]:
    return [token for token in tokens(fold(text), language) if token[0].isalnum()]


def write_text(sentences: Sequence[StrPath], out: StrPath, language: str = "en") -> None:
    batches = (batch for path in sentences for batch in read_sentences(path, "text"))
    with atomic(out) as draft, draft.open("w", encoding="utf-8") as stream:
        for batch in progress(batches, "Writing the text", count_sentences(sentences), len):
            stream.writelines(" ".join(words_of(text, language)) + "\n" for text in batch["text"].to_pylist())


def _stretches(text: StrPath) -> Iterator[list[str]]:
    with Path(text).open(encoding="utf-8") as stream:
        while lines := "".join(islice(stream, 20_000)):
            yield lines.split()


def count_vocabulary(text: StrPath, min_count: int) -> tuple[dict[str, int], int]:
    """The counts of the words that reach `min_count`, commonest first, and the text's length in words."""
    counts: Counter[str] = Counter()
    for words in _stretches(text):
        counts.update(words)
    kept = {word: count for word, count in counts.most_common() if count >= min_count}
    if len(kept) < 2:
        raise InputError(f"the corpus is too small: under two words reach baselines.min_count, {min_count}")
    return kept, counts.total()


def write_ids(text: StrPath, vocabulary: Sequence[str], out: Path) -> np.ndarray:
    """The text as places in `vocabulary`, other words left out, mapped from the file `out`."""
    places = {word: place for place, word in enumerate(vocabulary)}
    with out.open("wb") as stream:
        for words in _stretches(text):
            stream.write(np.array([places[word] for word in words if word in places], np.int32).tobytes())
    return np.memmap(out, np.int32, "r")
