"""Keep the words of an earlier build beside those of a new one."""

from collections.abc import Sequence
from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc

from wordregions.model.lexicon import Lexicon
from wordregions.model.method import Method
from wordregions.model.word_senses import LABELS
from wordregions.usages import ALL_WORDS, Origin, Usages, as_text, free_name


def _stacked(first: pa.Table, second: pa.Table) -> pa.Table:
    """A column whose values are of two kinds becomes text."""
    tables = [first, second]
    for name in set(first.column_names) & set(second.column_names):
        try:
            pa.unify_schemas([each.select([name]).schema for each in tables], promote_options="permissive")
        except pa.ArrowException:
            texts = [pa.array(list(map(as_text, each[name].to_pylist())), pa.string()) for each in tables]
            tables = [
                each.set_column(each.column_names.index(name), name, column)
                for each, column in zip(tables, texts, strict=True)
            ]
    return pa.concat_tables(tables, promote_options="permissive").combine_chunks()


def _size(origin: Origin) -> int | None:
    return pc.sum(origin.census.filter(pc.field("word") == ALL_WORDS)["count"]).as_py()


def _origin(new: Origin, old: Origin, words: Sequence[str]) -> Origin:
    """A word's counts by period are kept only with the sizes of the same corpus."""
    counts = old.census.filter(
        pc.field("word").isin(words if _size(old) == _size(new) else pa.array([], pa.string()))
    )
    return replace(
        new,
        frequencies={**new.frequencies, **{word: old.frequencies[word] for word in words}},
        vocabulary={**{word: n for word, n in old.vocabulary.items() if word != ALL_WORDS}, **new.vocabulary},
        lemma_counts={**old.lemma_counts, **new.lemma_counts},
        census=pa.concat_tables([new.census, counts.cast(new.census.schema)]),
        sources=sorted({*new.sources, *old.sources}),
    )


def _method(new: Method, old: Method, words: Sequence[str]) -> Method:
    """New usages of the kept words are read as their old ones were."""
    own_forms = {**new.own_forms, **{word: old.own_forms[word] for word in words if word in old.own_forms}}
    return replace(new, signer=new.signer and replace(new.signer, own_forms=own_forms))


def joined(lexicon: Lexicon, other: Lexicon, words: Sequence[str]) -> Lexicon:
    """With these `words` of `other`, whose method is like its own, and their corrections."""
    own = lexicon.usages.table
    as_saved = {
        name: free_name(name, [*LABELS, *own.column_names]) for name in LABELS if name in own.column_names
    }
    own = own.rename_columns(as_saved)
    is_kept = pc.is_in(other.usages.table["word"], pa.array(words, pa.string()))
    table = _stacked(own, other.usages.table.filter(is_kept))
    usages = Usages(table, _origin(lexicon.origin, other.origin, words))
    held = {
        word.word: replace(word, rows=usages.rows_of(word.word), usages=usages[usages.rows_of(word.word)])
        for word in [*lexicon, *map(other.__getitem__, words)]
    }
    corrections = [each for each in lexicon.corrections if each.word not in words]
    corrections += [each for each in other.corrections if each.word in words]
    return Lexicon(_method(lexicon.method, other.method, words), usages, held, tuple(corrections))
