"""Train, save and look up the baselines that give a word the same vectors in every context."""

import tempfile
import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from wordregions.errors import InputError
from wordregions.experiment.baselines.text import count_vocabulary, words_of, write_ids
from wordregions.files import StrPath, atomic, read_json, write_json

NGRAMS, BUCKETS = (3, 6), 1_000_000
Arrays = dict[str, np.ndarray]  # `vectors` (words, components, dimensions), and whatever else a model has


def _gaussians(components: int, text: StrPath, counts: dict[str, int], options: dict, threads: int) -> Arrays:
    import torch

    from wordregions.experiment.baselines.gaussian import train

    torch.set_num_threads(threads)
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=Path(text).parent) as scratch:
        ids = write_ids(text, list(counts), Path(scratch) / "ids")
        means, variances, log_weights = train(ids, np.array(list(counts.values())), components, **options)
    return {"vectors": means.numpy(), "variances": variances.numpy(), "weights": log_weights.exp().numpy()}


def _fasttext(text: StrPath, counts: dict[str, int], options: dict, threads: int) -> Arrays:
    try:
        from gensim.models import FastText
    except ImportError:
        raise InputError(
            "baselines.systems: fasttext needs gensim, which needs Python 3.11 to 3.13"
        ) from None
    model = FastText(
        corpus_file=str(text),
        sg=1,
        vector_size=options["dimensions"],
        epochs=options["epochs"],
        sample=options["subsample"],
        alpha=options["rate"],
        seed=options["seed"],
        min_count=min(counts.values()),
        min_n=NGRAMS[0],
        max_n=NGRAMS[1],
        bucket=min(BUCKETS, 20 * len(counts)),
        workers=1,  # more would make the result depend on timing
    )
    return {"vectors": model.wv[list(counts)][:, None], "ngrams": model.wv.vectors_ngrams.astype(np.float16)}


BASELINES: dict[str, Callable[[StrPath, dict[str, int], dict, int], Arrays]] = {
    "w2g": partial(_gaussians, 1),
    "w2gm": partial(_gaussians, 2),
    "fasttext": _fasttext,
}


def train_baseline(name: str, text: StrPath, options: dict[str, Any], out: StrPath, threads: int = 1) -> None:
    """Write the folder `out`. `options` are min_count, seed and the keys of the model's config section."""
    started, settings = time.monotonic(), dict(options)
    counts, length = count_vocabulary(text, settings.pop("min_count"))
    arrays = BASELINES[name](text, counts, settings, threads)
    record = {"corpus_words": length, "vocabulary": len(counts), **options, "threads": threads}
    with atomic(out) as draft:
        draft.mkdir()
        np.savez(draft / "model.npz", allow_pickle=False, **arrays)
        write_json(draft / "words.json", list(counts))
        write_json(draft / "training.json", record | {"seconds": round(time.monotonic() - started)})


class StaticVectors:
    def __init__(self, folder: StrPath, language: str = "en") -> None:
        self.rows = {word: row for row, word in enumerate(read_json(Path(folder) / "words.json"))}
        with np.load(Path(folder) / "model.npz") as arrays:
            self.vectors, self.ngrams = arrays["vectors"], arrays.get("ngrams")
        self.mean, self.language = self.vectors.mean(axis=0), language

    def _token(self, token: str) -> np.ndarray:
        if token in self.rows:
            return self.vectors[self.rows[token]]
        if self.ngrams is None:
            return self.mean
        from gensim.models.fasttext import ft_ngram_hashes

        hashes = ft_ngram_hashes(token, *NGRAMS, len(self.ngrams))
        return self.ngrams[hashes].mean(axis=0, dtype=np.float32, keepdims=True)

    def knows(self, word: str) -> bool:
        return all(token in self.rows for token in words_of(word, self.language) or [word])

    def senses(self, words: Iterable[str]) -> dict[str, np.ndarray]:
        """Each word's (components, dimensions). A phrase is the mean of its words. An unknown word is the
        mean of its n-grams in fastText, and otherwise of all words."""
        return {
            word: np.mean(list(map(self._token, words_of(word, self.language) or [word])), axis=0)
            for word in words
        }
