"""Count and look for forms in many sentences at once.

Arrow does the work that grows with the text. Python sees only distinct forms, and unusual sentences.
"""

import re
import string
from collections import Counter
from collections.abc import Collection, Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordregions.corpus.text.segmenters import segmenter, tokens

MOST_SOUGHT = 2000  # forms in one pattern; so many are in most sentences anyway
_FORMS = pa.schema({"form": pa.string(), "count": pa.int64()})
_FEWEST_MERGED = 1_000_000  # counts that may wait to be added up

# ASCII characters that are never inside a word, and tell nothing of where one ends. ' and _ do, in "n't".
_BREAKS = bytes(code for code in range(128) if not chr(code).isalnum() and chr(code) not in "'_")
_BREAKS_AS_SPACES = bytes.maketrans(_BREAKS, b" " * len(_BREAKS))
_RUNNING_WORD = re.compile(r"\w\S*")
# Between two spaces there is no ASCII letter or digit, or there is white space of another kind.
_ODDLY_SPACED = (
    r"(?:^| )[^ A-Za-z0-9]*(?: |$)|"
    r"[\t-\r\x1c-\x1f\x{85}\x{a0}\x{1680}\x{2000}-\x{200a}\x{2028}\x{2029}\x{202f}\x{205f}\x{3000}]"
)


def _bytes_of(texts: pa.StringArray) -> tuple[np.ndarray, pa.Buffer]:
    """Where each text starts and the last one ends, and the UTF-8 in which they do."""
    texts = texts.cast(pa.string())  # one with 64-bit offsets would be misread
    _, offsets, data = texts.buffers()
    return np.frombuffer(offsets, np.int32, len(texts) + 1, 4 * texts.offset), data


def running_words(texts: pa.StringArray, language: str) -> np.ndarray:
    """For each text, what stands between spaces, or what a segmenter cuts, unless it is punctuation alone."""
    if segmenter(language):
        spaced = (" ".join(tokens(text, language)) for text in texts.to_pylist())
        return np.array([len(_RUNNING_WORD.findall(text)) for text in spaced], np.int32)
    bounds, data = _bytes_of(texts)
    spaces = np.flatnonzero(np.frombuffer(data, np.uint8) == ord(" "))
    counts = np.diff(spaces.searchsorted(bounds)).astype(np.int32) + 1
    is_odd = pc.match_substring_regex(texts, _ODDLY_SPACED)
    counts[np.asarray(is_odd)] = [
        len(_RUNNING_WORD.findall(text)) for text in texts.filter(is_odd).to_pylist()
    ]
    return counts


def _count_pieces(texts: pa.StringArray) -> pa.Table:
    """Of what stands between `_BREAKS`. Nearly every piece is one token."""
    bounds, data = _bytes_of(texts)
    spaced = pa.py_buffer(data.to_pybytes().translate(_BREAKS_AS_SPACES))
    pieces = pc.ascii_split_whitespace(pa.StringArray.from_buffers(len(texts), pa.py_buffer(bounds), spaced))
    return pa.table(pieces.values.value_counts().flatten(), schema=_FORMS)


def _added_up(tables: Iterable[pa.Table]) -> pa.Table:
    table = pa.concat_tables([_FORMS.empty_table(), *tables])
    forms = table["form"].combine_chunks().dictionary_encode()
    counts = np.bincount(forms.indices, table["count"], len(forms.dictionary))
    return pa.table([forms.dictionary, counts.astype(np.int64)], schema=_FORMS)


def _as_table(counts: Counter[str]) -> pa.Table:
    return pa.table([list(counts), list(counts.values())], schema=_FORMS)


def count_forms(batches: Iterable[pa.StringArray], language: str) -> pa.Table:
    """Each distinct token of the texts as a `form`, with its `count`. ASCII punctuation is not counted."""
    counts: Counter[str] = Counter()
    if segmenter(language):
        for texts in batches:
            counts.update(tokens("\n".join(texts.to_pylist()), language))
        return _as_table(counts)
    tables: list[pa.Table] = []
    for texts in batches:
        tables.append(_count_pieces(texts))
        if sum(map(len, tables)) > max(_FEWEST_MERGED, 4 * len(tables[0])):
            tables = [_added_up(tables)]
    pieces = _added_up(tables)
    is_token = pc.ascii_is_alnum(pieces["form"])
    for piece, count in zip(*pieces.filter(pc.invert(is_token)).to_pydict().values(), strict=True):
        for form in tokens(piece, language):
            counts[form] += count
    del counts["'"], counts["_"]
    return _added_up([pieces.filter(is_token), _as_table(counts)])


def with_punctuation(forms: pa.Table) -> pa.StringArray:
    """All the tokens that texts may have, given what `count_forms` found in them."""
    return pa.concat_arrays([*forms["form"].chunks, pa.array(list(string.punctuation))])


def _any_of(texts: Iterable[str]) -> str:
    """As a pattern for Arrow."""
    escaped = (
        "".join(each if each.isalnum() else rf"\x{{{ord(each):x}}}" for each in text) for text in texts
    )
    return f"(?:{'|'.join(sorted(escaped))})"


def holding(forms: pa.StringArray, clues: Collection[str]) -> pa.StringArray:
    """Without the words of ASCII letters and digits that, in lower case, hold none of the `clues`."""
    if len(clues) > MOST_SOUGHT:
        return forms
    holds_clue = pc.match_substring_regex(pc.ascii_lower(forms), _any_of(clues))
    return forms.filter(pc.or_(holds_clue, pc.invert(pc.ascii_is_alnum(forms))))


class Screen:
    """Passes every text that has one of the `forms` as a token, and few others."""

    def __init__(self, forms: Collection[str]) -> None:
        self._forms = set(forms)
        words = {form for form in forms if form.isascii() and form.isalnum()}
        patterns = [f"(?:^|[^A-Za-z0-9]){_any_of(words)}(?:[^A-Za-z0-9]|$)"] if words else []
        if others := self._forms - words:
            patterns.append(_any_of(others))
        self._pattern = "|".join(patterns)

    def passes(self, texts: pa.StringArray) -> np.ndarray:
        if not 0 < len(self._forms) <= MOST_SOUGHT:
            return np.full(len(texts), bool(self._forms))
        return np.asarray(pc.match_substring_regex(texts, self._pattern))
