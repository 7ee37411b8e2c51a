"""Usages: words in their contexts, with where they come from."""

import html
import json
import re
from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, cached_property
from numbers import Real
from typing import TYPE_CHECKING, Any, NamedTuple
from unicodedata import normalize

import numpy as np
import pyarrow as pa

from wordregions.errors import InputError
from wordregions.files import hash64
from wordregions.queries import Matching
from wordregions.spelling import plain

if TYPE_CHECKING:
    import pandas as pd

COLUMNS = ("id", "word", "form", "text", "start", "end", "document", "offset")
# The whole corpus's count of each word for each value of a metadata field. The value is JSON, and the
# word "" counts all the words. A field with a great many values, or with long ones, is left out.
CENSUS = pa.schema({"field": pa.string(), "value": pa.string(), "word": pa.string(), "count": pa.int64()})
ALL_WORDS = ""  # in a saved model's vocabulary, counts the content words that the corpus had
OTHER_VALUES = "null"  # in a saved model's census, all the categories that none of its lines has
RELATIONS = "dependency_relations"  # a column of the usages of a corpus that has them
_NEEDED = ("word", "text", "start", "end")
_SHOWN_WHOLE, _SHOWN_BESIDE = (
    200,
    70,
)  # characters of a sentence, and on each side of the word in a longer one
_DEEPEST_COLUMN = 20  # levels of lists and records; Parquet's readers refuse a deep schema


class Occurrence(NamedTuple):
    """The word `text[start:end]` in its context: all that an encoder needs of a usage."""

    text: str
    start: int
    end: int

    def marked(self) -> str:
        """On one line, with brackets around the word. Only a long sentence is cut."""
        reach = _SHOWN_WHOLE if len(self.text) <= _SHOWN_WHOLE else _SHOWN_BESIDE
        return " ".join("{}[{}]{}".format(*self.parts(reach)).split())

    def parts(self, reach: int) -> tuple[str, str, str]:
        """What stands before the word, the word, and what follows, to `reach` characters on each side."""
        text, start, end = self
        before = "…" * (start > reach) + text[max(start - reach, 0) : start]
        return before, text[start:end], text[end : end + reach] + "…" * (len(text) > end + reach)


@dataclass(frozen=True)
class Origin:
    """What `find` learnt of the whole corpus."""

    language: str | None = None
    frequencies: Mapping[str, int] = field(default_factory=dict)  # of the words asked for, before any cap
    vocabulary: Mapping[str, int] = field(default_factory=dict)  # the counts of the content words
    sentences: Sequence[str] = ()  # a seeded sample that does not depend on the words asked for
    matching: Matching = field(default_factory=Matching)
    skipped: Mapping[str, int] = field(default_factory=dict)  # what was not read, by reason
    balance: str | None = None  # the field among whose values each word's sample was shared out
    census: pa.Table = field(default_factory=CENSUS.empty_table)
    sources: Sequence[str] = ()  # hashes of the outputs of wordregions that were read, and must now stay
    forms: Mapping[str, Mapping[str, int]] = field(default_factory=dict)  # how each word was written
    lemma_counts: Mapping[str, int] = field(default_factory=dict)  # of all words, for logDice


def as_text(value: Any) -> str | None:
    import pandas as pd

    is_nested = isinstance(value, dict | list | tuple)
    if not is_nested and pd.isna(value) is True:
        return None
    text = json.dumps(value, default=str) if is_nested else str(value)
    return text.encode(errors="replace").decode()


def as_label(value: Any) -> str:
    """One spelling for a value, however it was stored: 1990, 1990.0 and " 1990" are alike. None is ""."""
    import pandas as pd

    if isinstance(value, list | dict):
        return json.dumps(value, default=str, ensure_ascii=False)
    if pd.isna(value):
        return ""
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value).strip()


def _as_year(text: str) -> float:
    return float(text) if re.fullmatch(r"\s*-?[0-9]{1,4}(\.0)?\s*", text) else np.nan


def _depth(kind: pa.DataType) -> int:
    return max((1 + _depth(kind.field(child).type) for child in range(kind.num_fields)), default=0)


