"""Draw a seeded sample of articles and split it into sentences.

Each article and sentence gets a seeded 64-bit hash, its `order`. The sample is the articles of lowest
order, so it depends neither on the number of shards nor on the order of the files.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import sentencex

from wordregions.corpus.markup import clean, strip_wikitext
from wordregions.corpus.readers import Article, read_articles
from wordregions.errors import InputError
from wordregions.files import StrPath, atomic, hash64, read_json, write_json
from wordregions.progress import progress

SCHEMA = pa.schema([("order", pa.uint64()), ("text", pa.string())])
BATCH = 20_000


def _ordered(
    files: Sequence[StrPath], seed: int, format: str, text_field: str
) -> Iterator[tuple[int, Article]]:
    for path in files:
        for position, article in enumerate(read_articles(path, format, text_field)):
            # Without a title, the position keeps repeated lines from being drawn all together.
            yield hash64(seed, article.title or position, article.text), article


def index_articles(
    files: Sequence[StrPath], out: StrPath, seed: int, format: str = "auto", text_field: str = "text"
) -> None:
    """Write the order of every article in `files`."""
    articles = progress(_ordered(files, seed, format, text_field), "articles")
    with atomic(out) as draft:
        np.save(draft, np.fromiter((order for order, _ in articles), dtype=np.uint64))


def sample_articles(indexes: Sequence[StrPath], out: StrPath, articles: int | None) -> None:
    """Write the highest order that belongs to a sample of `articles` articles."""
    orders = np.sort(np.concatenate([np.load(path) for path in indexes]))
    if not len(orders):
        raise InputError("the corpus holds no text; check corpus.source")
    highest = orders[:articles][-1]
    write_json(
        out, {"available": len(orders), "sampled": int((orders <= highest).sum()), "highest": int(highest)}
    )


def split_sentences(article: Article, language: str = "en", min_words: int = 1) -> Iterator[str]:
    """The article's sentences. None spans a line break; those under `min_words` words are dropped."""
    text = strip_wikitext(article.text) if article.is_wikitext else article.text
    for line in text.splitlines():
        for sentence in sentencex.segment(language, clean(line)):
            if len(sentence.split(maxsplit=min_words)) >= min_words:
                yield sentence.strip()


def write_sentences(
    files: Sequence[StrPath],
    sample: StrPath,
    out: StrPath,
    seed: int,
    format: str = "auto",
    text_field: str = "text",
    language: str = "en",
    min_words: int = 1,
) -> None:
    """Write the sentences of the sampled articles in `files`, each with its order."""
    highest = read_json(sample)["highest"]
    rows = (
        {"order": hash64(order, position), "text": sentence}
        for order, article in progress(_ordered(files, seed, format, text_field), "articles")
        if order <= highest
        for position, sentence in enumerate(split_sentences(article, language, min_words))
    )
    with atomic(out) as draft, pq.ParquetWriter(draft, SCHEMA) as writer:
        while batch := list(islice(rows, BATCH)):
            writer.write_table(pa.Table.from_pylist(batch, SCHEMA))


def read_sentences(path: StrPath) -> Iterator[pa.RecordBatch]:
    with pq.ParquetFile(path) as table:
        yield from table.iter_batches(batch_size=BATCH)
