"""A saved model is passed on, so of the text outside its lines it keeps only what its answers need."""

import json
from collections.abc import Iterable

import pyarrow as pa

from wordregions.corpus.dates import expects_dates, read_date
from wordregions.corpus.lemmas.counting import lemma_of
from wordregions.corpus.numbers import as_number
from wordregions.corpus.text.segmenters import tokens
from wordregions.spelling import fold
from wordregions.usages import ALL_WORDS, CENSUS, OTHER_VALUES, Origin, Usages, as_label

_LARGEST_MEASURE = 10_000  # a larger number is likely a postcode, a telephone number or an id


def _may_be_binned(field: str, value: str) -> bool:
    """A period's size is the sum over all its dates or numbers, whether or not they have a line."""
    is_date = len(value) <= 40 and read_date(value, is_expected=expects_dates(field, value)) is not None
    return is_date or abs(as_number(value)) < _LARGEST_MEASURE


def needed_census(usages: Usages) -> pa.Table:
    """The counts of names, addresses and other categories that no line has are added up as OTHER_VALUES."""
    rows, names = usages.origin.census.to_pandas(), set(usages.table.column_names)
    for field, places in rows.groupby("field").indices.items():
        columns = [usages.table[name] for name in (field, f"meta_{field}") if name in names]
        shown = {as_label(value) for column in columns for value in column.to_pylist()}
        values = rows["value"].iloc[places]
        labels = {value: as_label(json.loads(value)) for value in values.unique()}
        others = [
            value for value, label in labels.items() if not (label in shown or _may_be_binned(field, label))
        ]
        rows.iloc[places[values.isin(others)], rows.columns.get_loc("value")] = OTHER_VALUES
    added_up = rows.groupby(["field", "value", "word"], as_index=False, sort=False)["count"].sum()
    return pa.Table.from_pandas(added_up, CENSUS, preserve_index=False).replace_schema_metadata()


def words_in(usages: Usages, language: str) -> set[str]:
    texts = usages.table["text"].unique().to_pylist()
    return {word for text in texts for word in tokens(fold(text), language)}


def needed_vocabulary(origin: Origin, words: set[str], substitutes: Iterable[str]) -> dict[str, int]:
    """Corrected senses are named from the `words` of their lines, and from their `substitutes`."""
    if not (vocabulary := origin.vocabulary):
        return {}
    needed = words | {word for each in substitutes for word in each.split()}
    kept = {word: count for word, count in vocabulary.items() if word in needed}
    return kept | {ALL_WORDS: vocabulary.get(ALL_WORDS, len(vocabulary))}


def needed_lemmas(origin: Origin, words: set[str], language: str) -> dict[str, int]:
    """Collocates are among the `words` of the lines."""
    if not (counts := origin.lemma_counts):
        return {}
    needed = {ALL_WORDS, *(lemma_of(word, language) for word in words)}
    return {lemma: counts[lemma] for lemma in sorted(needed) if lemma in counts}