def as_column(values: Any) -> pa.Array:
    """Metadata as one Arrow column. Values of mixed kinds, or that Parquet cannot hold, become text."""
    with suppress(pa.ArrowException, OverflowError, UnicodeError):
        column = pa.array(values, from_pandas=True)
        if not re.search("struct<>|extension<", str(column.type)) and _depth(column.type) <= _DEEPEST_COLUMN:
            return column
    return pa.array(list(map(as_text, values)), pa.string())


def free_name(name: str, taken: Container[str]) -> str:
    """Metadata gives way to the columns of wordregions: a corpus's `id` becomes `meta_id`."""
    return free_name(f"meta_{name}", taken) if name in taken else name


def with_metadata(table: pa.Table, metadata: Iterable[tuple[str, Any]]) -> pa.Table:
    """`table` with these columns after its own. One whose name is taken gets a `free_name`."""
    columns, added = dict(zip(table.column_names, table.columns, strict=True)), list(metadata)
    taken = {*columns, *(name for name, _ in added)}
    for name, values in added:
        taken.add(name := free_name(name, taken) if name in columns else name)
        columns[name] = values
    return pa.table(columns)


def with_labels(table: pa.Table, labels: Mapping[str, Any], after: int = len(COLUMNS)) -> pa.Table:
    """A table of usages with `labels` between its first columns and its metadata, which gives way to them."""
    columns = list(zip(table.column_names, table.columns, strict=True))
    return with_metadata(pa.table({**dict(columns[:after]), **labels}), columns[after:])


def _checked_span(label: object, word: object, text: object, start: Any, end: Any) -> tuple[int, int]:
    if not (isinstance(word, str) and word.strip() and isinstance(text, str)):
        raise InputError(f"row {label}: `word` and `text` must be text, not {word!r} and {text!r:.60}")
    is_whole = all(isinstance(each, Real) and each % 1 == 0 for each in (start, end))
    if not (is_whole and 0 <= start < end <= len(text) and text[int(start) : int(end)].strip()):
        raise InputError(f"row {label}: no word from start {start!r} to end {end!r} in {text!r:.60}")
    return int(start), int(end)


