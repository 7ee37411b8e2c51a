"""Count a corpus's words, and choose among its content words: the commonest, or a seeded background."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from wordregions.corpus.search.forms import count_forms
from wordregions.corpus.sentences import SentenceFile, count_sentences, read_sentences
from wordregions.corpus.text.function_words import stop_words
from wordregions.corpus.text.segmenters import CAPITALISED_NOUNS, primary, segmenter
from wordregions.errors import InputError
from wordregions.files import hash64
from wordregions.progress import progress
from wordregions.spelling import DOTLESS_I, fold

FUNCTION_SHARE = 0.4  # the commonest words, up to this share of all tokens, count as function words
FEWEST_WORDS = 20
_WORDS = pa.schema({"word": pa.string(), "count": pa.int64(), "capitalised": pa.int64()})
# As stop words, these stay out of the names of senses. They have senses of their own, though.
_ENGLISH_VERBS = "became become becomes becoming get give go keep made put see seem seemed seeming seems take"


def forms_of(sentences: SentenceFile, language: str = "en") -> pa.Table:
    """Each `form` of one part, as it is written, with its `count`."""
    batches = progress(read_sentences(sentences, "text"), "Counting words", count_sentences([sentences]), len)
    return count_forms((batch["text"].combine_chunks() for batch in batches), language)


def words_among(forms: pa.Table, language: str) -> pd.DataFrame:
    """Each alphabetic `word`, with its `count`, and how often it is `capitalised`."""
    is_simple = pc.and_(pc.ascii_is_alpha(forms["form"]), language not in DOTLESS_I)
    simple, others = forms.filter(is_simple), forms.filter(pc.invert(is_simple))
    is_capital = pc.ascii_is_upper(pc.utf8_slice_codeunits(simple["form"], 0, 1))
    columns = [pc.ascii_lower(simple["form"]), simple["count"], pc.if_else(is_capital, simple["count"], 0)]
    rows = [
        {"word": fold(form, language), "count": n, "capitalised": n * form[0].isupper()}
        for form, n in zip(*others.to_pydict().values(), strict=True)
        if form[0].isalpha()
    ]
    table = pa.concat_tables([pa.table(columns, schema=_WORDS), pa.Table.from_pylist(rows, _WORDS)])
    sums = table.group_by("word", use_threads=False).aggregate([("count", "sum"), ("capitalised", "sum")])
    return (
        sums.select(["word", "count_sum", "capitalised_sum"])
        .rename_columns(_WORDS.names)
        .sort_by("word")
        .to_pandas()
    )


def count_words(sentences: SentenceFile, language: str = "en") -> pd.DataFrame:
    """The same for one part of a corpus."""
    return words_among(forms_of(sentences, language), language)


def content_words(
    counts: Iterable[pd.DataFrame], language: str, function_share: float = FUNCTION_SHARE
) -> pd.Series:
    """The counts of the words that are neither function words nor names, commonest first."""
    table = pd.concat(counts).groupby("word").sum().sort_values("count", ascending=False, kind="stable")
    is_content = table["count"].cumsum() - table["count"] >= function_share * table["count"].sum()
    is_name = 2 * table["capitalised"] > table["count"]
    if primary(language) not in CAPITALISED_NOUNS and 10 * (~is_name).sum() > len(table):
        is_content &= ~is_name
    return table.loc[is_content, "count"]


def top_words(counts: Iterable[pd.DataFrame], top: int, language: str) -> list[str]:
    """Without names and stop words. In a language that has no stop list, the commonest words serve as one."""
    stop, shortest = stop_words(language), 1 if segmenter(language) else 2
    if primary(language) == "en":
        stop -= set(_ENGLISH_VERBS.split())
    words = content_words(counts, language, 0 if stop else FUNCTION_SHARE).index
    return [
        word for word in words if word not in stop and len(word) >= shortest and word[-2:-1] not in ("'", "’")
    ][:top]


def choose_background(counts: Iterable[pd.DataFrame], size: int, language: str, seed: int) -> list[str]:
    """Draw `size` content words that occur twice or more, with chances that grow as the count's root.

    So rare and common words both take part. A smaller sample is a subset of a larger one.
    """
    words = content_words(counts, language)
    words = words[words > 1]
    if len(words) < FEWEST_WORDS:
        raise InputError(
            f"the corpus is too small: it repeats {len(words)} content words, and fitting this encoder's "
            f"space takes {FEWEST_WORDS}. The default encoders come with a space"
        )
    uniform = np.array([hash64(seed, "background", word) + 1 for word in words.index.tolist()], float) / 2**64
    order = np.argsort(-np.log(uniform) / np.sqrt(words.to_numpy(float)), kind="stable")
    return sorted(words.index[order[:size]])
