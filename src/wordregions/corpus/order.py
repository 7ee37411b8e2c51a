"""Each document and sentence gets a seeded 64-bit hash of its content, its `order`.

A sample is the items of lowest order. So it depends neither on the number of shards, nor on the order of the
rows and files, nor on how the texts are divided among them.
"""

from collections.abc import Iterable, Iterator, Sequence
from hashlib import blake2b
from typing import NamedTuple
from unicodedata import normalize

import numpy as np

from wordregions.corpus.documents import Document, line_document
from wordregions.errors import InputError
from wordregions.files import hash64


class Ordered(NamedTuple):
    order: int
    file: str
    document: Document
    seed: int | None = None  # of its sentences' own hashes; None if they go by their place in it

    def sentence_orders(self, sentences: Sequence[str], first: int) -> bytes:
        """For some sentences from its `first` on, as big-endian numbers. Each is what `hash64` gives."""
        if self.seed is None:
            salt, keys = self.order, [b"%d" % place for place in range(first, first + len(sentences))]
        else:
            salt, keys = self.seed, [normalize("NFC", text).encode() for text in sentences]
        start = b"%d\x1f" % salt
        return b"".join(blake2b(start + key, digest_size=8).digest() for key in keys)


def in_order(documents: Iterable[Document], file: str, seed: int) -> Iterator[Ordered]:
    """Wikipedia's stubs repeat each other's sentences, so there a sentence goes by its article."""
    for document in documents:
        text = normalize("NFC", document.text)
        if document.is_wikipedia or document.is_wikitext:
            yield Ordered(hash64(seed, normalize("NFC", document.title), text), file, document)
        else:
            yield Ordered(hash64(seed, text), file, document, seed)


def in_settled_order(texts: Iterable[str]) -> Iterator[Ordered]:
    """For the texts to which a space is fitted. Their order is fixed already, so it may count."""
    for place, text in enumerate(texts):
        document = line_document(place, text)
        yield Ordered(hash64(0, place, normalize("NFC", document.text)), "", document)


def sample_documents(orders: np.ndarray, size: int | None) -> dict[str, int]:
    """The `highest` of the documents' `orders` that belongs to a sample of `size`, and how many it holds."""
    if not len(orders):
        raise InputError("the corpus holds no text")
    highest = np.sort(orders)[:size][-1]
    return {"available": len(orders), "sampled": int((orders <= highest).sum()), "highest": int(highest)}