@dataclass(frozen=True, eq=False, repr=False)
class Usages:
    """A table with a row for each use of a word. `find` and `from_frame` make one.

    Its columns are `id`, `word` (as stored), `form` (as it stands), `text` (the context), `start` and `end`
    (the form's characters in it), `document`, `offset` (the form's place in that), and then the metadata.
    """

    table: pa.Table
    origin: Origin = field(default_factory=Origin)

    @classmethod
    def from_frame(cls, frame: "pd.DataFrame", origin: Origin | None = None) -> "Usages":
        """From the columns word, text, start and end. The others are metadata, unless `to_frame` has them.

        For a frame that came from `to_frame`, pass on the `origin`; its words then stay as they are.
        """
        names = list(map(str, getattr(frame, "columns", [])))
        if missing := [name for name in _NEEDED if name not in names]:
            raise InputError(f"usages need a DataFrame with the column {missing[0]!r}; found {names}")
        if repeated := [name for name, count in Counter(names).items() if count > 1]:
            raise InputError(f"the frame has two columns named {repeated[0]!r}")
        others = {name: frame.iloc[:, index] for index, name in enumerate(names)}
        words, texts, starts, ends = (others.pop(name).tolist() for name in _NEEDED)
        spans = list(map(_checked_span, frame.index, words, texts, starts, ends))
        starts, ends = [span[0] for span in spans], [span[1] for span in spans]
        words = words if origin else list(map(cache(Matching().stored), words))
        forms = [text[start:end] for text, start, end in zip(texts, starts, ends, strict=True)]
        if "form" in others and others["form"].tolist() == forms:
            del others["form"]
        has_ids = "id" in others and others["id"].is_unique and not others["id"].hasnans
        columns = {
            "id": as_column(others.pop("id") if has_ids else make_ids(words, texts, starts)),
            "word": pa.array(words, pa.string()),
            "form": as_column(forms).cast(pa.string()),
            "text": as_column(texts).cast(pa.large_string()),
            "start": pa.array(starts, pa.int32()),
            "end": pa.array(ends, pa.int32()),
            "document": as_column(others.pop("document", frame.index.tolist())),
            "offset": as_column(others.pop("offset", starts)),
        }
        for name, values in others.items():
            columns[free_name(name, columns)] = as_column(values)
        return cls(pa.table(columns), origin or Origin())

    @classmethod
    def of(
        cls, words: Sequence[str], occurrences: Sequence[Occurrence], origin: Origin | None = None
    ) -> "Usages":
        """Of stored `words`, from no known document."""
        import pandas as pd

        frame = pd.DataFrame(occurrences, columns=list(Occurrence._fields))
        return cls.from_frame(frame.assign(word=words, document=None, offset=None), origin or Origin())

    def to_frame(self) -> "pd.DataFrame":
        return self.table.to_pandas()

    def __len__(self) -> int:
        return len(self.table)

    def __getitem__(self, rows: Any) -> "Usages":
        """Some rows, by a slice, by positions or by a mask."""
        if isinstance(rows, str):
            raise InputError(f"usages are chosen by their rows; for a column, use to_frame()[{rows!r}]")
        is_positions = isinstance(rows, np.ndarray) and rows.dtype.kind == "i" and (rows >= 0).all()
        positions = rows if is_positions else np.atleast_1d(np.arange(len(self))[rows])
        return Usages(self.table.take(positions), self.origin)

    @cached_property
    def rows(self) -> dict[str, np.ndarray]:
        """Each word's positions, with the words in sorted order."""
        return dict(sorted(self.table.select(["word"]).to_pandas().groupby("word").indices.items()))

    def rows_of(self, word: str) -> np.ndarray:
        return self.rows.get(word, np.empty(0, int))

    @cached_property
    def years(self) -> np.ndarray:
        """Each usage's `year`, or NaN."""
        names = [name for name in self.table.column_names[len(COLUMNS) :] if name.lower() == "year"]
        values = self.table[names[0]].to_pylist() if names else [None] * len(self)
        return np.array(list(map(cache(_as_year), map(str, values))), float)

    def occurrences(self) -> list[Occurrence]:
        return list(map(Occurrence, *(self.table[name].to_pylist() for name in Occurrence._fields)))

    def __repr__(self) -> str:
        counts = [f"{word} ({len(rows):,})" for word, rows in self.rows.items()]
        return f"{len(self):,} usages: {', '.join(counts[:8]) or 'none'}{', …' * (len(counts) > 8)}"

    def _repr_html_(self) -> str:
        shown = self[:10]
        lines = shown.to_frame().drop(columns=["id", "form", "text", "start", "end"])
        for side, heading in enumerate(["before", "form", "after"]):
            lines.insert(1 + side, heading, [each.parts(45)[side] for each in shown.occurrences()], True)
        return html_table(repr(self), lines)


def html_table(caption: str, frame: "pd.DataFrame") -> str:
    """For a notebook. Corpus text is escaped, and the two classes keep MathJax from reading `$…$`."""
    grid = frame.to_html(index=False, border=0, na_rep="", float_format="{:.2f}".format)
    return f'<div class="tex2jax_ignore mathjax_ignore"><p>{html.escape(caption)}</p>{grid}</div>'


def _usage_key(word: str, text: str, start: int) -> int:
    """The same whether accents are composed or not."""
    return hash64(word, normalize("NFC", text), len(normalize("NFC", text[:start])))


def line_key(occurrence: Occurrence) -> str:
    """Tells a word's usages apart by their text alone, however it is spaced."""
    parts = (" ".join(plain(part).split()) for part in occurrence.parts(len(occurrence.text)))
    return f"{hash64(*parts):016x}"


def make_ids(
    words: Sequence[str], texts: Sequence[str], starts: Sequence[int], seen: Counter[int] | None = None
) -> list[str]:
    """Hashes of the usages themselves, so that they keep their ids when the corpus grows or moves."""
    ids, copies = [], Counter[int]() if seen is None else seen
    for key in map(_usage_key, words, texts, starts):
        ids.append(f"u{hash64(key, copies[key]):016x}")
        copies[key] += 1
    return ids
